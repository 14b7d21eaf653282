"""What a launch waits for, also while a graph is captured."""

import struct
import weakref

import pytest
from launch_cases import CALLS, IDLE, ONE_THREAD
from modelled_driver import BYTES_OF_EACH_GPU, LEGACY, PER_THREAD, Stream, Work
from modelled_libraries import SOME_ADDRESS, Described, JaxArray, Lent

# Order


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_launch_follows_the_pending_work_of_its_array(kernels, driver, array_on, call):
    producer = driver.new_stream()
    source = array_on(producer)
    for stream in (None, None, driver.new_stream(), 0, LEGACY, PER_THREAD, producer):
        pending = driver.queue(producer)
        call(kernels, source, stream=stream, **ONE_THREAD)
        assert driver.launches[-1].follows(pending)
        assert stream is None or driver.launches[-1].stream == stream
        assert not pending.is_done


@pytest.mark.parametrize("is_explicit", [False, True])
def test_each_producer_goes_before_the_launch_and_after_it(kernels, driver, cupy, torch, is_explicit):
    cupy.stream, torch.stream = producers = driver.new_stream(), driver.new_stream()
    stream = driver.new_stream() if is_explicit else None
    for _ in range(2):
        pending = [driver.queue(producer) for producer in producers]
        kernels.copy(cupy.ndarray(), torch.Tensor(), stream=stream, **ONE_THREAD)
        launch = driver.launches[-1]
        assert launch.stream == (stream or cupy.stream)
        assert all(launch.follows(work) for work in pending)
        assert all(driver.queue(producer).follows(launch) for producer in producers)


def test_an_explicit_stream_follows_the_library_of_both_arrays(kernels, driver, torch):
    stream = driver.new_stream()
    for _ in range(2):
        pending = driver.queue(LEGACY)
        kernels.copy(torch.Tensor(), torch.Tensor(), stream=stream, **ONE_THREAD)
        assert driver.launches[-1].follows(pending)
        assert driver.queue(LEGACY).follows(driver.launches[-1])


def test_an_array_that_names_no_stream(kernels, driver):
    of_numba = Described(stream=None)
    of_numba.gpu_data = SOME_ADDRESS
    for source, is_on_default_stream in ((Described(version=2), True), (of_numba, True), (IDLE, False)):
        pending = driver.queue(LEGACY)
        kernels.copy(source, IDLE, stream=driver.new_stream(), **ONE_THREAD)
        assert driver.launches[-1].follows(pending) == is_on_default_stream


def test_an_array_that_only_its_interface_can_describe(kernels, driver):
    class OfRecords(JaxArray):
        def __dlpack__(self, **options):
            raise BufferError("no such type")

    pending = driver.queue(LEGACY)
    kernels.copy(OfRecords(driver, LEGACY), IDLE, stream=driver.new_stream(), **ONE_THREAD)
    assert driver.launches[-1].follows(pending)


def test_a_loan_lasts_until_the_kernel_has_ended(kernels, driver, cupy):
    lent, stream = Lent(driver, driver.new_stream()), driver.new_stream()
    kernels.copy(lent, IDLE, stream=stream, **ONE_THREAD)
    kernels.copy(cupy.ndarray(), cupy.ndarray(), **ONE_THREAD)
    assert lent.loans == 1
    driver.finish(stream)
    kernels.copy(cupy.ndarray(), cupy.ndarray(), **ONE_THREAD)
    assert lent.loans == 0
    kernels.copy(lent, IDLE, **ONE_THREAD)
    kernels.synchronize()
    assert lent.loans == 0


def test_an_array_of_jax_is_kept_alive_but_not_on_loan(kernels, driver):
    """JAX donates no array that is on loan."""
    source = JaxArray(driver, driver.new_stream())
    kernels.copy(source, IDLE, **ONE_THREAD)
    assert source.loans == 0
    source = weakref.ref(source)
    assert source()
    kernels.synchronize()
    assert not source()


def test_a_usual_launch_asks_nothing_but_its_context(kernels, driver, cupy, torch):
    for kind in (cupy.ndarray, torch.Tensor, torch.nn.Parameter):
        kernels.copy(kind(), kind(), **ONE_THREAD)
        cupy.stream = torch.stream = driver.new_stream()
        source, target = kind(address=0x2000), kind(address=0x3000)
        source.interface = target.interface = None
        driver.calls.clear()
        kernels.copy(source, target, grid=(2, 3), block=(4, 5, 6))
        launch = driver.launches[-1]
        assert driver.calls == ["cuCtxGetId", "cuLaunchKernelEx"]
        assert (launch.stream, launch.sizes) == (cupy.stream, (2, 3, 1, 4, 5, 6, 0))
        assert b"".join(launch.arguments) == struct.pack(
            "<QQ Qii Qii", 0x2000, 0x3000, 0x2000, 0, 3, 0x3000, 0, 3
        )


# Capture


@pytest.mark.parametrize("is_blocking", [False, True])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_graph_follows_work_outside_its_capture(kernels, driver, array_on, call, is_blocking):
    producer, stream = driver.new_stream(), driver.new_stream(is_blocking)
    pending = driver.queue(producer)
    driver.begin_capture(stream)
    call(kernels, array_on(producer), stream=stream, **ONE_THREAD)
    assert driver.launches[-1] in driver.end_capture(stream).nodes
    assert driver.launches[-1].follows(pending)
    assert not pending.is_done


