"""A model of CUDA's driver for the Python launchers: contexts, streams, events, capture and copies.

It takes the place of the library that ctypes loads. Work runs only when a test or a wait asks for it, and
then only with what it is ordered after, so a missing order shows. Each status is the one that a real driver
gives for that misuse. The device's memory is the host's.
"""

import ctypes
import itertools
import struct
from dataclasses import dataclass, field

INVALID_VALUE = 1
NO_DEVICE = 100
INVALID_CONTEXT = 201
INVALID_HANDLE = 400
NOT_READY = 600
CONTEXT_IS_DESTROYED = 709
CAPTURE_UNSUPPORTED = 900
CAPTURE_ISOLATION = 905
CAPTURE_IMPLICIT = 906
ERROR_NAMES = {INVALID_VALUE: b"CUDA_ERROR_INVALID_VALUE", NO_DEVICE: b"CUDA_ERROR_NO_DEVICE"}
LEGACY = 1
PER_THREAD = 2
RELAXED = 2
STACK_LIMIT = 0
BYTES_OF_EACH_GPU = 1 << 32  # The test's arrays lie at made-up addresses, which tell their GPU.
FIRST_CONTEXT = 0xC000


class RefusalError(Exception):
    """The call fails with this status."""


@dataclass(eq=False)
class Work:
    after: set = field(default_factory=set)
    is_done: bool = False

    def run(self):
        for earlier in self.after:
            if not earlier.is_done:
                earlier.run()
        self.take_effect()
        self.is_done = True

    def take_effect(self):
        pass

    def follows(self, other):
        return other in self.after or any(earlier.follows(other) for earlier in self.after)


@dataclass(eq=False, kw_only=True)
class Copy(Work):
    target: int
    source: int
    size: int

    def take_effect(self):
        ctypes.memmove(self.target, self.source, self.size)


@dataclass(eq=False, kw_only=True)
class Launch(Work):
    symbol: str
    stream: int
    device: int
    sizes: tuple
    arguments: list  # The first bytes at each parameter.
    bounds_addresses: list
    bounds: list = None  # The first and last index at each of those, when it has run.

    def take_effect(self):
        self.bounds = [tuple((ctypes.c_int * 2).from_address(each)) for each in self.bounds_addresses]


@dataclass(eq=False)
class Graph:
    nodes: list = field(default_factory=list)

    def replay(self):
        for node in self.nodes:
            node.run()


@dataclass
class Stream:
    is_blocking: bool
    last: set = field(default_factory=set)
    graph: Graph = None


@dataclass
class Function:
    symbol: str
    context_id: int
    most_dynamic_shared: int


def number(argument):
    return getattr(argument, "value", argument) or 0


def answer(reference, value):
    reference._obj.value = value


