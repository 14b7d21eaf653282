"""What CUDA goes on using stays alive, and is let go afterwards. It needs NumPy, CuPy and PyTorch.

Each case gives away the only reference to an array, and watches it through a weak one.
"""

import contextlib
import ctypes
import gc
import subprocess
import sys
import threading
import time
import traceback
import weakref

import numpy
from cuda_ctypes import driver_api as driver
from cuda_ctypes import errors
from cuda_ctypes import nccl_api as nccl
from cuda_ctypes import runtime as mirror
from cuda_ctypes import runtime_api as runtime

ANY = runtime.MemcpyKind.DEFAULT
GLOBAL_CAPTURE = 0
NON_BLOCKING = 1
COUNT = 256
BYTES = 4 * COUNT
PTX = b""".version 7.8
.target sm_75
.address_size 64
.visible .entry fetch (.param .u64 to, .param .u64 source) {
  .reg .b32 %value; .reg .b64 %to, %source;
  ld.param.u64 %to, [to]; ld.param.u64 %source, [source];
  ld.u32 %value, [%source]; st.u32 [%to], %value; ret;
}\0"""
Option = driver.JitOption


class Watched:
    """Makes arrays, and tells how many of them live."""

    def __init__(self):
        self._references = []

    def __call__(self, value):
        self._references.append(weakref.ref(value))
        return value

    def on_host(self, number):
        return self(numpy.full(COUNT, number, numpy.int32))

    def on_device(self, number):
        tensor = torch.full((COUNT,), number, dtype=torch.int32, device="cuda")
        torch.cuda.current_stream().synchronize()
        return self(tensor)

    @property
    def alive(self):
        return sum(reference() is not None for reference in self._references)


def new_stream():
    return runtime.stream_create_with_flags(NON_BLOCKING)


def new_target():
    target = torch.zeros(COUNT, dtype=torch.int32, device="cuda")
    torch.cuda.synchronize()
    return target


def delay(stream):
    with torch.cuda.stream(torch.cuda.ExternalStream(int(stream))):
        torch.cuda._sleep(400_000_000)


def litter():
    """Takes over whatever memory has been freed."""
    gc.collect()
    on_host = [numpy.full(COUNT, -1, numpy.int32) for _ in range(50)]
    return on_host, [torch.full((COUNT,), -1, dtype=torch.int32, device="cuda") for _ in range(50)]


def run_once(executable):
    stream = new_stream()
    runtime.graph_launch(executable, stream)
    runtime.stream_synchronize(stream)


def copy_in_a_destroyed_stream():
    watched, target, stream = Watched(), new_target(), new_stream()
    delay(stream)
    runtime.memcpy_async(target, watched.on_device(7), BYTES, ANY, stream)
    runtime.stream_destroy(stream)
    runtime.stream_synchronize(new_stream())
    _litter = litter()
    assert watched.alive == 1
    runtime.device_synchronize()
    assert watched.alive == 0 and target.tolist() == [7] * COUNT


def arguments_of_a_kernel():
    watched, target, stream = Watched(), new_target(), new_stream()
    kernel = driver.module_get_function(driver.module_load_data(PTX), "fetch")
    delay(stream)
    driver.launch_kernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, [target, watched(cupy.full(4, 9, "int32"))])
    event = runtime.event_create()
    runtime.event_record(event, stream)
    assert watched.alive == 1
    runtime.event_synchronize(event)
    assert watched.alive == 0 and target[0] == 9


def host_functions():
    watched, stream, seen = Watched(), new_stream(), []
    delay(stream)
    for number in range(20):
        runtime.launch_host_func(
            stream,
            watched(lambda data: seen.append(ctypes.c_int.from_address(data).value)),
            watched.on_host(number),
        )
    runtime.stream_add_callback(stream, watched(lambda *_: seen.append("last")), None)
    _litter = litter()
    runtime.stream_synchronize(stream)
    assert seen == [*range(20), "last"] and watched.alive == 0


def loops_that_another_library_waits_for():
    watched, target = Watched(), new_target()
    for number in range(3000):
        stream = torch.cuda.Stream() if number % 2 else cupy.cuda.Stream()
        runtime.memcpy_async(target, watched.on_host(number), BYTES, ANY, stream)
        runtime.launch_host_func(stream, watched(lambda _: None), None)
        stream.synchronize()
    assert watched.alive < 40, watched.alive


def threads():
    target, failures = new_target(), []

    def work(stream):
        try:
            for _ in range(500):
                source = bytearray(BYTES)
                runtime.memcpy_async(target, source, BYTES, ANY, stream)
                runtime.stream_synchronize(stream)
                source.clear()
        except Exception as error:
            failures.append(error)

    own_stream_of_each = 2
    workers = [
        threading.Thread(target=work, args=[each]) for each in (new_stream(), None, *[own_stream_of_each] * 2)
    ]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert not failures, failures


