"""Python's idiomatic layer holds an array against what the function will do with it. See docs/memory.md."""

import array
import ctypes
import importlib
import mmap
import sys
import types

import numpy
import pytest
from helpers import bind, bindgen, entries, mypy, warnings_in, write

from bindgen.emit.support import _elements
from bindgen.rules.schema import ELEMENT_TYPES

HEADER = """
#include <stddef.h>
typedef unsigned long long place;
typedef enum { SMALL, LARGE, TINY, LATER } format;
typedef enum { COUNT, LIMIT, OWNER } attribute;
typedef struct __attribute__((aligned(8))) { float x, y; } pair;
typedef struct __attribute__((aligned(16))) { double x, y; } wide_pair;
typedef struct { size_t width, from; } extent;
typedef struct queue *queue_t;
typedef struct team *team_t;

place where(const void *block);
place copy(place to, const void *block, size_t size);
place paint(void *image, size_t pitch, size_t width, int height);
place add(int n, const float *x, int step);
place scale(int rows, int columns, pair *matrix, char side);
place fill(void *block, format kind, int n);
place get(attribute which, void *value);
place touch(double *number);
place tag(void *data);
place send(const void *block, size_t size);
place stage(void *block);
place volume(void *block, const extent *size, int rank, const int *lengths);
void gather(void *const *targets, const size_t *sizes, int count);
place read_into(void *block, size_t *from);
place enqueue(queue_t queue);
int team_size(team_t team, int *size);
int questions(void);
place share(team_t team, int *values);
void plan_make(int *plan, int n);
void plan_end(int plan);
place plan_run(int plan, float *input);
"""
SOURCE = """
static int asked;
place where(const void *block) { return (place)block; }
place copy(place to, const void *block, size_t size) { return to; }
place paint(void *image, size_t pitch, size_t width, int height) { return (place)image; }
place add(int n, const float *x, int step) { return (place)x; }
place scale(int rows, int columns, pair *matrix, char side) { return (place)matrix; }
place fill(void *block, format kind, int n) { return (place)block; }
place get(attribute which, void *value) { return (place)value; }
place touch(double *number) { return (place)number; }
place send(const void *block, size_t size) { return (place)block; }
place tag(void *data) { return (place)data; }
place stage(void *block) { return (place)block; }
place volume(void *block, const extent *size, int rank, const int *lengths) { return (place)block; }
void gather(void *const *targets, const size_t *sizes, int count) {
  while (count--) *(char *)targets[count] = sizes[count];
}
place read_into(void *block, size_t *room) { return (place)block; }
place enqueue(queue_t queue) { return (place)queue; }
int team_size(team_t team, int *size) { asked++; *size = (place)team; return 0; }
int questions(void) { return asked; }
place share(team_t team, int *values) { return (place)values; }
void plan_make(int *plan, int n) { *plan = 7; }
void plan_end(int plan) {}
place plan_run(int plan, float *input) { return (place)input; }
"""
RULES = """
[formulas]
"rows(count, length, pitch)" = "(count - 1) * pitch + length if count > 0 else 0"
"vector(n, step)" = "rows(n, 1, abs(step))"

[tables.element_of]
"SMALL|TINY" = "float32"
TINY = "float16"
LARGE = "complex128"

[tables.bytes_of]
COUNT = 4
LIMIT = "sizeof(size_t)"
OWNER = "2 * sizeof('void *')"

[[rule]]
match = { kind = "typedef", name = "place" }
address = true

[[rule]]
match = { kind = "record", name = "queue" }
stream = true

[[rule]]
match = { kind = "parameter", name = ["block", "image", "x", "matrix", "value", "data", "values", "input", "to"] }
role = "memory"

[[rule]]
match = { name = ["paint", "add", "get", "tag", "share", "plan_run", "copy"] }
params.image.length = "rows(height, width, pitch)"
params.x.elements = "vector(n, step)"
params.value = { length = "bytes_of(which)", one_value = true }
params.data.direction = "in"
params.values.elements = "2 * team_size(team)"
params.input.elements = "remembered(plan, 'input')"
params.to = { length = "size", direction = "out" }

[[rule]]
match = { name = "scale" }
params.matrix = { elements = "rows * columns", column_major = true }

[[rule]]
match = { name = "fill" }
params.block = { elements = "n", element = "element_of(kind)" }

[[rule]]
match = { name = "send" }
params.block.length = "size"

[[rule]]
match = { name = "stage" }
params.block.on_host = true

[[rule]]
match = { name = "volume" }
params.size.role = "in"
params.lengths = { role = "array", length = "rank" }
params.block.length = '''
  (size.width + min(size.width, rank, 0) + max(size.width, rank, 0) - max(size.width, rank, 0))
  * (product(lengths[1:]) * lengths[0] if lengths else 1)'''

[[rule]]
match = { name = "gather" }
params.targets = { role = "array", length = "count", each.length = "sizes[i]" }
params.sizes = { role = "array", length = "count" }

[[rule]]
match = { name = "read_into" }
params.from.role = "in out"
params.block.length = "from"

[[rule]]
match = { name = "plan_make" }
params.plan.role = "result"
remember.plan.input = "n // 2 + 1"

[[rule]]
match = { name = "plan_end" }
forget = "plan"
"""


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("memory"), {"my.toml": RULES})
    return bind(folder, HEADER, SOURCE, "--rules", "my.toml", "--name", "memory_lib")