def test_a_graph_still_follows_a_stream_whose_handle_another_has_got(kernels, driver):
    producer, stream = driver.new_stream(), driver.new_stream()

    def capture_behind_new_work():
        pending = driver.queue(producer)
        driver.begin_capture(stream)
        kernels.copy(Described(stream=producer), IDLE, stream=stream, **ONE_THREAD)
        driver.end_capture(stream)
        return pending

    first_pending = capture_behind_new_work()
    destroyed, driver.streams[producer] = driver.streams[producer], Stream(is_blocking=False)
    capture_behind_new_work()
    awaited, _ = driver.events[driver.events_of_graphs[0]]
    assert any(work.follows(first_pending) for work in awaited)

    Work(after=destroyed.last).run()
    capture_behind_new_work()
    assert len(set(driver.events_of_graphs)) == 2


@pytest.mark.parametrize("is_explicit", [False, True])
def test_a_launch_is_in_the_order_of_another_contexts_default_stream(kernels, driver, torch, is_explicit):
    stream = driver.new_stream() if is_explicit else None
    torch.stream = 0
    kernels.copy(torch.Tensor(), torch.Tensor(), stream=stream, **ONE_THREAD)
    default_stream = driver.enter_new_context()
    pending = driver.queue(default_stream)
    kernels.copy(torch.Tensor(), torch.Tensor(), stream=stream, **ONE_THREAD)
    assert driver.launches[-1].follows(pending)
    assert driver.queue(default_stream).follows(driver.launches[-1])


def test_a_constant_that_is_set_in_another_context_is_there_for_arrays(kernels, driver):
    driver.enter_new_context()
    kernels.set_gain(3)
    copies = [block for block in driver.allocations if block.raw.startswith(struct.pack("<f", 3))]
    assert len(copies) == 2
    driver.calls.clear()
    kernels.copy(IDLE, IDLE, **ONE_THREAD)
    assert "cuModuleLoadData" not in driver.calls


def test_a_graph_follows_the_legacy_stream_that_its_capture_bars(kernels, driver, cupy):
    stream = driver.new_stream(is_blocking=True)
    kernels.load()
    driver.begin_capture(stream)
    driver.streams[LEGACY].last = {pending := driver.queue(driver.new_stream())}
    kernels.copy(cupy.ndarray(), IDLE, stream=stream, **ONE_THREAD)
    assert driver.launches[-1].follows(pending)


def test_a_graph_has_only_the_kernel_if_nothing_is_pending(kernels, driver, cupy):
    stream = driver.new_stream()
    driver.begin_capture(stream)
    kernels.copy(cupy.ndarray(), IDLE, stream=stream, **ONE_THREAD)
    assert driver.end_capture(stream).nodes == [driver.launches[-1]]


def test_a_launch_joins_the_capture_of_its_array(kernels, driver, cupy, torch):
    torch.stream = driver.new_stream()
    driver.begin_capture(torch.stream)
    pending = driver.queue(torch.stream)
    kernels.copy(cupy.ndarray(), torch.Tensor(), **ONE_THREAD)
    kernels.copy(torch.Tensor(), torch.Tensor(), stream=driver.new_stream(), **ONE_THREAD)
    kernels.copy(Lent(driver, torch.stream), torch.Tensor(), **ONE_THREAD)
    kernels.copy(JaxArray(driver, driver.new_stream()), torch.Tensor(), **ONE_THREAD)
    with pytest.raises(ValueError, match="the default stream cannot join"):
        kernels.copy(torch.Tensor(), torch.Tensor(), stream=0, **ONE_THREAD)
    graph = driver.end_capture(torch.stream)
    assert all(launch in graph.nodes and launch.follows(pending) for launch in driver.launches[-4:])


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_an_array_that_a_graph_allocates(kernels, driver, array_on, call):
    stream = driver.new_stream()
    driver.unmapped.add(SOME_ADDRESS)
    driver.begin_capture(stream)
    call(kernels, array_on(stream), stream=stream, **ONE_THREAD)
    assert driver.launches[-1] in driver.end_capture(stream).nodes


def test_a_graph_allocates_on_the_gpu_that_the_library_names(kernels, driver, cupy, torch):
    address = BYTES_OF_EACH_GPU + SOME_ADDRESS
    driver.unmapped.add(address)
    cupy.stream = torch.stream = driver.new_stream()
    driver.begin_capture(cupy.stream)
    for kind in (cupy.ndarray, torch.Tensor):
        kernels.copy(kind(address=address), None, **ONE_THREAD)
        assert driver.launches[-1].device == 1


def test_memory_that_cuda_does_not_know_outside_a_capture(kernels, driver):
    driver.unmapped.add(0x2000)
    with pytest.raises(ValueError, match=r"^into lies in no memory that CUDA knows"):
        kernels.copy(IDLE, Described(address=0x2000), **ONE_THREAD)


@pytest.mark.parametrize("is_explicit", [False, True])
def test_arrays_with_only_dlpack_join_their_librarys_capture(kernels, driver, cupy, torch, is_explicit):
    for library in (cupy, torch):
        library.stream = captured = driver.new_stream()
        driver.begin_capture(captured)
        pending = driver.queue(captured)
        stream = driver.new_stream() if is_explicit else None
        kernels.copy(Lent(driver, captured), Lent(driver, captured), stream=stream, **ONE_THREAD)
        assert driver.launches[-1] in driver.end_capture(captured).nodes
        assert driver.launches[-1].follows(pending)


def test_an_array_of_cupy_whose_interface_names_no_stream(kernels, driver, cupy):
    cupy.stream = driver.new_stream()
    source = cupy.ndarray()
    source.interface = Described(version=2).interface
    kernels.copy(source, IDLE, **ONE_THREAD)
    assert driver.launches[-1].stream == cupy.stream
