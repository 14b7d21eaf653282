import atexit
import ctypes
import functools
import os
import sys
import threading
from collections.abc import Sequence
from typing import Any

from .arguments import _packed, _Type

Size = int | tuple[int] | tuple[int, int] | tuple[int, int, int]
_Parameter = tuple[str, int, _Type]
_DEVICE_ORDINAL, _MOST_DYNAMIC_SHARED, _USUAL_SHARED = 9, 8, 48 << 10
_lock = threading.RLock()


class CudaError(RuntimeError):
    """CUDA's driver refused a call."""


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise CudaError(f"{error}. Launching a kernel needs NVIDIA's driver.") from None
    driver.cuInit(0)
    return driver


def _call(name: str, *arguments: object) -> None:
    if status := getattr(_driver(), name)(*arguments):
        text = ctypes.c_char_p()
        _driver().cuGetErrorName(status, ctypes.byref(text))
        raise CudaError(f"{name}: {(text.value or b'unknown error').decode()} ({status})")


def _made(name: str, *arguments: object) -> ctypes.c_void_p:
    result = ctypes.c_void_p()
    _call(name, ctypes.byref(result), *arguments)
    return result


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

    def __init__(self, file: str, lifetime: Sequence[str] = ()) -> None:
        self._path, self._lifetime = os.path.join(os.path.dirname(os.path.abspath(__file__)), file), lifetime
        self._modules: dict[int, ctypes.c_void_p] = {}
        self._functions: dict[tuple[int, str], ctypes.c_void_p] = {}
        self._bounds: dict[tuple[int, bytes], int] = {}
        self._room: dict[int, tuple[int, int]] = {}

    def _module(self, context: int) -> ctypes.c_void_p:
        if context not in self._modules:
            with open(self._path, "rb") as file:
                self._modules[context] = _made("cuModuleLoadData", file.read())
            if self._lifetime:
                self._run_alone(context, self._lifetime[0])
                atexit.register(self._run_alone, context, self._lifetime[1])
        return self._modules[context]

    def _function(self, context: int, symbol: str) -> ctypes.c_void_p:
        if (context, symbol) not in self._functions:
            self._functions[context, symbol] = _made(
                "cuModuleGetFunction", self._module(context), symbol.encode()
            )
        return self._functions[context, symbol]

    def _run_alone(self, context: int, symbol: str) -> None:
        with _Current(context):
            _call("cuCtxSynchronize")
            _call("cuLaunchKernel", self._function(context, symbol), 1, 1, 1, 1, 1, 1, 0, None, None, None)
            _call("cuCtxSynchronize")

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
        shared: int, stream: Any,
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
        with _Current(context):
            upload = functools.partial(self._uploaded, context)
            data = [
                _packed(value, kind, name, upload).to_bytes(size, "little")
                for (name, size, kind), value in pairs
            ]
            function = self._function(context, symbol)
            if shared > _USUAL_SHARED:
                _call("cuFuncSetAttribute", function, _MOST_DYNAMIC_SHARED, shared)
            _call(
                "cuLaunchKernel", function, *sizes, shared, handle, (ctypes.c_char_p * len(data))(*data), None
            )

    def set_constant(self, symbol: str, size: int, value: Any) -> None:
        data = memoryview(value).tobytes()
        if len(data) != size:
            raise ValueError(f"the value has {len(data)} bytes, but the constant {size}")
        context = _context_for([])
        with _Current(context):
            address = _made("cuModuleGetGlobal_v2", None, self._module(context), symbol.encode())
            _call("cuCtxSynchronize")
            _call("cuMemcpyHtoD_v2", address, data, ctypes.c_size_t(size))
            _call("cuCtxSynchronize")


class _Current:
    def __init__(self, context: int) -> None:
        self._context = context

    def __enter__(self) -> None:
        _call("cuCtxPushCurrent_v2", ctypes.c_void_p(self._context))
        _lock.acquire()

    def __exit__(self, *_: object) -> None:
        _lock.release()
        _made("cuCtxPopCurrent_v2")