@pytest.fixture(scope="module")
def thin(snapshot):
    sys.path.insert(0, str(snapshot / "python"))
    yield importlib.import_module("memory_lib")
    sys.path.remove(str(snapshot / "python"))


@pytest.fixture(scope="module")
def api(thin):
    return importlib.import_module("memory_lib.api")


class OnDevice:
    def __init__(self, shape, typestr="<f4", strides=None, is_read_only=False):
        self.__cuda_array_interface__ = {
            "shape": shape,
            "typestr": typestr,
            "strides": strides,
            "data": (0x7000, is_read_only),
        }

    def __dlpack_device__(self):
        return (2, 0)


class Lent:
    """Like a pinned tensor, it has DLPack and no buffer."""

    def __init__(self, values):
        self.__dlpack__ = values.__dlpack__
        self.__dlpack_device__ = values.__dlpack_device__


def needs(call, size, make=bytearray):
    """The call takes an array of that many bytes, and refuses a shorter one."""
    call(make(size))
    with pytest.raises(ValueError, match=f"holds {size - 1} bytes, fewer than the {size} asked for"):
        call(make(size - 1))


def test_lengths_are_formulas(api):
    needs(lambda image: api.paint(image, 64, 4, 5), 4 * 64 + 4)
    needs(lambda x: api.add(3, x, -2), 5 * 4)
    needs(lambda matrix: api.scale(2, 3, matrix, b"L"), 6 * 8)
    needs(lambda block: api.read_into(block, 9), 9)
    needs(lambda to: api.copy(to, None, 9), 9)
    needs(lambda block: api.volume(block, (3, 0), [2, 5, 7]), 3 * 70)
    needs(lambda block: api.volume(block, (3, 0), []), 3)
    assert api.paint(bytearray(), 64, 4, 0)


def test_numpys_integers_do_not_wrap_in_a_formula(api):
    with pytest.raises(ValueError, match=f"fewer than the {2**32 * 8} asked for"):
        api.scale(numpy.int32(2**16), numpy.int32(2**16), bytearray(8), b"L")


def test_tables_give_sizes_and_element_types(api):
    for which, size in enumerate([4, 8, 16]):
        needs(lambda value, which=which: api.get(which, value), size)
    for kind, size in enumerate([4, 16, 2]):
        needs(lambda block, kind=kind: api.fill(block, kind, 3), 3 * size)
    with pytest.raises(TypeError, match="elements of float32, but the function takes complex128"):
        api.fill(numpy.zeros(99, "f4"), api.Format.LARGE, 3)
    assert api.fill(numpy.zeros(1, "f8"), api.Format.LATER, 3)


