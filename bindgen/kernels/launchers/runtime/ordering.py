# ---- A launch's order among the streams on which the arrays' libraries work ----
#
# The kernel waits for what each of those "producers" has queued. Each of them then waits for the kernel,
# since its library may read the array, or free it and use the memory again. The host waits for nothing.

import ctypes
import functools
import threading
from collections.abc import Sequence

from .contexts import _CU_STREAM_NON_BLOCKING, _Context, _new_event
from .driver import _beside_capture, _call, _driver, _handle_from, _is_capturing, _is_done

_CUDA_ERROR_STREAM_CAPTURE_IMPLICIT = 906
_CU_EVENT_WAIT_EXTERNAL = 1
_CU_STREAM_BLOCKING = 0
_DEFAULT_STREAM = 0
_LEGACY_STREAM = 1  # Another handle of the default stream.
_PER_THREAD_STREAM = 2


def _is_legacy_stream_barred() -> bool:
    """While a stream that synchronizes with it is being captured, any use of it would spoil the capture."""
    status = _driver().cuStreamIsCapturing(None, ctypes.byref(ctypes.c_int()))
    return bool(status == _CUDA_ERROR_STREAM_CAPTURE_IMPLICIT)


def _is_in_capture(stream: int) -> bool:
    return stream > _LEGACY_STREAM and _is_capturing(stream)


def _stream_among(producers: Sequence[int]) -> int:
    """For a launch that names none: the first, unless another is being captured."""
    if len(producers) > 1:
        for producer in producers:
            if _is_in_capture(producer):
                return producer
    return producers[0] if producers else _DEFAULT_STREAM


class _Ordering:
    """The events and streams that order launches in one context, which must be the current one."""

    def __init__(self) -> None:
        self._event = _new_event()  # A wait takes the event as it is then, so one serves for all.
        self._events_for_graphs: dict[tuple[int, int], list[ctypes.c_void_p]] = {}
        self._relays: list[int] = []

    def wait_for(self, producers: Sequence[int], stream: int) -> list[int]:
        """Has the stream wait for the producers. Returns the streams that are to wait for it in turn."""
        others = [each for each in producers if (each or _LEGACY_STREAM) != (stream or _LEGACY_STREAM)]
        if not others:
            return []
        captured = [each for each in others if _is_in_capture(each)]
        if captured and stream <= _LEGACY_STREAM:
            raise ValueError(
                "an array's stream is being captured into a graph, which the default stream cannot join. "
                "Leave out `stream`, or give another"
            )
        for producer in captured:
            self._order(producer, stream)  # With that, the stream is part of the capture.
        uncaptured = [each for each in others if each not in captured]
        if _is_in_capture(stream):
            for producer in uncaptured:
                self._hold_graph_back(producer, stream)
            return captured
        followers = [self._usable(each) for each in uncaptured]
        for producer in followers:
            self._order(producer, stream)
        return followers

    def let_follow(self, followers: Sequence[int], stream: int) -> None:
        for follower in followers:
            self._order(stream, follower)

    def _order(self, first: int, second: int) -> None:
        _call("cuEventRecord", self._event, ctypes.c_void_p(first))
        _call("cuStreamWaitEvent", ctypes.c_void_p(second), self._event, 0)

    def event_after(self, default_stream: int) -> ctypes.c_void_p:
        """For another context to wait for, before this one orders anything else."""
        _call("cuEventRecord", self._event, ctypes.c_void_p(self._usable(default_stream)))
        return self._event

    def hold_back(self, default_stream: int, event: ctypes.c_void_p) -> None:
        _call("cuStreamWaitEvent", ctypes.c_void_p(self._usable(default_stream)), event, 0)

    def stream_for_dlpack(self, stream: int) -> int:
        """The one that a producer is to order: the launch's, or a relay that the launch must wait for.

        JAX cannot order a stream that is being captured, nor PyTorch a thread's default stream.
        """
        if stream != _PER_THREAD_STREAM and not _is_in_capture(stream):
            return stream
        for relay in self._relays:
            if not _is_capturing(relay):  # A producer may have drawn it into a capture.
                return relay
        self._relays.append(_new_stream(_CU_STREAM_NON_BLOCKING))
        return self._relays[-1]

    @functools.cached_property
    def _beside_legacy_stream(self) -> int:
        """CUDA itself orders this stream's work after the legacy stream's, and the reverse."""
        return _new_stream(_CU_STREAM_BLOCKING)

    def _usable(self, producer: int) -> int:
        if producer <= _LEGACY_STREAM and _is_legacy_stream_barred():
            return self._beside_legacy_stream
        return producer

    def _hold_graph_back(self, producer: int, stream: int) -> None:
        """Gives the stream's graph a node that waits for work outside the capture, if any is pending."""
        usable = self._usable(producer)
        with _beside_capture():
            # A stream that stands for the legacy one knows nothing of that one's work until it is given some.
            if usable == producer and _is_done("cuStreamQuery", ctypes.c_void_p(producer)):
                return
            event = self._event_for_graph(producer)
            _call("cuEventRecord", event, ctypes.c_void_p(usable))
        _call("cuStreamWaitEvent", ctypes.c_void_p(stream), event, _CU_EVENT_WAIT_EXTERNAL)

    def _event_for_graph(self, producer: int) -> ctypes.c_void_p:
        """A graph needs its event for good. To record one again that is reached only makes it wait for more.

        One that is not reached must stay, since a new stream may have got the handle of its own.
        """
        thread = threading.get_ident() if producer == _PER_THREAD_STREAM else 0
        events = self._events_for_graphs.setdefault((producer, thread), [])
        is_oldest_reached = bool(events) and _is_done("cuEventQuery", events[0])
        events.append(events.pop(0) if is_oldest_reached else _new_event())
        return events[-1]


def _new_stream(flags: int) -> int:
    with _beside_capture():
        return _handle_from("cuStreamCreate", flags).value or 0


@functools.cache
def _ordering_in(context: _Context) -> _Ordering:
    return _Ordering()


def _order_default_streams(first: _Context, second: _Context, streams_in_use: Sequence[int]) -> None:
    """Has the second context's wait for the first's. Each context has its own under the same handles."""
    default_streams = [_DEFAULT_STREAM]
    if _PER_THREAD_STREAM in streams_in_use:
        default_streams.append(_PER_THREAD_STREAM)
    for stream in default_streams:
        with first:
            event = _ordering_in(first).event_after(stream)
        with second:
            _ordering_in(second).hold_back(stream, event)
