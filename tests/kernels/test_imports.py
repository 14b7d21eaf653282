"""Functions of CUDA C that kernels import. tests/programs/imports calls some on a GPU."""

import re

import pytest
from helpers import bindgen, refusal, write
from one_kernel import program

HELPERS = """
__device__ int calls;
__device__ float scaled(float value, int times) { return value * times; }
__device__ void clear(float *value) { *value = 0; }
__device__ int counted() { return ++calls; }
__device__ float declared_only(float value);
__device__ int apply(int (*function)(int)) { return function(41); }
__device__ int apply_any(void *function) { return ((int (*)(int))function)(41); }
__device__ float first_of(const float4 *quad) { return quad->x; }
__device__ float first_in(float4 quad) { return quad.x; }
__device__ int high_half(__int128 value) { return value >> 64; }
__device__ int kind_of(bool) { return 1001; }
__device__ int kind_of(char) { return 1002; }
__device__ int kind_of(unsigned char) { return 1003; }
__device__ int kind_of(long) { return 1004; }
__device__ float *same(float *value) { return value; }
__device__ int select(int value) { return value + 1; }
__device__ int constness(const int *) { return 1007; }
__device__ int constness(int *) { return 0; }
__device__ int referred(const int &) { return 1008; }
__device__ int referred(const float &) { return 0; }
namespace inner { __device__ int nested() { return 1; } }
float on_host(float value) { return value; }
"""


def importing(folder, profile, name, statement, has_file=True):
    declarations = f'X : aliased Float; N : aliased Integer; {profile} with Import, Convention => C, External_Name => "{name}";'
    program(folder, statement, declarations=declarations)
    return write(folder, {"helpers.cu": HELPERS} if has_file else {})


UNFIT = {
    "order": ("function F (N : Integer; X : Float) return Float", "scaled", "X := F (N, X);", "`float (int32_t, float)`, which is not its profile in helpers.cu"),
    "result": ("function F (X : Float; N : Integer) return Integer", "scaled", "N := F (X, N);", "not its profile in helpers.cu"),
    "count": ("function F (X : Float) return Float", "scaled", "X := F (X);", "not its profile in helpers.cu"),
    "pointee": ("procedure F (N : in out Integer)", "clear", "F (N);", "`void (int32_t *)`"),
    "pointee of the result": ("function F (X : access Float) return access Integer", "same", "N := F (null).all;", "`int32_t * (float *)`"),
    "wide pointee": ("W : Long_Long_Long_Integer := 0; procedure F (N : in out Long_Long_Long_Integer)", "clear", "F (W);", "`void (int128_t *)`"),
    "long double": ("function F (X : Long_Long_Float) return Float", "first_in", "X := F (1.0);", "`float (long double)`"),
    "alignment": ("type Q is record A, B, C, D : Float; end record; function F (Item : access Q) return Float", "first_of", "X := F (null);", "Give the record that Alignment"),
    "precision": ("function F (X : Long_Float) return Long_Float", "erff", "X := Float (F (Long_Float (X)));", "erff is imported with another profile"),
    "width": ("function F (N : Long_Integer) return Integer", "__popc", "N := F (Long_Integer (N));", "not its profile in CUDA C"),
    "libdevice": ("function F (N : Integer) return Float", "__nv_normcdff", "X := F (N);", "not its profile in CUDA C"),
    "callback": ("type A is access function (N : Integer) return Integer with Convention => C; function F (G : A) return Integer", "apply_any", "N := F (null);", "CUDA C cannot call"),
    "address for a callback": ("function F (G : Long_Integer) return Integer", "apply", "N := F (0);", "not its profile in helpers.cu"),
    "namespace": ("function F return Integer", "inner::nested", "N := F;", "in a namespace cannot be imported"),
    "no body": ("function F (X : Float) return Float", "declared_only", "X := F (X);", "declared_only exists only on the host"),
    "host function": ("function F (X : Float) return Float", "on_host", "X := F (X);", "on_host exists only on the host"),
}  # fmt: skip