def graph_outlived_by_clone_executable_and_launch():
    watched, target, stream = Watched(), new_target(), new_stream()
    child, parent = runtime.graph_create(), runtime.graph_create()
    runtime.graph_add_memcpy_node_1d(child, [], target, watched.on_device(3), BYTES, ANY)
    runtime.graph_add_child_graph_node(parent, [], child)
    runtime.graph_destroy(child)
    clone = runtime.graph_clone(parent)
    runtime.graph_destroy(parent)
    executable = runtime.graph_instantiate(clone)
    runtime.graph_destroy(clone)
    delay(stream)
    runtime.graph_launch(executable, stream)
    runtime.graph_exec_destroy(executable)
    _litter = litter()
    assert watched.alive == 1
    runtime.stream_synchronize(stream)
    assert watched.alive == 0 and target.tolist() == [3] * COUNT


def updated_executable():
    watched, target, graph = Watched(), new_target(), runtime.graph_create()
    node = runtime.graph_add_memcpy_node_1d(graph, [], target, watched.on_host(0), BYTES, ANY)
    executable = runtime.graph_instantiate(graph)
    for number in range(1, 20):
        if number % 2:
            runtime.graph_memcpy_node_set_params_1d(node, target, watched.on_host(number), BYTES, ANY)
            runtime.graph_exec_update(executable, graph)
        else:
            source = watched.on_host(number)
            runtime.graph_exec_memcpy_node_set_params_1d(executable, node, target, source, BYTES, ANY)
            del source
        _litter = litter()
        run_once(executable)
        assert target[0] == number and watched.alive <= 2
    runtime.graph_destroy(graph)
    runtime.graph_exec_destroy(executable)
    assert watched.alive == 0


def host_node_through_a_record():
    watched, seen, graph = Watched(), [], runtime.graph_create()
    parameters = mirror.cudaHostNodeParams()
    for number in (1, 2):
        parameters.fn = mirror.cudaHostFn_t(lambda data: seen.append(ctypes.c_int.from_address(data).value))
        parameters.userData = ctypes.cast(watched((ctypes.c_int * 1)(number)), ctypes.c_void_p)
        runtime.graph_add_host_node(graph, runtime.graph_get_nodes(graph), parameters)
    del parameters
    executable = runtime.graph_instantiate(graph)
    runtime.graph_destroy(graph)
    _litter = litter()
    run_once(executable)
    assert seen == [1, 2] and watched.alive == 2
    runtime.graph_exec_destroy(executable)
    gc.collect()
    assert watched.alive == 0


def capture_beside_other_work():
    """Marks from before are asked during the capture, also those of its own stream and of the null stream."""
    captured, passing, target = Watched(), Watched(), new_target()
    stream, branch, other = new_stream(), new_stream(), new_stream()
    sources = [captured.on_device(5), *(passing.on_device(0) for _ in range(102))]
    runtime.memcpy_async(target, sources.pop(), BYTES, ANY, stream)
    runtime.memcpy_async(target, sources.pop(), BYTES, ANY, None)
    torch.cuda.synchronize()  # No wrapper sees it. On a busy GPU, no later copy may end in time.
    fork, join = runtime.event_create(), runtime.event_create()
    runtime.stream_begin_capture(stream, GLOBAL_CAPTURE)
    runtime.event_record(fork, stream)
    runtime.stream_wait_event(branch, fork)
    runtime.memcpy_async(target, sources.pop(0), BYTES, ANY, branch)
    while sources:
        runtime.memcpy_async(target, sources.pop(), BYTES, ANY, other)
    runtime.event_record(join, branch)
    runtime.stream_wait_event(stream, join)
    graph = runtime.stream_end_capture(stream)
    assert passing.alive < 102
    runtime.device_synchronize()
    assert (captured.alive, passing.alive) == (1, 0)
    executable = runtime.graph_instantiate(graph)
    runtime.graph_destroy(graph)
    _litter = litter()
    torch.cuda.synchronize()
    run_once(executable)
    runtime.graph_exec_destroy(executable)
    assert target[0] == 5 and captured.alive == 0


def capture_of_pytorch():
    watched, target, graph = Watched(), new_target(), torch.cuda.CUDAGraph()
    sources = [watched.on_device(6)]
    with torch.cuda.graph(graph):
        runtime.memcpy_async(target, sources.pop(), BYTES, ANY, torch.cuda.current_stream())
    for each in [runtime.graph_create() for _ in range(20)]:  # One may get the address of PyTorch's.
        runtime.graph_destroy(each)
    runtime.device_synchronize()
    _litter = litter()
    graph.replay()
    assert target[0] == 6 and watched.alive == 1


