# ---- A launch: its sizes, its stream, its context, and the function that it takes ----

import ctypes
import functools
import os
import sys
from collections.abc import Sequence
from typing import Any

from .arrays import _Interface
from .by_value import _arguments, _arguments_with_bounds, _Kernel
from .driver import _beside_capture, _call, _Current, _is_capturing, _number_from
from .modules import _AdaProgram, _Module

Size = int | tuple[int] | tuple[int, int] | tuple[int, int, int]
_CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9
_CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8
_USUAL_SHARED_BYTES = 48 * 1024  # A function must ask for more.
_DEFAULT_STREAM = 0
_LARGEST_DIMENSION = 2**31 - 1


@functools.cache
def _primary_context(device: int) -> int:
    return _number_from("cuDevicePrimaryCtxRetain", device)


def _interfaces_among(values: Sequence[Any]) -> list[_Interface]:
    interfaces = []
    for value in values:
        if interface := getattr(value, "__cuda_array_interface__", None):
            interfaces.append(interface)
    return interfaces


def _context_for(arrays: list[_Interface]) -> int:
    """The primary context of the arrays' GPU, which CuPy and PyTorch use too."""
    devices = set()
    for array in arrays:
        address, _ = array["data"]
        if address:
            pointer = ctypes.c_uint64(address)
            devices.add(_number_from("cuPointerGetAttribute", _CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, pointer))
    if len(devices) > 1:
        raise ValueError("the arrays are on different GPUs")
    if devices:
        return _primary_context(devices.pop())
    return _number_from("cuCtxGetCurrent") or _primary_context(0)


def _stream_of_arrays(values: Sequence[Any]) -> int:
    """The one that their library is working on."""
    for value in values:
        if type(value).__module__.startswith("torch"):
            return int(sys.modules["torch"].cuda.current_stream(value.device).cuda_stream)
        if handle := getattr(value, "__cuda_array_interface__", {}).get("stream"):
            return int(handle)
    return _DEFAULT_STREAM


def _stream_handle(stream: Any) -> int:
    if hasattr(stream, "cuda_stream"):  # PyTorch's.
        handle = stream.cuda_stream
    elif hasattr(stream, "ptr"):  # CuPy's.
        handle = stream.ptr
    else:
        handle = stream
    if not hasattr(handle, "__int__"):
        raise TypeError(
            f"stream must be a stream of CuPy or PyTorch, or a handle, not {type(stream).__name__}"
        )
    return int(handle)


def _dimensions(size: Size, name: str) -> list[int]:
    """Along x, y and z."""
    given = size if isinstance(size, tuple) else (size,)
    if not 1 <= len(given) <= 3:
        raise _bad_size(size, name)
    dimensions = [1, 1, 1]
    for axis in range(len(given)):
        length = given[axis]
        if not hasattr(length, "__index__") or not 0 < length <= _LARGEST_DIMENSION:
            raise _bad_size(size, name)
        dimensions[axis] = int(length)
    return dimensions


def _bad_size(size: Size, name: str) -> ValueError:
    return ValueError(f"{name} must be one to three positive integers, not {size!r}")


class _Image:
    """One fat binary, loaded and elaborated once in each context."""

    def __init__(self, file: str, program: _AdaProgram | None = None) -> None:
        self._path = os.path.join(os.path.dirname(os.path.abspath(__file__)), file)
        self._program = program
        self._modules: dict[int, _Module] = {}

    def _module(self, context: int) -> _Module:
        if context not in self._modules:
            with open(self._path, "rb") as file, _beside_capture():
                self._modules[context] = _Module(file.read(), context, self._program)
        return self._modules[context]

    def launch(
        self,
        kernel: _Kernel,
        values: Sequence[Any],
        grid: Size,
        block: Size,
        shared: int,
        stream: Any,
        wait: bool = False,
    ) -> None:
        grid_x, grid_y, grid_z = _dimensions(grid, "grid")
        block_x, block_y, block_z = _dimensions(block, "block")
        # This checks every argument, before CUDA is touched.
        by_value = _arguments_with_bounds(kernel, values, threads_along_x=grid_x * block_x)
        handle = ctypes.c_void_p(_stream_of_arrays(values) if stream is None else _stream_handle(stream))
        context = _context_for(_interfaces_among(values))
        with _Current(context), self._module(context).explaining_failure():
            module = self._module(context)
            if by_value and module.allows_block(kernel.symbol_with_bounds, block_x * block_y * block_z):
                function = module.function(kernel.symbol_with_bounds)
                arguments = by_value
            else:
                function = module.function(kernel.symbol)
                arguments = _arguments(kernel, values, module.uploaded)
            if shared > _USUAL_SHARED_BYTES:
                _call(
                    "cuFuncSetAttribute", function, _CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared
                )
            sizes = (grid_x, grid_y, grid_z, block_x, block_y, block_z)
            addresses = (ctypes.c_char_p * len(arguments))(*arguments)
            _call("cuLaunchKernel", function, *sizes, shared, handle, addresses, None)
            # The lock is still held, so no other thread can take this launch's failure.
            if wait and not _is_capturing(handle):
                module.synchronize(handle)
            else:
                module.note_launch()

    def synchronize(self) -> None:
        for context, module in list(self._modules.items()):
            with _Current(context):
                module.synchronize()

    def set_constant(self, symbol: str, size: int, value: Any) -> None:
        data = memoryview(value).tobytes()
        if len(data) != size:
            raise ValueError(f"the value has {len(data)} bytes, but the constant {size}")
        context = _context_for(arrays=[])
        with _Current(context):
            module = self._module(context)
            module.synchronize()
            module.write_variable(symbol, data)
