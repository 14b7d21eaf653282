# ---- A launch: its context, its stream, what it waits for, and the function that it takes ----

import ctypes
import functools
from collections.abc import Sequence
from typing import Any

from bindgen.emit.support._dlpack import _DL_CUDA, _exported

from .arguments import _Packing, _Parameter
from .contexts import _Context, _current_context, _other_context_beside, _primary_context
from .driver import CudaError, _call, _driver, _error_of
from .frames import _Frame, _GivenArray
from .images import _Image
from .libraries import _current_streams_on
from .modules import _Function, _Module
from .ordering import (
    _DEFAULT_STREAM,
    _LEGACY_STREAM,
    _is_in_capture,
    _order_default_streams,
    _ordering_in,
    _stream_among,
)
from .repeats import _Repeats
from .sizes import _Sizes, _sizes_of, _stream_handle

_CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9
_CUDA_ERROR_INVALID_VALUE = 1


class _Kernel:
    def __init__(
        self,
        image: _Image,
        symbol: str,
        symbol_with_bounds: str,  # Of its second function, which takes bounds by value, if it has one.
        may_keep_bounds: bool,  # Whether it may store where its parameters' bounds are, or compare that.
        params: Sequence[_Parameter],
    ) -> None:
        self._image = image
        self._symbol = symbol
        self._symbol_with_bounds = symbol_with_bounds
        self._may_keep_bounds = may_keep_bounds
        self._params = params
        # In each module: the function for a usual launch, and the kernel's own. They may be the same.
        self._functions: dict[_Module, tuple[_Function, _Function]] = {}
        self.repeats = _Repeats()
        image.symbols += [each for each in (symbol, symbol_with_bounds) if each]

    @functools.cached_property
    def _packing(self) -> _Packing:
        return _Packing(self._params, has_second_function=bool(self._symbol_with_bounds))

    def launch(
        self, values: Sequence[Any], grid: Any, block: Any, shared: Any, stream: Any, wait: bool = False
    ) -> None:
        """The long way, for a launch that is like no earlier one."""
        sizes = _sizes_of(grid, block, shared)
        if stream is not None:
            stream = _stream_handle(stream)
        frame = self._packing.new_frame()
        frame.is_only_checked = sizes.is_empty
        # This checks the arguments, before CUDA is touched.
        for put, value in zip(self._packing.putters, values, strict=True):
            put(value, frame)
        if sizes.is_empty:
            _check_what_dlpack_describes(frame)
            return
        context, unmapped = _context_for(frame.arrays)
        callers_context = _other_context_beside(context)
        with context:
            module = self._image.module(context)
            try:
                producers = _producers_of(frame.arrays)
                if stream is None:
                    stream = _stream_among(producers)
                # What a graph allocates has an address, but no memory until the graph runs.
                if unmapped and not any(map(_is_in_capture, [stream, *producers])):
                    raise ValueError(
                        f"{unmapped[0]} lies in no memory that CUDA knows. It is the host's and not pinned, "
                        "or has been freed, or belongs to a graph that has not run"
                    )
                if callers_context:
                    _order_default_streams(callers_context, context, [stream, *producers])
                function = self._queue_in_order(module, frame, sizes, stream, producers)
                if callers_context:
                    _order_default_streams(context, callers_context, [stream, *producers])
                # The lock is still held, so no other thread can take this launch's failure.
                if wait and not _is_in_capture(stream):
                    module.synchronize(ctypes.c_void_p(stream))
                else:
                    module.note_launch()
            except CudaError as error:
                raise module.explained(error) from None
            if frame.goes_by_value and not frame.bounds_in_memory():
                self.repeats.remember(self._packing, values, frame, module, function)

    def _function_for(self, module: _Module, frame: _Frame, sizes: _Sizes) -> _Function:
        """Also settles whether the frame's bounds go by value."""
        if module not in self._functions:
            # Both at once: loading one may wait for the GPU, which a new shape must not.
            own = module.function(self._symbol)
            usual = module.function(self._symbol_with_bounds) if self._symbol_with_bounds else own
            self._functions[module] = (usual, own)
        usual, own = self._functions[module]
        if not sizes.is_usual or sizes.threads > usual.most_threads:
            frame.goes_by_value = False
        function = usual if frame.goes_by_value else own
        function.allow_shared(sizes.shared)
        return function

    def _queue_in_order(
        self, module: _Module, frame: _Frame, sizes: _Sizes, stream: int, producers: list[int]
    ) -> _Function:
        """Between the pending work of the arrays, and their later work. Returns the function that it took."""
        context = module.context
        context.finish_what_is_done()
        ordering = _ordering_in(context)
        followers = ordering.wait_for(producers, stream)
        loans = _borrow_through_dlpack(frame, context, stream)
        function = self._function_for(module, frame, sizes)
        try:
            self._upload_bounds(module, frame, stream)
            handle = ctypes.c_void_p(stream)
            _call("cuLaunchKernel", function.handle, *sizes.numbers, handle, frame.pointers, None)
        finally:
            module.uploads.end_launch(stream)
        ordering.let_follow(followers, stream)
        if loans and not _is_in_capture(stream):
            context.when_done(stream, loans.clear)
        return function

    def _upload_bounds(self, module: _Module, frame: _Frame, stream: int) -> None:
        for bounds in frame.bounds_in_memory():
            # The compiler follows the bounds of a parameter, but not those among a record's bytes.
            may_be_kept = self._may_keep_bounds or bounds.is_of_part
            bounds.put_address(frame.data, module.uploads.address_of(bounds.data, stream, may_be_kept))


