"""The Python module for kernels with no main: its types, and the wrong arguments that it refuses."""

import ctypes
import importlib.util
import struct
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from helpers import ROOT, bindgen, error_of, mypy, run, write

from bindgen.kernels.launchers.runtime import by_value, device_state

SOURCES = ROOT / "tests/programs/launchers"
SOME_ADDRESS = 4096


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launchers")
    bindgen("build", SOURCES, "--build-dir", folder, "-o", folder / "launched")
    return folder


@pytest.fixture(scope="module")
def launched(folder):
    """The module itself. It refuses a wrong argument before it needs a driver."""
    spec = importlib.util.spec_from_file_location("launched", folder / "launched.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def array(typestr, *shape, start=SOME_ADDRESS, strides=None, read_only=False):
    """What a launcher sees of an array on a GPU."""
    interface = {"typestr": typestr, "shape": shape, "data": (start, read_only), "strides": strides}
    return SimpleNamespace(__cuda_array_interface__=interface)


@dataclass
class WrongCall:
    kernel: str
    arguments: list
    error: Exception


WRONG_CALLS = {
    "element type": WrongCall(
        "number",
        [array("<f4", 3), 1, True],
        TypeError("into has elements of type <f4, but the kernel takes i4"),
    ),
    "dimensions": WrongCall(
        "number",
        [array("<i4", 3, 3), 1, True],
        ValueError("into has shape (3, 3), but the kernel takes (n)"),
    ),
    "too few": WrongCall(
        "number",
        [array("<i4", 3), 1],
        TypeError("number() missing 1 required positional argument: 'negate'"),
    ),
    "out of range": WrongCall(
        "number",
        [array("<i4", 3), 0, True],
        ValueError("step is 0, outside 1 .. 2147483647"),
    ),
    "float for integer": WrongCall(
        "number",
        [array("<i4", 3), 1.5, True],
        TypeError("step must be an integer, not float"),
    ),
    "list for array": WrongCall(
        "number",
        [[1, 2], 1, True],
        TypeError("into must be an array on the GPU, not list"),
    ),
    "gaps": WrongCall(
        "number",
        [array("<i4", 3, strides=(8,)), 1, True],
        ValueError("into must be contiguous in C order"),
    ),
    "read-only": WrongCall(
        "number",
        [array("<i4", 3, read_only=True), 1, True],
        ValueError("into is read-only, but the kernel may write to it"),
    ),
    "too long": WrongCall(
        "number",
        [array("<i4", 2**31), 1, True],
        ValueError("into has 2147483648 elements along a dimension, more than its index type counts"),
    ),
    "components of a record": WrongCall(
        "swap",
        [array("<f4", 2, 3)],
        ValueError("items has shape (2, 3), but the kernel takes (n, 4)"),
    ),
    "misaligned": WrongCall(
        "swap",
        [array("<f4", 2, 4, start=SOME_ADDRESS + 4)],
        ValueError("items must start at a multiple of 16 bytes"),
    ),
    "order": WrongCall(
        "mark",
        [array("<f8", 2, 3)],
        ValueError("table must be contiguous in Fortran order"),
    ),
    "element type in CUDA C": WrongCall(
        "ramp",
        [array("<f4", 4), (1, 0.5), 4],
        TypeError("out has elements of type <f4, but the kernel takes f8"),
    ),
    "members of a struct": WrongCall(
        "ramp",
        [array("<f8", 4), (1,), 4],
        TypeError("range must be a tuple or a dict of low, step"),
    ),
}


@pytest.mark.parametrize("call", WRONG_CALLS.values(), ids=WRONG_CALLS)
def test_a_wrong_argument(launched, call):
    launcher = getattr(launched, call.kernel)
    with pytest.raises(type(call.error)) as raised:
        launcher(*call.arguments, grid=1, block=1)
    assert str(raised.value) == str(call.error)


USER_OF_THE_MODULE = """
import launched

launched.number(None, 1, True, grid=(1, 2), block=3)
"""


def test_the_module_is_typed(folder):
    write(folder, {"user.py": USER_OF_THE_MODULE})
    assert mypy(folder, folder, "user.py").stdout == "Success: no issues found in 1 source file\n"


def test_a_module_of_the_user_is_not_overwritten(folder):
    write(folder, {"mine.py": "mine"})
    assert error_of("build", SOURCES, "--build-dir", folder, "-o", folder / "mine") == (
        f"{folder}/mine.py is in the way, and bindgen did not write it. Name another module with -o."
    )
    assert (folder / "mine.py").read_text() == "mine"


MIRROR_OF_STRUCT = {
    "cuda_failure": device_state._Failure,
    "cuda_failure_record": device_state._FailureRecord,
    "cuda_device_state": device_state._DeviceState,
}
# C has these in a struct of their own, the member `settings`.
SETTINGS = ("record", "stack_bytes", "object_bytes", "bytes_above_objects")


def layout_assertions(name, mirror):
    """C that compiles only if the struct of that name has the mirror's layout."""
    lines = [f'_Static_assert(sizeof(struct {name}) == {ctypes.sizeof(mirror)}, "{name}");']
    for field, _ in mirror._fields_:
        member = f"settings.{field}" if field in SETTINGS else field
        offset = getattr(mirror, field).offset
        lines.append(f'_Static_assert(__builtin_offsetof(struct {name}, {member}) == {offset}, "{field}");')
    return lines


def test_python_and_c_lay_out_the_state_of_a_device_alike(tmp_path):
    lines = []
    for name, mirror in MIRROR_OF_STRUCT.items():
        lines += layout_assertions(name, mirror)
    write(tmp_path, {"layout.c": "\n".join(lines)})
    header = ROOT / "bindgen/kernels/host/runtime/device_state.h"
    run("gcc", "-fsyntax-only", "-include", header, tmp_path / "layout.c")


def described_matrix(rows, columns):
    """What a kernel gets by value of a matrix of Floats, given the first and last index of each dimension."""
    dimensions = [
        by_value._Dimension(offset=0, size=4, is_signed=True),
        by_value._Dimension(offset=8, size=4, is_signed=True),
    ]
    layout = by_value._ArrayLayout(bounds_size=16, element_size=4, dimensions=dimensions)
    access_value = struct.pack("<QQ", SOME_ADDRESS, 0)
    bounds = struct.pack("<4i", *rows, *columns)
    return by_value._array_by_value(layout, access_value, bounds)


def test_an_array_by_value_starts_with_its_origin():
    """The origin is where element (0, 0) would be. The first is (1, -2), and a row has ten."""
    origin = SOME_ADDRESS - 4 * (1 * 10 - 2)
    assert described_matrix(rows=(1, 3), columns=(-2, 7)) == struct.pack("<Q4i", origin, 1, 3, -2, 7)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        pytest.param((1, 2**31 - 1), (1, 1), id="a bound"),
        pytest.param((0, 2**16 - 1), (0, 2**15 - 1), id="the number of elements"),
        pytest.param((2**20, 2**20), (1, 2**12), id="the distance from the origin"),
        pytest.param((-(2**30), 2**30), (1, 0), id="a length of an empty array"),
    ],
)
def test_an_array_near_the_end_of_32_bits_does_not_go_by_value(rows, columns):
    assert described_matrix(rows, columns) is None
