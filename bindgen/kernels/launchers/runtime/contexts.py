# ---- The contexts that kernels run in, and the launches in each whose end matters ----

import ctypes
import threading
from collections.abc import Callable

from .driver import _beside_capture, _call, _driver, _handle_from, _is_done, _number_from

_CUDA_ERROR_INVALID_CONTEXT = 201
_CUDA_ERROR_CONTEXT_IS_DESTROYED = 709
_CU_EVENT_DISABLE_TIMING = 2
_CU_STREAM_NON_BLOCKING = 1
_lock = threading.RLock()


def _new_event() -> ctypes.c_void_p:
    return _handle_from("cuEventCreate", _CU_EVENT_DISABLE_TIMING)


def _has_context_ids() -> bool:
    return hasattr(_driver(), "cuCtxGetId")  # From CUDA 12 on.


def _context_id(handle: int) -> int | None:
    """None if the context is gone. A reset of the device gives the same handle another id."""
    if not _has_context_ids():
        return handle
    result = ctypes.c_uint64()
    status = _driver().cuCtxGetId(ctypes.c_void_p(handle), ctypes.byref(result))
    if status in (_CUDA_ERROR_INVALID_CONTEXT, _CUDA_ERROR_CONTEXT_IS_DESTROYED):
        return None
    if status != 0:  # A failed kernel has ended the context's use, which the next call will tell.
        return _contexts[handle].id if handle in _contexts else handle
    return result.value


class _Context:
    """`with` makes it the current one, and keeps other threads out of this module meanwhile."""

    def __init__(self, handle: int, its_id: int) -> None:
        self.id = its_id
        # For each stream, in its order: an event, and what is to be done once that is reached.
        self.under_way: dict[int, list[tuple[ctypes.c_void_p, Callable[[], object]]]] = {}
        self._handle = handle
        self._spare_events: list[ctypes.c_void_p] = []
        with self:
            self.device = _number_from("cuCtxGetDevice")

    def is_alive(self) -> bool:
        return _context_id(self._handle) == self.id

    def __enter__(self) -> None:
        _call("cuCtxPushCurrent_v2", ctypes.c_void_p(self._handle))
        _lock.acquire()

    def __exit__(self, *_: object) -> None:
        _lock.release()
        _handle_from("cuCtxPopCurrent_v2")

    def wait(self) -> None:
        """For all its streams. Unless this thread is within `with`, others may launch meanwhile."""
        _call("cuCtxPushCurrent_v2", ctypes.c_void_p(self._handle))
        try:
            _call("cuCtxSynchronize")
        finally:
            _handle_from("cuCtxPopCurrent_v2")

    def when_done(self, stream: int, action: Callable[[], object]) -> None:
        """Has a later launch or wait do the action, once the stream's work so far is done."""
        event = self._spare_events.pop() if self._spare_events else _new_event()
        _call("cuEventRecord", event, ctypes.c_void_p(stream))
        self.under_way.setdefault(stream, []).append((event, action))

    def finish_what_is_done(self) -> None:
        if not self.under_way:
            return
        actions = []
        with _beside_capture():
            for stream, waiting in list(self.under_way.items()):
                while waiting and _is_done("cuEventQuery", waiting[0][0]):
                    event, action = waiting.pop(0)
                    self._spare_events.append(event)
                    actions.append(action)
                if not waiting:
                    del self.under_way[stream]
            # These come last, since what they free may run any code, and a launch too.
            for action in actions:
                action()


_contexts: dict[int, _Context] = {}  # By handle.
_primary_contexts: dict[int, _Context] = {}  # By device.


def _context_with(handle: int) -> _Context | None:
    """None if it is gone."""
    its_id = _context_id(handle)
    if its_id is None:
        return None
    with _lock:
        if handle not in _contexts or _contexts[handle].id != its_id:
            _contexts[handle] = _Context(handle, its_id)
        return _contexts[handle]


def _primary_context(device: int) -> _Context:
    """The one that CuPy, PyTorch and JAX use too."""
    context = _primary_contexts.get(device)
    if context is None or not context.is_alive():
        context = _context_with(_number_from("cuDevicePrimaryCtxRetain", device))
        assert context, "retaining a context revives it"
        _primary_contexts[device] = context
    return context


def _context_of_thread() -> _Context | None:
    handle = _number_from("cuCtxGetCurrent")
    return _context_with(handle) if handle else None


def _current_context() -> _Context:
    """Or that of the first GPU, if this thread has none."""
    return _context_of_thread() or _primary_context(0)


def _other_context_beside(context: _Context) -> _Context | None:
    """The thread's current one, if that is another on the same GPU, such as a green context."""
    current = _context_of_thread()
    if current is None or current is context or current.device != context.device:
        return None
    return current


def _contexts_of_launches() -> list[_Context]:
    """On the current GPU: that for launches with no arrays, and that for those with some, if it differs."""
    current = _current_context()
    primary = _primary_context(current.device)
    return [current] if current is primary else [current, primary]
