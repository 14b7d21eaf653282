# ---- Calls of CUDA's driver ----

import contextlib
import ctypes
import functools
import threading
from collections.abc import Iterator

_CU_STREAM_CAPTURE_STATUS_NONE = 0
_CU_STREAM_CAPTURE_MODE_RELAXED = 2
_lock = threading.RLock()


class CudaError(RuntimeError):
    """CUDA's driver refused a call."""


class KernelError(CudaError):
    """A kernel has not handled an exception. The text names it, with its file, line, block and thread."""


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise CudaError(f"{error}. Launching a kernel needs NVIDIA's driver.") from None
    driver.cuInit(0)
    return driver


def _call(name: str, *arguments: object) -> None:
    status = getattr(_driver(), name)(*arguments)
    if status != 0:
        text = ctypes.c_char_p()
        _driver().cuGetErrorName(status, ctypes.byref(text))
        error_name = text.value.decode() if text.value else "unknown error"
        raise CudaError(f"{name}: {error_name} ({status})")


def _handle_from(name: str, *arguments: object) -> ctypes.c_void_p:
    """Calls a function that answers through its first parameter."""
    result = ctypes.c_void_p()
    _call(name, ctypes.byref(result), *arguments)
    return result


def _number_from(name: str, *arguments: object) -> int:
    """The same for an answer that is a number or an address."""
    result = ctypes.c_uint64()
    _call(name, ctypes.byref(result), *arguments)
    return result.value


def _is_capturing(stream: ctypes.c_void_p) -> bool:
    status = ctypes.c_int()
    _call("cuStreamIsCapturing", stream, ctypes.byref(status))
    return status.value != _CU_STREAM_CAPTURE_STATUS_NONE


@contextlib.contextmanager
def _beside_capture() -> Iterator[None]:
    """Lets this thread allocate, and wait for a stream of its own, while a graph is being captured."""
    mode = ctypes.c_int(_CU_STREAM_CAPTURE_MODE_RELAXED)
    _call("cuThreadExchangeStreamCaptureMode", ctypes.byref(mode))
    try:
        yield
    finally:
        _driver().cuThreadExchangeStreamCaptureMode(ctypes.byref(mode))


class _Current:
    """Makes a context the current one, and keeps other threads out of this module meanwhile."""

    def __init__(self, context: int) -> None:
        self._context = context

    def __enter__(self) -> None:
        _call("cuCtxPushCurrent_v2", ctypes.c_void_p(self._context))
        _lock.acquire()

    def __exit__(self, *_: object) -> None:
        _lock.release()
        _handle_from("cuCtxPopCurrent_v2")