def test_each_address_of_an_array_is_checked(api):
    targets = [bytearray(2), bytearray(3)]
    api.gather(targets, numpy.array([2, 3]))
    assert targets == [b"\2\0", b"\3\0\0"]
    needs(lambda target: api.gather([bytearray(9), target], [1, 3]), 3)
    with pytest.raises(TypeError, match="targets is written to"):
        api.gather([b"abc"], [3])


def test_c_is_asked_for_a_size_only_where_there_is_an_array(api):
    before = api.questions()
    assert api.share(3, 0x7000) == 0x7000
    assert api.questions() == before
    needs(lambda values: api.share(3, values), 2 * 3 * 4)


def test_a_handle_keeps_its_sizes_until_it_ends(api):
    plan = api.plan_make(16)
    needs(lambda values: api.plan_run(plan, values), 9 * 4)
    api.plan_end(plan)
    assert api.plan_run(plan, bytearray(1))


def test_what_is_not_const_is_written(api):
    read_only = numpy.zeros(4)
    read_only.flags.writeable = False
    for value in (bytes(8), read_only, Lent(read_only), OnDevice((4,), "<f8", is_read_only=True)):
        assert api.where(value)
        assert api.tag(value)
        with pytest.raises(TypeError, match="number is written to"):
            api.touch(value)
    with pytest.raises(TypeError, match="image is written to"):
        api.paint(ctypes.c_char_p(b"text"), 1, 1, 1)


class OfJax(Lent):
    def block_until_ready(self):
        self.was_waited_for = True


def test_an_array_of_jax_is_waited_for_and_never_written(api):
    values = OfJax(numpy.zeros(4))
    assert api.where(values)
    assert values.was_waited_for
    with pytest.raises(TypeError, match="number is written to"):
        api.touch(values)


class OddTensor(Lent):
    """PyTorch raises these for a tensor of float8, and for a sparse one."""

    @property
    def __cuda_array_interface__(self):
        raise KeyError("float8")

    @property
    def nbytes(self):
        raise RuntimeError("nbytes is not defined")


def test_dlpack_describes_what_the_array_interface_cannot(api):
    values = numpy.zeros(4)
    assert api.where(OddTensor(values)) == values.ctypes.data


class Pair(ctypes.Structure):
    _fields_ = (("real", ctypes.c_float), ("imag", ctypes.c_float))


class WidePair(ctypes.Structure):
    _fields_ = (("real", ctypes.c_double), ("imag", ctypes.c_double))


def test_elements_that_stand_for_floats(api):
    for x in (
        numpy.zeros(2, "f4"),
        numpy.zeros(1, "c8"),
        numpy.zeros(8, "u1"),
        numpy.zeros(1, [("x", "f4"), ("y", "f4")]),
        array.array("f", [1, 2]),
        bytes(8),
        (ctypes.c_float * 2)(),
        (Pair * 1)(),
        ctypes.byref(Pair()),
        ctypes.pointer(ctypes.c_float()),
        OnDevice((2,)),
        Lent(numpy.zeros(2, "f4")),
    ):
        assert api.add(2, x, 1)


@pytest.mark.parametrize(
    ("x", "named"),
    [
        (numpy.zeros(9), "float64"),
        (numpy.zeros(9, "i4"), "int32"),
        (numpy.zeros(9, "f2"), "float16"),
        (numpy.zeros(9, "c16"), "complex128"),
        (numpy.zeros(9, ">f4"), "big-endian float32"),
        (numpy.zeros(9, "?"), "bool"),
        (numpy.zeros(9, "S4"), ".S4"),
        (numpy.zeros(9, [("x", "i4"), ("y", "i4")]), "int32"),
        (numpy.zeros(9, "M8[s]"), "<M8"),
        ((WidePair * 9)(), "float64"),
        (ctypes.byref((ctypes.c_double * 9)()), "float64"),
        (ctypes.pointer(ctypes.c_double()), "float64"),
        (OnDevice((9,), "<f8"), "float64"),
        (OnDevice((9,), "<V2"), "<V2"),
        (Lent(numpy.zeros(9)), "float64"),
    ],
)
def test_other_elements_are_refused(api, x, named):
    with pytest.raises(TypeError, match=f"x has elements of {named}, but the function takes float32"):
        api.add(2, x, 1)


