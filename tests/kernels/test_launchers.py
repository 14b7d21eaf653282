"""The Python module for kernels with no main: its types, and its checks, which come before any launch."""

import ctypes
import importlib.util
import struct
from types import SimpleNamespace

import pytest
from helpers import ROOT, bindgen, mypy, refusal, run, write

from bindgen.kernels.launchers.runtime import by_value, device_state


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launchers")
    bindgen("build", ROOT / "tests/programs/launchers", "--build-dir", folder, "-o", folder / "launched")
    return folder


def array(typestr, *shape, start=4096, strides=None, read_only=False):
    interface = {"typestr": typestr, "shape": shape, "data": (start, read_only), "strides": strides}
    return SimpleNamespace(__cuda_array_interface__=interface)


@pytest.mark.parametrize(
    ("kernel", "arguments", "error", "text"),
    [
        (
            "number",
            [array("<f4", 3), 1, True],
            TypeError,
            "into has elements of type <f4, but the kernel takes i4",
        ),
        (
            "number",
            [array("<i4", 3, 3), 1, True],
            ValueError,
            r"into has shape \(3, 3\), but the kernel takes \(n\)",
        ),
        ("number", [array("<i4", 3), 1], TypeError, "missing 1 required"),
        ("number", [array("<i4", 3), 0, True], ValueError, "step is 0, outside 1 .. 2147483647"),
        ("number", [array("<i4", 3), 1.5, True], TypeError, "step must be an integer"),
        ("number", [[1, 2], 1, True], TypeError, "must be an array on the GPU, not list"),
        ("number", [array("<i4", 3, strides=(8,)), 1, True], ValueError, "contiguous"),
        ("number", [array("<i4", 3, read_only=True), 1, True], ValueError, "read-only"),
        ("number", [array("<i4", 2**31), 1, True], ValueError, "more than its index type counts"),
        ("swap", [array("<f4", 2, 3)], ValueError, r"takes \(n, 4\)"),
        ("swap", [array("<f4", 2, 4, start=4100)], ValueError, "multiple of 16"),
        ("mark", [array("<f8", 2, 3)], ValueError, "Fortran order"),
        ("ramp", [array("<f4", 4), (1, 0.5), 4], TypeError, "takes f8"),
        ("ramp", [array("<f8", 4), (1,), 4], TypeError, "tuple or a dict of low, step"),
    ],
)
def test_a_wrong_argument(folder, kernel, arguments, error, text):
    spec = importlib.util.spec_from_file_location("launched", folder / "launched.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    with pytest.raises(error, match=text):
        getattr(module, kernel)(*arguments, grid=1, block=1)


def test_the_module_is_typed(folder):
    write(folder, {"user.py": "import launched\nlaunched.number(None, 1, True, grid=(1, 2), block=3)\n"})
    assert "Success" in mypy(folder, folder, "user.py").stdout


def test_a_module_of_the_user_is_not_overwritten(folder):
    write(folder, {"mine.py": "mine"})
    assert "did not write it" in refusal(
        "build", ROOT / "tests/programs/launchers", "--build-dir", folder, "-o", folder / "mine"
    )
    assert (folder / "mine.py").read_text() == "mine"


def test_python_and_c_lay_out_the_state_of_a_device_alike(tmp_path):
    structs = {
        "cuda_failure": device_state._Failure,
        "cuda_failure_record": device_state._FailureRecord,
        "cuda_device_state": device_state._DeviceState,
    }
    checks = ""
    for name, mirror in structs.items():
        checks += f'_Static_assert(sizeof(struct {name}) == {ctypes.sizeof(mirror)}, "{name}");\n'
        for field, _ in mirror._fields_:
            member = (
                f"settings.{field}"
                if field in ("record", "stack_bytes", "object_bytes", "bytes_above_objects")
                else field
            )
            offset = getattr(mirror, field).offset
            checks += f'_Static_assert(__builtin_offsetof(struct {name}, {member}) == {offset}, "{field}");\n'
    write(tmp_path, {"checks.c": checks})
    header = ROOT / "bindgen/kernels/host/runtime/device_state.h"
    run("gcc", "-fsyntax-only", "-include", header, tmp_path / "checks.c")


def described_matrix(*bounds):
    dimensions = [by_value._Dimension(0, 4, True), by_value._Dimension(8, 4, True)]
    layout = by_value._ArrayLayout(bounds_size=16, element_size=4, dimensions=dimensions)
    return by_value._array_by_value(layout, struct.pack("<QQ", 4096, 0), struct.pack("<4i", *bounds))


def test_an_array_by_value_starts_with_its_origin():
    assert described_matrix(1, 3, -2, 7) == struct.pack("<Q4i", 4096 - 4 * (1 * 10 - 2), 1, 3, -2, 7)


@pytest.mark.parametrize(
    "bounds",
    [(1, 2**31 - 1, 1, 1), (0, 2**16 - 1, 0, 2**15 - 1), (2**20, 2**20, 1, 2**12), (-(2**30), 2**30, 1, 0)],
)
def test_an_array_near_the_end_of_32_bits_does_not_go_by_value(bounds):
    assert described_matrix(*bounds) is None
