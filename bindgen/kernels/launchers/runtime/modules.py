# ---- A loaded fat binary: its functions, its elaboration, and the failures of its kernels ----

import atexit
import contextlib
import ctypes
import sys
import threading
import weakref
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .device_state import _DeviceState, _FailureRecord
from .driver import CudaError, KernelError, _beside_capture, _call, _Current, _handle_from, _number_from

_CU_LIMIT_STACK_SIZE = 0
_CU_LIMIT_MALLOC_HEAP_SIZE = 2
_CU_MEMHOSTALLOC_PORTABLE = 1
_CU_MEMHOSTALLOC_DEVICEMAP = 2
_CU_STREAM_NON_BLOCKING = 1
_CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0
_BYTES_FOR_BOUNDS_AT_ONCE = 64 * 1024
_ALIGNMENT_OF_BOUNDS = 16


class _AdaProgram(NamedTuple):
    """What Ada kernels need of the context that they run in. A size of zero is left to CUDA."""

    lifetime: Sequence[str]  # The kernels that elaborate and finalize, if there are any.
    survives_failures: bool
    stack_bytes: int
    stack_reserve: int
    heap_bytes: int


class _Module:
    """A fat binary in one context, which must be the current one for each call."""

    def __init__(self, image: bytes, context: int, program: _AdaProgram | None) -> None:
        self._context = context
        self._program = program
        self._functions: dict[str, ctypes.c_void_p] = {}
        self._most_threads: dict[str, int] = {}
        self._uploads: dict[bytes, int] = {}
        self._next_upload = 0
        self._bytes_left = 0
        self._record = _FailureRecord()
        # The record does not say who has launched the kernel. So each thread that may have hears of it.
        self._launching_threads: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
        self._unheard: weakref.WeakKeyDictionary[threading.Thread, str] = weakref.WeakKeyDictionary()
        self._handle = _handle_from("cuModuleLoadData", image)
        # It waits for no other stream, so it can work while one of those is being captured.
        self._own_stream = _handle_from("cuStreamCreate", _CU_STREAM_NON_BLOCKING)
        if program:
            self._set_up(program)

    def function(self, symbol: str) -> ctypes.c_void_p:
        if symbol not in self._functions:
            with _beside_capture():
                self._functions[symbol] = _handle_from("cuModuleGetFunction", self._handle, symbol.encode())
        return self._functions[symbol]

    def allows_block(self, symbol: str, threads: int) -> bool:
        """Whether there are registers enough. A kernel's two functions may differ in that."""
        if symbol not in self._most_threads:
            self._most_threads[symbol] = _number_from(
                "cuFuncGetAttribute", _CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, self.function(symbol)
            )
        return threads <= self._most_threads[symbol]

    def uploaded(self, bounds: bytes) -> int:
        """Their address on the device. A kernel may still read them at any later time, so they stay."""
        if bounds not in self._uploads:
            padding = -len(bounds) % _ALIGNMENT_OF_BOUNDS
            size = len(bounds) + padding
            with _beside_capture():
                if self._bytes_left < size:
                    self._next_upload = _number_from(
                        "cuMemAlloc_v2", ctypes.c_size_t(_BYTES_FOR_BOUNDS_AT_ONCE)
                    )
                    self._bytes_left = _BYTES_FOR_BOUNDS_AT_ONCE
                self._write(ctypes.c_void_p(self._next_upload), bounds)
            self._uploads[bounds] = self._next_upload
            self._next_upload += size
            self._bytes_left -= size
        return self._uploads[bounds]

    def write_variable(self, symbol: str, data: bytes) -> None:
        """No kernel may be running that uses it."""
        address = _handle_from("cuModuleGetGlobal_v2", None, self._handle, symbol.encode())
        self._write(address, data)

    def note_launch(self) -> None:
        """For a launch that is not waited for."""
        if self._program and self._program.survives_failures:
            self._launching_threads.add(threading.current_thread())

    def synchronize(self, stream: ctypes.c_void_p | None = None) -> None:
        """With no stream, it waits for all of them."""
        with self.explaining_failure():
            if stream is None:
                _call("cuCtxSynchronize")
            else:
                _call("cuStreamSynchronize", stream)
        if self._record.is_complete:
            _call("cuCtxSynchronize")  # The failed kernel's other threads must see its mark before that goes.
            for thread in (*self._launching_threads, threading.current_thread()):
                self._unheard.setdefault(thread, str(self._record.failure))
            self._launching_threads.clear()
            self._clear_state()
        elif stream is None:
            self._launching_threads.clear()
        if text := self._unheard.pop(threading.current_thread(), None):
            raise KernelError(text)

    @contextlib.contextmanager
    def explaining_failure(self) -> Iterator[None]:
        """After a fatal failure every call of the driver fails. This says why."""
        try:
            yield
        except CudaError as error:
            if self._record.is_complete and self._program and not self._program.survives_failures:
                raise KernelError(f"{error}: {self._record.failure}") from None
            raise

    def _write(self, address: ctypes.c_void_p, data: bytes) -> None:
        _call("cuMemcpyHtoDAsync_v2", address, data, ctypes.c_size_t(len(data)), self._own_stream)
        _call("cuStreamSynchronize", self._own_stream)

    def _set_up(self, program: _AdaProgram) -> None:
        wanted_limits = {
            _CU_LIMIT_STACK_SIZE: program.stack_bytes + program.stack_reserve,
            _CU_LIMIT_MALLOC_HEAP_SIZE: program.heap_bytes,
        }
        for limit, size in wanted_limits.items():
            # Other code shares the context, so its limits are never lowered.
            if size > _number_from("cuCtxGetLimit", limit):
                _call("cuCtxSetLimit", limit, ctypes.c_size_t(size))
        # The device writes the record into the host's memory, which a fatal failure leaves readable.
        record_size = ctypes.c_size_t(ctypes.sizeof(_FailureRecord))
        flags = _CU_MEMHOSTALLOC_PORTABLE | _CU_MEMHOSTALLOC_DEVICEMAP
        self._record = _FailureRecord.from_address(_number_from("cuMemHostAlloc", record_size, flags))
        self._clear_state()
        if program.lifetime:
            elaboration, _ = program.lifetime
            self._run_alone(elaboration)
        if program.lifetime or program.survives_failures:
            atexit.register(self._finalize, program)

    def _clear_state(self) -> None:
        assert self._program
        self._record.is_complete = 0
        state = _DeviceState(record=ctypes.addressof(self._record), stack_bytes=self._program.stack_bytes)
        self.write_variable("cuda_state", bytes(state))

    def _run_alone(self, symbol: str) -> None:
        """No other kernel of the module may be running."""
        grid = block = (1, 1, 1)
        shared = 0
        _call("cuLaunchKernel", self.function(symbol), *grid, *block, shared, self._own_stream, None, None)
        self.synchronize(self._own_stream)

    def _finalize(self, program: _AdaProgram) -> None:
        with _Current(self._context):
            try:
                self.synchronize()
            except KernelError as error:
                if program.survives_failures:
                    print(f"a kernel failed, and no call of the program noticed: {error}", file=sys.stderr)
                return
            if program.lifetime:
                _, finalization = program.lifetime
                self._run_alone(finalization)