def test_records_that_the_mirror_lays_out_have_the_type_of_their_fields(api, thin):
    for x in (thin.pair(), (thin.pair * 2)(), ctypes.byref(thin.pair())):
        assert api.add(2, x, 1)
    with pytest.raises(TypeError, match="x has elements of float64, but the function takes float32"):
        api.add(2, (thin.wide_pair * 2)(), 1)


def test_an_int64_that_is_no_address_is_copied(api):
    for value in map(numpy.int64, (0, 5, 100_000, -1, 2**60)):
        assert ctypes.c_int64.from_address(api.send(value, 8)).value == value
    assert api.send(numpy.int64(2**40), 8) == 2**40
    assert api.send(numpy.int64(100_000), 9) == 100_000
    in_the_first_2_gigabytes = 0x40  # MAP_32BIT
    low_memory = mmap.mmap(-1, 8, flags=mmap.MAP_PRIVATE | in_the_first_2_gigabytes)
    with pytest.raises(ValueError, match="may be an address or a number to copy"):
        api.send(numpy.int64(api.where(low_memory)), 8)


def test_python_objects_are_refused_unless_c_only_hands_them_on(api):
    data = ctypes.py_object([])
    assert api.tag(ctypes.byref(data)) == ctypes.addressof(data)
    with pytest.raises(TypeError, match="block holds Python objects"):
        api.send(numpy.array([None]), 8)


def test_each_element_type_of_the_rules_has_a_size():
    assert [name for name in ELEMENT_TYPES if not _elements.size_of(name)] == ["integer", "any"]


def test_a_reference_has_the_size_of_what_is_left_of_its_object(api):
    needs(lambda x: api.add(2, x, 1), 8, make=lambda size: ctypes.byref((ctypes.c_char * (size + 4))(), 4))
    first_of_many = ctypes.c_float.from_buffer(bytearray(8))
    assert api.add(2, ctypes.byref(first_of_many), 1)


def test_fortran_order_is_taken_where_a_rule_says_so(api):
    by_columns = numpy.zeros((2, 3), "c8", order="F")
    for matrix in (by_columns, Lent(by_columns)):
        assert api.scale(2, 3, matrix, b"L") == by_columns.ctypes.data
    assert api.scale(2, 3, OnDevice((2, 3), "<c8", strides=(8, 16)), b"L") == 0x7000
    assert api.scale(2, 3, OnDevice((4, 2, 3), "<c8", strides=(48, 8, 16)), b"L") == 0x7000
    with pytest.raises(ValueError, match="matrix must be contiguous in C or Fortran order"):
        api.scale(2, 3, OnDevice((4, 2, 3), "<c8", strides=(56, 8, 16)), b"L")
    with pytest.raises(ValueError, match="matrix must be contiguous in C or Fortran order"):
        api.scale(1, 3, by_columns[:1], b"L")
    with pytest.raises(ValueError, match="block must be contiguous in C order"):
        api.where(by_columns)


class PointerOfAnotherLibrary:
    def __int__(self):
        return 0x7000


def test_an_address_is_not_taken_as_a_buffer(api, thin):
    for address in (numpy.uint64(0x7000), numpy.int64(0x7000), thin.place(0x7000), PointerOfAnotherLibrary()):
        assert api.where(address) == 0x7000
        assert api.copy(address, None, 100) == 0x7000
        assert api.add(100, address, 1) == 0x7000
    with pytest.raises(ValueError, match="block is 5, which is no address"):
        api.where(numpy.int64(5))
    with pytest.raises(TypeError, match="block must be an address, a buffer or a device array, not float"):
        api.where(5.0)


def test_other_numbers_with_a_c_type_are_buffers(api, thin):
    for value in (ctypes.c_uint64(0x7000), numpy.int32(0x7000), numpy.array(0x7000, "u8")):
        assert ctypes.c_int.from_address(api.where(value)).value == 0x7000
    answer = thin.place(0x7000)
    assert api.get(api.Attribute.LIMIT, answer) == ctypes.addressof(answer)
    with pytest.raises(TypeError, match="value is written to, so it cannot be a read-only uint64"):
        api.get(api.Attribute.LIMIT, numpy.uint64(0x7000))