@pytest.mark.parametrize(("profile", "name", "statement", "text"), UNFIT.values(), ids=UNFIT)
def test_an_import_that_does_not_fit_is_refused_at_its_call(tmp_path, profile, name, statement, text):
    message = refusal("build", importing(tmp_path, profile, name, statement), status=1)
    assert "k.adb:4: " in message and text in message


def test_a_function_of_the_project_is_inlined_and_follows_its_file(tmp_path):
    importing(tmp_path, "function F (X : Float; N : Integer) return Float", "scaled", "X := F (X, N);")
    bindgen("build", tmp_path, "--keep-ptx")
    ptx = (tmp_path / "main.ptx").read_text()
    assert "mul.f32" in ptx and "call.uni" not in ptx

    write(tmp_path, {"helpers.cu": HELPERS.replace("value * times", "value / times")})
    bindgen("build", tmp_path, "--keep-ptx")
    assert "div.rn.f32" in (tmp_path / "main.ptx").read_text()


def test_each_argument_arrives_whole_at_its_own_overload(tmp_path):
    """NVIDIA's compiler folds the calls, so the PTX shows their results."""
    calls = [
        ("kind_of", "C_bool", "True", 1001),
        ("kind_of", "char", "'a'", 1002),
        ("kind_of", "unsigned_char", "1", 1003),
        ("kind_of", "long", "1", 1004),
        ("high_half", "Long_Long_Long_Integer", "1005 * 2**64", 1005),
        ("select", "Integer", "1005", 1006),
        ("constness", "access constant Integer", "N'Access", 1007),
        ("referred", "in out Integer", "N", 1008),
    ]
    declarations = ["Found : Integer with Volatile; N : aliased Integer;"]
    statements = []
    for name, kind, argument, result in calls:
        aspects = f'Import, Convention => C, External_Name => "{name}"'
        declarations.append(f"function F_{result} (Item : {kind}) return Integer with {aspects};")
        statements.append(f"Found := F_{result} ({argument});")
    program(
        tmp_path,
        " ".join(statements),
        withs="with Interfaces.C; use Interfaces.C;",
        declarations=" ".join(declarations),
    )
    bindgen("build", write(tmp_path, {"helpers.cu": HELPERS}), "--keep-ptx")
    stored = re.findall(r", (100\d);", (tmp_path / "main.ptx").read_text())
    assert stored == [str(result) for _, _, _, result in calls]


def test_the_oldest_release_has_functions_of_cuda_too(tmp_path):
    profile = "Found : Integer with Volatile; function F (N : Integer) return Integer"
    importing(tmp_path, profile, "__popc", "Found := F (Found);", has_file=False)
    bindgen("build", tmp_path, "--cuda-version", "11.8", "--keep-ptx")
    assert "popc.b32" in (tmp_path / "main.ptx").read_text()


def test_a_variable_of_the_file_gets_a_warning(tmp_path):
    importing(tmp_path, "function F return Integer", "counted", "N := F;")
    assert "k.adb:4: warning: counted uses calls" in bindgen("build", tmp_path).stderr


@pytest.mark.parametrize(
    ("profile", "name", "argument", "printed"),
    [
        ("function F (N : Integer) return Integer", "__popc", "-Global_Size", "32"),
        ("function F (X : Float) return Float", "erff", "Float (Global_Size)", "0.842700779"),
    ],
)
def test_the_simulator_has_common_functions_of_cuda(tmp_path, profile, name, argument, printed):
    importing(tmp_path, profile, name, f'Put_Line ("", F ({argument}));', has_file=False)
    assert bindgen("run", "--simulate", tmp_path).stdout.strip() == printed


def test_the_simulator_names_a_function_that_it_lacks(tmp_path):
    importing(
        tmp_path, "function F (X : Float) return Float", "cyl_bessel_i0f", "X := F (X);", has_file=False
    )
    message = refusal("build", "--simulate", tmp_path, status=1)
    assert "k.adb:4: " in message and "cyl_bessel_i0f" in message