def _device_at(address: int) -> int | None:
    """None if the driver knows no memory there."""
    device = ctypes.c_int()
    attribute = _CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
    status = _driver().cuPointerGetAttribute(ctypes.byref(device), attribute, ctypes.c_uint64(address))
    if status == _CUDA_ERROR_INVALID_VALUE:
        return None
    if status != 0:
        raise _error_of(_driver(), "cuPointerGetAttribute", status)
    return device.value


def _context_for(arrays: Sequence[_GivenArray]) -> tuple[_Context, list[str]]:
    """With the names of the arrays at whose addresses the driver knows no memory."""
    devices = set()
    unmapped = []
    for offer, name, _ in arrays:
        device = None  # Any GPU may take the array.
        if offer.interface is None:
            device_type, number = offer.lender.__dlpack_device__()
            device = int(number) if device_type == _DL_CUDA else None
        elif address := offer.interface["data"][0]:
            device = _device_at(address)
            if device is None:
                unmapped.append(name)
                device = offer.device
        if device is not None:
            devices.add(device)
    if len(devices) > 1:
        raise ValueError("the arrays are on different GPUs")
    return _primary_context(devices.pop()) if devices else _current_context(), unmapped


def _producers_of(arrays: Sequence[_GivenArray]) -> list[int]:
    """The streams that have the arrays' pending work, each once, in the order of the arrays."""
    streams = []
    for offer, _, _ in arrays:
        if offer.stream is not None:
            streams.append(_DEFAULT_STREAM if offer.stream == _LEGACY_STREAM else offer.stream)
        elif offer.interface is None:
            # DLPack names no stream. But if the array wraps one of a library that is capturing, lending it
            # draws the launch into that capture, which then has to wait for the kernel.
            _, device = offer.lender.__dlpack_device__()
            streams += [each for each in _current_streams_on(int(device)) if _is_in_capture(each)]
    return list(dict.fromkeys(streams))


def _check_what_dlpack_describes(frame: _Frame) -> None:
    """For a launch that has no stream."""
    for offer, name, put_described in frame.arrays:
        if offer.interface is None:
            put_described(_exported(offer.lender, name).interface, frame)


def _borrow_through_dlpack(frame: _Frame, context: _Context, stream: int) -> list[object]:
    """Has each lender order the stream, and describe its array. Returns what must outlive the kernel."""
    loans = []
    ordering = _ordering_in(context)
    for (interface, _, lender, _), name, put_described in frame.arrays:
        if lender is None:
            continue
        ordered_stream = ordering.stream_for_dlpack(stream)
        if interface is None:
            exported = _exported(lender, name, ordered_stream)
            put_described(exported.interface, frame)
            loans.append(exported.owner)
        else:
            try:
                _exported(lender, name, ordered_stream)
            except TypeError:  # DLPack cannot describe all that the interface can, such as records.
                ordered_stream = _DEFAULT_STREAM
            # Not the capsule: JAX would refuse to donate the array until this module has seen the kernel end.
            loans.append(lender)
        ordering.wait_for([ordered_stream], stream)
    return loans
