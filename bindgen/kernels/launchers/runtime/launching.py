import ctypes
import functools
import os
import sys
from collections.abc import Sequence
from typing import Any

from .arguments import _packed, _Type
from .driver import _call, _Current, _made
from .modules import _AdaProgram, _Module

Size = int | tuple[int] | tuple[int, int] | tuple[int, int, int]
_Parameter = tuple[str, int, _Type]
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
        self._bounds: dict[tuple[int, bytes], int] = {}
        self._room: dict[int, tuple[int, int]] = {}

    def _module(self, context: int) -> _Module:
        if context not in self._modules:
            with open(self._path, "rb") as file:
                self._modules[context] = _Module(file.read(), context, self._program)
        return self._modules[context]

    def _uploaded(self, context: int, data: bytes) -> int:
        """A kernel may still read a shape's bounds at any later time, so they stay."""
        if (context, data) not in self._bounds:
            address, left = self._room.get(context, (0, 0))
            if left < (size := len(data) + -len(data) % 16):
                address, left = _made("cuMemAlloc_v2", ctypes.c_size_t(1 << 16)).value or 0, 1 << 16
            _call("cuMemcpyHtoD_v2", ctypes.c_uint64(address), data, ctypes.c_size_t(len(data)))
            _call("cuStreamSynchronize", None)  # The copy may return before it has arrived.
            self._bounds[context, data], self._room[context] = address, (address + size, left - size)
        return self._bounds[context, data]

    def launch(
        self, symbol: str, params: Sequence[_Parameter], values: Sequence[Any], grid: Size, block: Size,
        shared: int, stream: Any, wait: bool = False,
    ) -> None:  # fmt: skip
        pairs, sizes = (
            list(zip(params, values, strict=True)),
            (*_dimensions(grid, "grid"), *_dimensions(block, "block")),
        )
        for (name, _, kind), value in pairs:  # Every argument is checked before CUDA is touched.
            _packed(value, kind, name, lambda _: 1)
        handle = ctypes.c_void_p(_stream_handle(stream, values))
        context = _context_for(
            [found for v in values if (found := getattr(v, "__cuda_array_interface__", None))]
        )
        with _Current(context), self._module(context).explaining_failure():
            upload = functools.partial(self._uploaded, context)
            data = [
                _packed(value, kind, name, upload).to_bytes(size, "little")
                for (name, size, kind), value in pairs
            ]
            function = self._module(context).function(symbol)
            if shared > _USUAL_SHARED:
                _call("cuFuncSetAttribute", function, _MOST_DYNAMIC_SHARED, shared)
            _call(
                "cuLaunchKernel", function, *sizes, shared, handle, (ctypes.c_char_p * len(data))(*data), None
            )
            # The lock is still held, so no other thread can take this launch's failure.
            if wait:
                self._module(context).synchronize(handle)
            else:
                self._module(context).note_launch()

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
