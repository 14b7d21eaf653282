"""Functions of CUDA C that kernels import. tests/programs/imports calls some on a GPU."""

import re
from dataclasses import dataclass

import pytest
from build_messages import place_of, warnings_in
from helpers import bindgen, error_of, write
from one_kernel import program
from sampling import sampled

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


def importing(folder, profile, name, statement, *, before="", has_file=True):
    """A kernel of one statement, which has the variables X and N. `before` declares what the profile needs."""
    declarations = f"""
        X : aliased Float;
        N : aliased Integer;
        {before}
        {profile}
        with Import, Convention => C, External_Name => "{name}";"""
    program(folder, statement, declarations=declarations)
    if has_file:
        write(folder, {"helpers.cu": HELPERS})
    return folder


@dataclass
class Unfit:
    profile: str
    name: str
    statement: str
    message: str
    before: str = ""


def another_profile(name, in_c, where="helpers.cu"):
    return (
        f"{name} is imported as `{in_c}`, which is not its profile in {where}. Declare them alike. "
        "If they are, and it has overloads or is a template, import a plain __device__ function that calls it."
    )


UNFIT = {
    "order": Unfit(
        profile="function F (N : Integer; X : Float) return Float",
        name="scaled",
        statement="X := F (N, X);",
        message=another_profile("scaled", "float (int32_t, float)"),
    ),
    "result": Unfit(
        profile="function F (X : Float; N : Integer) return Integer",
        name="scaled",
        statement="N := F (X, N);",
        message=another_profile("scaled", "int32_t (float, int32_t)"),
    ),
    "count": Unfit(
        profile="function F (X : Float) return Float",
        name="scaled",
        statement="X := F (X);",
        message=another_profile("scaled", "float (float)"),
    ),
    "pointee": Unfit(
        profile="procedure F (N : in out Integer)",
        name="clear",
        statement="F (N);",
        message=another_profile("clear", "void (int32_t *)"),
    ),
    "pointee of the result": Unfit(
        profile="function F (X : access Float) return access Integer",
        name="same",
        statement="N := F (null).all;",
        message=another_profile("same", "int32_t * (float *)"),
    ),
    "wide pointee": Unfit(
        before="Wide : Long_Long_Long_Integer := 0;",
        profile="procedure F (N : in out Long_Long_Long_Integer)",
        name="clear",
        statement="F (Wide);",
        message=another_profile("clear", "void (int128_t *)"),
    ),
    "long double": Unfit(
        profile="function F (X : Long_Long_Float) return Float",
        name="first_in",
        statement="X := F (1.0);",
        message=another_profile("first_in", "float (long double)"),
    ),
    "alignment": Unfit(
        before="type Quad is record A, B, C, D : Float; end record;",
        profile="function F (Item : access Quad) return Float",
        name="first_of",
        statement="X := F (null);",
        message="first_of takes a struct with a stricter alignment than the record has. "
        "Give the record that Alignment, such as 16 for a float4.",
    ),
    "precision": Unfit(
        profile="function F (X : Long_Float) return Long_Float",
        name="erff",
        statement="X := Float (F (Long_Float (X)));",
        message="erff is imported with another profile than it has. Declare them alike.",
    ),
    "width": Unfit(
        profile="function F (N : Long_Integer) return Integer",
        name="__popc",
        statement="N := F (Long_Integer (N));",
        message=another_profile("__popc", "int32_t (int64_t)", where="CUDA C"),
    ),
    "libdevice": Unfit(
        profile="function F (N : Integer) return Float",
        name="__nv_normcdff",
        statement="X := F (N);",
        message=another_profile("__nv_normcdff", "float (int32_t)", where="CUDA C"),
    ),
    "callback": Unfit(
        before="type Callback is access function (N : Integer) return Integer with Convention => C;",
        profile="function F (Given : Callback) return Integer",
        name="apply_any",
        statement="N := F (null);",
        message="apply_any is given an Ada subprogram, which CUDA C cannot call. "
        "Write that subprogram in the .cu file.",
    ),
    "address for a callback": Unfit(
        profile="function F (Given : Long_Integer) return Integer",
        name="apply",
        statement="N := F (0);",
        message=another_profile("apply", "int32_t (int64_t)"),
    ),
    "namespace": Unfit(
        profile="function F return Integer",
        name="inner::nested",
        statement="N := F;",
        message="a function in a namespace cannot be imported. Call it from a __device__ function outside.",
    ),
    "no body": Unfit(
        profile="function F (X : Float) return Float",
        name="declared_only",
        statement="X := F (X);",
        message="declared_only exists only on the host, so device code cannot use it.",
    ),
    "host function": Unfit(
        profile="function F (X : Float) return Float",
        name="on_host",
        statement="X := F (X);",
        message="on_host exists only on the host, so device code cannot use it.",
    ),
}