class Driver:
    def __init__(self, parameter_sizes, static_shared):
        """Both by a function's symbol."""
        self.parameter_sizes = parameter_sizes
        self.static_shared = static_shared
        self.status_of_init = 0
        self.most_threads_with_bounds = 1024
        self.local_bytes = {}  # By a function's symbol.
        self.limits = {STACK_LIMIT: 1024}
        self.unmapped = set()  # Addresses in the host's pageable memory, or in that of a graph.
        self.calls = []
        self.launches = []
        self.host_waits = []  # The calls that may have waited for the GPU.
        self.allocations = []
        self.variables = {}  # What was last written to each, by its symbol.
        self.streams = {LEGACY: Stream(is_blocking=True), PER_THREAD: Stream(is_blocking=True)}
        self.events = {}
        self.events_of_graphs = []  # A graph waits for what its event stands for when it is replayed.
        self._default_streams = {}  # By each context that is not primary.
        self._functions = {}
        self._handles = itertools.count(0x7F0000000000, 16)
        self._context_ids = {}
        self._current = [FIRST_CONTEXT]
        self._capture_mode = 0

    def __getattr__(self, name):
        model = object.__getattribute__(self, f"_{name}")

        def call(*arguments):
            self.calls.append(name)
            try:
                model(*arguments)
            except RefusalError as refusal:
                return refusal.args[0]
            return 0

        return call

    # What tests and the stand-ins for libraries do

    def new_stream(self, is_blocking=False):
        handle = next(self._handles)
        self.streams[handle] = Stream(is_blocking)
        return handle

    def enter_new_context(self):
        """On the first GPU. Returns a handle for its default stream."""
        context = next(self._handles)
        self._default_streams[context] = self.new_stream()
        self._current.append(context)
        return self._default_streams[context]

    def queue(self, handle, work=None):
        work = work or Work()
        stream = self._usable(handle)
        work.after |= stream.last
        if stream.graph:
            stream.graph.nodes.append(work)
        elif stream is self.streams[LEGACY]:
            work.after.update(*(other.last for other in self.streams.values() if other.is_blocking))
        elif stream.is_blocking:
            work.after |= self.streams[LEGACY].last
        stream.last = {work}
        return work

    def order(self, first, second):
        event = ctypes.c_void_p()
        self._cuEventCreate(ctypes.byref(event), 0)
        self._cuEventRecord(event, first)
        self._cuStreamWaitEvent(second, event, 0)

    def finish(self, handle=None):
        for stream in [self.streams[handle or LEGACY]] if handle is not None else self.streams.values():
            if not stream.graph:
                Work(after=set(stream.last)).run()
                stream.last = set()

    def begin_capture(self, handle):
        self.finish(handle)
        self.streams[handle].graph = Graph()

    def end_capture(self, handle):
        origin = self.streams[handle]
        graph, end = origin.graph, Work(after=set(origin.last))
        assert all(end.follows(node) for node in graph.nodes), "a stream has not joined the capture's own"
        for stream in self.streams.values():
            if stream.graph is graph:
                stream.graph, stream.last = None, set()
        return graph

    def reset(self):
        self._context_ids[FIRST_CONTEXT] = None

    def _usable(self, handle):
        stream = self.streams[number(handle) or self._default_streams.get(self._current[-1], LEGACY)]
        if stream is self.streams[LEGACY] and any(s.graph and s.is_blocking for s in self.streams.values()):
            raise RefusalError(CAPTURE_IMPLICIT)
        return stream

    def _refuse_during_capture(self):
        if self._capture_mode != RELAXED and any(stream.graph for stream in self.streams.values()):
            raise RefusalError(CAPTURE_UNSUPPORTED)

    def _id_of(self, context):
        if not context:
            raise RefusalError(INVALID_CONTEXT)
        its_id = self._context_ids.setdefault(context, context)
        if its_id is None:
            raise RefusalError(CONTEXT_IS_DESTROYED)
        return its_id

    # Contexts and modules

    def _cuInit(self, flags):
        if self.status_of_init:
            raise RefusalError(self.status_of_init)

    def _cuGetErrorName(self, status, text):
        answer(text, ERROR_NAMES.get(status))

    def _cuDevicePrimaryCtxRetain(self, context, device):
        handle = FIRST_CONTEXT + device
        if self._context_ids.get(handle, handle) is None:
            self._context_ids[handle] = next(self._handles)
        answer(context, handle)

    def _cuCtxGetCurrent(self, context):
        answer(context, self._current[-1])

    def _cuCtxGetDevice(self, device):
        answer(device, self._current_device())

    def _current_device(self):
        return 0 if self._current[-1] in self._default_streams else self._current[-1] - FIRST_CONTEXT

    def _cuCtxGetId(self, context, result):
        answer(result, self._id_of(number(context) or self._current[-1]))

    def _cuCtxPushCurrent_v2(self, context):
        self._current.append(number(context))

    def _cuCtxPopCurrent_v2(self, context):
        answer(context, self._current.pop())

    def _cuCtxGetLimit(self, result, limit):
        answer(result, self.limits.get(limit, 1 << 30))

    def _cuCtxSetLimit(self, limit, size):
        self.host_waits.append("cuCtxSetLimit")
        self.limits[limit] = number(size)

    def _cuPointerGetAttribute(self, result, attribute, address):
        if number(address) in self.unmapped:
            raise RefusalError(INVALID_VALUE)
        answer(result, number(address) // BYTES_OF_EACH_GPU)

    def _cuModuleLoadData(self, module, image):
        self._refuse_during_capture()
        self.host_waits.append("cuModuleLoadData")
        answer(module, self._id_of(self._current[-1]))

    def _cuModuleGetGlobal_v2(self, address, size, module, symbol):
        self._cuMemAlloc_v2(address, 4096)
        self.variables[symbol.decode()] = self.allocations[-1]

    def _cuModuleGetFunction(self, result, module, symbol):
        self._refuse_during_capture()
        self.host_waits.append("cuModuleGetFunction")
        handle, name = next(self._handles), symbol.decode()
        self._functions[handle] = Function(name, number(module), 48 * 1024 - self.static_shared.get(name, 0))
        answer(result, handle)

    def _most_threads(self, symbol):
        return self.most_threads_with_bounds if symbol.endswith("__with_bounds") else 1024

    def _cuFuncGetAttribute(self, result, attribute, handle):
        symbol = self._functions[number(handle)].symbol
        values = {
            0: self._most_threads(symbol),
            1: self.static_shared.get(symbol, 0),
            3: self.local_bytes.get(symbol, 0),
        }
        answer(result, values[attribute])

    def _cuFuncSetAttribute(self, handle, attribute, size):
        function = self._functions[number(handle)]
        if size + self.static_shared.get(function.symbol, 0) > 227 * 1024:
            raise RefusalError(INVALID_VALUE)
        function.most_dynamic_shared = size

    def _cuLaunchKernel(self, handle, *rest):
        *sizes, stream, pointers, _ = rest
        function = self._functions[number(handle)]
        if function.context_id != self._id_of(self._current[-1]):
            raise RefusalError(INVALID_HANDLE)
        *_, x, y, z, shared = sizes
        is_too_large = shared > function.most_dynamic_shared or x * y * z > self._most_threads(
            function.symbol
        )
        if is_too_large or 0 in sizes[:6]:
            raise RefusalError(INVALID_VALUE)
        if self.local_bytes.get(function.symbol, 0) > self.limits[STACK_LIMIT]:
            self._cuCtxSetLimit(STACK_LIMIT, self.local_bytes[function.symbol])
        parameter_sizes = self.parameter_sizes.get(function.symbol, [])
        arguments = [ctypes.string_at(pointers._obj[at], size) for at, size in enumerate(parameter_sizes)]
        words = [word for each in arguments if len(each) % 8 == 0 for word in memoryview(each).cast("Q")]
        launch = Launch(
            symbol=function.symbol,
            stream=number(stream),
            device=self._current_device(),
            sizes=tuple(sizes),
            arguments=arguments,
            bounds_addresses=[word for word in words if self._is_allocated(word)],
        )
        self.launches.append(self.queue(stream, launch))

    def _cuLaunchKernelEx(self, configuration, handle, pointers, extra):
        *sizes, stream, attributes, count = struct.unpack("7IPPI4x", configuration)
        assert attributes == count == 0
        self._cuLaunchKernel(handle, *sizes, stream, pointers, extra)

    # Memory

    def _is_allocated(self, address):
        return any(0 <= address - ctypes.addressof(block) < len(block) for block in self.allocations)

    def _cuMemAlloc_v2(self, address, size):
        self._refuse_during_capture()
        self.allocations.append(ctypes.create_string_buffer(number(size)))
        answer(address, ctypes.addressof(self.allocations[-1]))

    def _cuMemHostAlloc(self, address, size, flags):
        self._cuMemAlloc_v2(address, size)

    def _cuMemcpyHtoDAsync_v2(self, target, source, size, stream):
        if isinstance(source, bytes):
            self.host_waits.append("a copy from pageable memory")
            ctypes.memmove(number(target), source, number(size))
        else:
            self.queue(stream, Copy(target=number(target), source=number(source), size=number(size)))

    # Streams and events

    def _cuThreadExchangeStreamCaptureMode(self, mode):
        self._capture_mode, mode._obj.value = mode._obj.value, self._capture_mode

    def _cuStreamCreate(self, result, flags):
        answer(result, self.new_stream(is_blocking=not flags))

    def _cuStreamIsCapturing(self, handle, status):
        answer(status, bool(self._usable(handle).graph))

    def _cuStreamQuery(self, handle):
        self._refuse_during_capture()
        if not all(work.is_done for work in self._usable(handle).last):
            raise RefusalError(NOT_READY)

    def _cuStreamSynchronize(self, handle):
        self._refuse_during_capture()
        self.host_waits.append("cuStreamSynchronize")
        self.finish(number(handle))

    def _cuCtxSynchronize(self):
        self._id_of(self._current[-1])
        self._refuse_during_capture()
        self.host_waits.append("cuCtxSynchronize")
        self.finish()

    def _cuEventCreate(self, result, flags):
        handle = next(self._handles)
        self.events[handle] = (set(), None)
        answer(result, handle)

    def _cuEventRecord(self, event, handle):
        stream = self._usable(handle)
        if not stream.graph:
            self.queue(handle)
        self.events[number(event)] = (set(stream.last), stream.graph)

    def _cuEventQuery(self, event):
        self._refuse_during_capture()
        works, _ = self.events[number(event)]
        if not all(work.is_done for work in works):
            raise RefusalError(NOT_READY)

    def _cuStreamWaitEvent(self, handle, event, is_external):
        stream = self._usable(handle)
        works, graph = self.events[number(event)]
        if is_external:
            self.events_of_graphs.append(number(event))
            self.queue(handle, Work(after=set(works)))
        elif stream.graph and not graph:
            raise RefusalError(CAPTURE_ISOLATION)
        elif graph and stream is self.streams[LEGACY]:
            raise RefusalError(CAPTURE_IMPLICIT)
        else:
            stream.graph = graph
            stream.last = stream.last | works
