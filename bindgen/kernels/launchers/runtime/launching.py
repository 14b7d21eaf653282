import ctypes
import functools
import math
import os
import sys
from collections.abc import Sequence
from typing import Any

from .by_value import _arguments, _arguments_with_bounds, _Kernel
from .driver import _beside_capture, _call, _Current, _is_capturing, _made
from .modules import _AdaProgram, _Module

Size = int | tuple[int] | tuple[int, int] | tuple[int, int, int]
_DEVICE_ORDINAL, _MOST_DYNAMIC_SHARED, _USUAL_SHARED = 9, 8, 48 << 10


@functools.cache
def _primary_context(device: int) -> int:
    return _made("cuDevicePrimaryCtxRetain", device).value or 0


def _context_for(arrays: list[dict[str, Any]]) -> int:
    """The primary context of the arrays' GPU, which CuPy and PyTorch use too."""
    addresses = (array["data"][0] for array in arrays if array["data"][0])
    devices = {
        _made("cuPointerGetAttribute", _DEVICE_ORDINAL, ctypes.c_uint64(a)).value or 0 for a in addresses
    }
    if len(devices) > 1:
        raise ValueError("the arrays are on different GPUs")
    return (
        _primary_context(devices.pop()) if devices else _made("cuCtxGetCurrent").value or _primary_context(0)
    )


def _stream_handle(stream: Any, values: Sequence[Any]) -> int:
    if stream is None:  # The one that the arrays' library is working on.
        for value in values:
            if type(value).__module__.startswith("torch"):
                return int(sys.modules["torch"].cuda.current_stream(value.device).cuda_stream)
            if handle := getattr(value, "__cuda_array_interface__", {}).get("stream"):
                return int(handle)
        return 0
    handle = next((getattr(stream, key) for key in ("cuda_stream", "ptr") if hasattr(stream, key)), stream)
    if not hasattr(handle, "__int__"):
        raise TypeError(
            f"stream must be a stream of CuPy or PyTorch, or a handle, not {type(stream).__name__}"
        )
    return int(handle)


def _dimensions(size: Size, name: str) -> tuple[int, ...]:
    listed = size if isinstance(size, tuple) else (size,)
    if not 1 <= len(listed) <= 3 or not all(hasattr(n, "__index__") and 0 < n < 1 << 31 for n in listed):
        raise ValueError(f"{name} must be one to three positive integers, not {size!r}")
    return (*map(int, listed), 1, 1)[:3]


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
        self, kernel: _Kernel, values: Sequence[Any], grid: Size, block: Size, shared: int, stream: Any,
        wait: bool = False,
    ) -> None:  # fmt: skip
        sizes = (*_dimensions(grid, "grid"), *_dimensions(block, "block"))
        # This checks every argument, before CUDA is touched.
        by_value = _arguments_with_bounds(kernel, values, threads_along_x=sizes[0] * sizes[3])
        handle = ctypes.c_void_p(_stream_handle(stream, values))
        context = _context_for(
            [found for v in values if (found := getattr(v, "__cuda_array_interface__", None))]
        )
        with _Current(context), self._module(context).explaining_failure():
            module = self._module(context)
            if by_value and module.allows_block(kernel.symbol_with_bounds, math.prod(sizes[3:])):
                function = module.function(kernel.symbol_with_bounds)
                data = by_value
            else:
                function = module.function(kernel.symbol)
                data = _arguments(kernel, values, module.uploaded)
            if shared > _USUAL_SHARED:
                _call("cuFuncSetAttribute", function, _MOST_DYNAMIC_SHARED, shared)
            _call(
                "cuLaunchKernel", function, *sizes, shared, handle, (ctypes.c_char_p * len(data))(*data), None
            )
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
        context = _context_for([])
        with _Current(context):
            self._module(context).synchronize()
            self._module(context).write_variable(symbol, data)