def user_object():
    watched, seen, graph = Watched(), [], runtime.graph_create()
    made = runtime.user_object_create(
        watched.on_host(8), watched(lambda data: seen.append(ctypes.c_int.from_address(data).value)), 1
    )
    runtime.graph_retain_user_object(graph, made, 1, mirror.cudaGraphUserObjectMove)
    _litter = litter()
    runtime.graph_destroy(graph)
    deadline = time.monotonic() + 10
    while watched.alive and time.monotonic() < deadline:
        time.sleep(0.01)
        runtime.device_synchronize()
    assert seen == [8] and watched.alive == 0


def registered_memory():
    memory = bytearray(1 << 16)
    runtime.host_register(memory, len(memory))
    with contextlib.suppress(BufferError):
        memory.clear()
    runtime.host_unregister(memory)
    assert memory
    memory.clear()


def answers_of_the_linker():
    log = bytearray(1000)
    values = driver.Answers([log, len(log), 0])
    options = [Option.ERROR_LOG_BUFFER, Option.ERROR_LOG_BUFFER_SIZE_BYTES, Option.WALL_TIME]
    state = driver.link_create(options, values)
    bystanders = [(ctypes.c_void_p * 3)() for _ in range(200)]
    driver.link_add_data(state, driver.JitInputType.PTX, PTX, len(PTX))
    with contextlib.suppress(errors.Error):
        driver.link_add_data(state, driver.JitInputType.PTX, b"nonsense\0", 9)
    assert 0 < values.integer(1) < len(log) and b"error" in log
    assert 0 <= values.real(2) < 60_000
    assert not any(any(each) for each in bystanders)
    driver.link_destroy(state)
    log.clear()


def preserved_library():
    watched = Watched()
    library = driver.library_load_data(
        watched(numpy.frombuffer(PTX, numpy.uint8).copy()),
        library_options=[driver.LibraryOption.BINARY_IS_PRESERVED],
        library_option_values=[1],
    )
    assert driver.kernel_get_function(driver.library_get_kernel(library, "fetch")) and watched.alive == 1
    driver.library_unload(library)
    assert watched.alive == 0


def library_that_the_driver_copies():
    code = bytearray(PTX)
    library = driver.library_load_data(code)
    code[:] = b"?"
    assert driver.kernel_get_function(driver.library_get_kernel(library, "fetch"))


def group_of_nccl():
    watched, target, stream, other = Watched(), new_target(), new_stream(), new_stream()
    [communicator] = nccl.comm_init_all([0])
    nccl.group_start()
    nccl.send(watched.on_device(4), COUNT, nccl.DataType.INT32, 0, communicator, stream)
    nccl.recv(target, COUNT, nccl.DataType.INT32, 0, communicator, stream)
    runtime.stream_synchronize(stream)
    runtime.stream_synchronize(other)
    assert watched.alive == 1
    nccl.group_end()
    runtime.stream_synchronize(stream)
    assert watched.alive == 0 and target[0] == 4
    nccl.comm_destroy(communicator)


def marks_of_a_context_that_was_reset():
    """In a process of its own, since the other libraries do not survive that."""
    subprocess.run([sys.executable, __file__, "reset"], check=True)


def reset_between_copies():
    for _ in range(2):
        watched, target = Watched(), runtime.malloc(BYTES)
        for number in range(40):
            runtime.memcpy_async(target, watched.on_host(number), BYTES, ANY)
        runtime.device_synchronize()
        assert watched.alive == 0
        runtime.memcpy_async(target, watched.on_host(0), BYTES, ANY)
        mirror.cudaDeviceReset()
        runtime.device_synchronize()


CASES = [
    marks_of_a_context_that_was_reset,
    copy_in_a_destroyed_stream,
    arguments_of_a_kernel,
    host_functions,
    loops_that_another_library_waits_for,
    threads,
    graph_outlived_by_clone_executable_and_launch,
    updated_executable,
    host_node_through_a_record,
    user_object,
    registered_memory,
    answers_of_the_linker,
    preserved_library,
    library_that_the_driver_copies,
    capture_of_pytorch,
    capture_beside_other_work,
    group_of_nccl,
]


def has_passed(case):
    try:
        case()
    except Exception:
        print(f"{case.__name__} failed:\n{traceback.format_exc()}", flush=True)
        return False
    return True


if sys.argv[1:] == ["reset"]:
    reset_between_copies()
else:
    import cupy
    import torch

    litter()  # The first use of a kernel may wait for the whole device.
    failed = [case for case in CASES if not has_passed(case)]
    if failed:
        sys.exit(1)
    print("lifetimes_python: ok")