UNFIT_SAMPLE = sampled(UNFIT, in_ci=["pointee"])


@pytest.mark.parametrize("case", UNFIT_SAMPLE.values(), ids=UNFIT_SAMPLE)
def test_an_import_that_does_not_fit_is_refused_at_its_call(tmp_path, case):
    importing(tmp_path, case.profile, case.name, case.statement, before=case.before)
    call = place_of(tmp_path, case.statement)
    message = error_of("build", cwd=tmp_path, status=1)
    assert message == f"{call}: {case.message} It is reached from kernel K.Run."


def test_a_function_of_the_project_is_inlined_and_follows_its_file(tmp_path):
    importing(tmp_path, "function F (X : Float; N : Integer) return Float", "scaled", "X := F (X, N);")
    bindgen("build", tmp_path, "--keep-ptx")
    ptx = (tmp_path / "main.ptx").read_text()
    assert "mul.f32" in ptx
    assert "call.uni" not in ptx

    write(tmp_path, {"helpers.cu": HELPERS.replace("value * times", "value / times")})
    bindgen("build", tmp_path, "--keep-ptx")
    assert "div.rn.f32" in (tmp_path / "main.ptx").read_text()


@dataclass
class Call:
    name: str
    parameter: str
    argument: str
    result: int  # Of the right overload. Each call has its own.


CALLS = [
    Call("kind_of", parameter="C_bool", argument="True", result=1001),
    Call("kind_of", parameter="char", argument="'a'", result=1002),
    Call("kind_of", parameter="unsigned_char", argument="1", result=1003),
    Call("kind_of", parameter="long", argument="1", result=1004),
    Call("high_half", parameter="Long_Long_Long_Integer", argument="1005 * 2**64", result=1005),
    Call("select", parameter="Integer", argument="1005", result=1006),
    Call("constness", parameter="access constant Integer", argument="N'Access", result=1007),
    Call("referred", parameter="in out Integer", argument="N", result=1008),
]


def test_each_argument_arrives_whole_at_its_own_overload(tmp_path):
    """NVIDIA's compiler folds the calls, so the PTX shows their results."""
    declarations = ["Found : Integer with Volatile;", "N : aliased Integer;"]
    statements = []
    for call in CALLS:
        declarations.append(f"function F_{call.result} (Item : {call.parameter}) return Integer")
        declarations.append(f'with Import, Convention => C, External_Name => "{call.name}";')
        statements.append(f"Found := F_{call.result} ({call.argument});")
    program(
        tmp_path,
        "\n".join(statements),
        withs="with Interfaces.C; use Interfaces.C;",
        declarations="\n".join(declarations),
    )
    bindgen("build", write(tmp_path, {"helpers.cu": HELPERS}), "--keep-ptx")
    stored = re.findall(r", (100\d);", (tmp_path / "main.ptx").read_text())
    assert stored == [str(call.result) for call in CALLS]


def test_the_oldest_release_has_functions_of_cuda_too(tmp_path):
    importing(
        tmp_path,
        before="Found : Integer with Volatile;",
        profile="function F (N : Integer) return Integer",
        name="__popc",
        statement="Found := F (Found);",
        has_file=False,
    )
    bindgen("build", tmp_path, "--cuda-version", "11.8", "--keep-ptx")
    assert "popc.b32" in (tmp_path / "main.ptx").read_text()


def test_a_variable_of_the_file_gets_a_warning(tmp_path):
    importing(tmp_path, "function F return Integer", "counted", "N := F;")
    call = place_of(tmp_path, "N := F;")
    assert warnings_in(bindgen("build", cwd=tmp_path).stderr) == [
        f"{call}: warning: counted uses calls. Ada's kernels have a copy of their own, which the host and the "
        "kernels of helpers.cu do not see. Pass the data as a parameter."
    ]


@pytest.mark.parametrize(
    ("profile", "name", "argument", "printed"),
    [
        ("function F (N : Integer) return Integer", "__popc", "-Global_Size", "32\n"),
        ("function F (X : Float) return Float", "erff", "Float (Global_Size)", "0.842700779\n"),
    ],
    ids=["of CUDA's own", "of the C library"],
)
def test_the_simulator_has_common_functions_of_cuda(tmp_path, profile, name, argument, printed):
    importing(tmp_path, profile, name, f'Put_Line ("", F ({argument}));', has_file=False)
    assert bindgen("run", "--simulate", tmp_path).stdout == printed


def test_the_simulator_names_a_function_that_it_lacks(tmp_path):
    statement = "X := F (X);"
    importing(tmp_path, "function F (X : Float) return Float", "cyl_bessel_i0f", statement, has_file=False)
    assert error_of("build", "--simulate", cwd=tmp_path, status=1) == (
        f"{place_of(tmp_path, statement)}: the simulator has no cyl_bessel_i0f. Run the program on a GPU."
    )