def test_a_value_that_is_given_for_its_address_is_refused(api):
    with pytest.raises(ValueError, match="value is 1099511627776, which is no address"):
        api.get(api.Attribute.LIMIT, 1 << 40)
    limit = ctypes.c_size_t()
    assert api.get(api.Attribute.LIMIT, ctypes.addressof(limit)) == ctypes.addressof(limit)


def test_what_the_host_uses_is_not_on_a_gpu(api):
    with pytest.raises(TypeError, match="block is used by the host, so it cannot be on a GPU"):
        api.stage(OnDevice((4,)))
    only_an_interface = types.SimpleNamespace(**vars(OnDevice((4,))))
    with pytest.raises(TypeError, match="block is used by the host, so it cannot be on a GPU"):
        api.stage(only_an_interface)
    with pytest.raises(ValueError, match="value is 64, which is no address"):
        api.get(api.Attribute.COUNT, 64)
    with pytest.raises(ValueError, match=f"value is {2**64 - 1}, which is no address"):
        api.get(api.Attribute.LIMIT, 2**64 - 1)
    assert api.tag(64) == 64
    assert api.tag(2**64 - 1) == 2**64 - 1


def test_a_pointer_to_wide_text_is_an_address(api):
    text = ctypes.c_wchar_p("wide")
    assert ctypes.wstring_at(api.where(text)) == "wide"


class ArrayOfCupy:
    dtype = numpy.dtype("f4")
    data = types.SimpleNamespace(ptr=0x9000)
    nbytes = 16
    __cuda_array_interface__ = OnDevice((4,)).__cuda_array_interface__

    def __init__(self, is_in_c_order=True):
        self._c_contiguous = is_in_c_order


def test_only_a_usual_array_is_read_without_its_interface(api, monkeypatch):
    """The two ways give different addresses here, to tell which was taken."""

    class Subclass(ArrayOfCupy):
        pass

    monkeypatch.setitem(sys.modules, "cupy", types.SimpleNamespace(ndarray=ArrayOfCupy))
    assert api.add(4, ArrayOfCupy(), 1) == 0x9000
    assert api.add(4, ArrayOfCupy(is_in_c_order=False), 1) == 0x7000
    assert api.add(4, Subclass(), 1) == 0x7000
    with pytest.raises(ValueError, match="x holds 16 bytes, fewer than the 20 asked for"):
        api.add(5, ArrayOfCupy(), 1)


class StreamOfTorch:
    cuda_stream = 0x7000


class StreamOfProtocol:
    def __cuda_stream__(self):
        return (0, 0x7000)


def test_streams_of_other_libraries(api):
    for stream in (StreamOfTorch(), StreamOfProtocol(), 0x7000, numpy.uint64(0x7000)):
        assert api.enqueue(stream) == 0x7000
    assert api.enqueue(-1) == 2**64 - 1
    with pytest.raises(TypeError, match="team must be a handle"):
        api.share(StreamOfTorch(), None)


def test_the_manifest_says_what_is_written(snapshot):
    found = entries(snapshot)
    assert [each.get("written") for each in found["copy"]["params"]] == [True, None, None]
    assert found["copy"]["params"][0]["length"] == "size"


def test_the_wrappers_are_typed(snapshot, tmp_path):
    assert mypy(snapshot, tmp_path, "-m", "memory_lib.api").stdout.startswith("Success")


def test_a_formula_may_name_what_is_left_out_of_the_snapshot(tmp_path):
    write(tmp_path, {"lib.h": HEADER, "my.toml": RULES})
    selection = ["--only", "get|share|volume"]
    done = bindgen("--header", "lib.h", "--rules", "my.toml", *selection, "-o", "out", cwd=tmp_path)
    [warning] = warnings_in(done)
    assert "the formula '2 * team_size(team)' checks nothing where it calls team_size" in warning
    assert all("checked" in entries(tmp_path / "out")[name] for name in ("get", "share", "volume"))
