"""Arrays of exactly the size that a call needs, and calls that check their wrappers against them.

A wrapper must take each array as it is, and an input also if it is read-only. It must refuse one that is an element
shorter, or has other elements, a read-only output, and a host's array on the GPU. Afterwards, the inputs and the
guards around each array must be unchanged. Guards are NaN or -1, so reading one spoils a result.
"""

import copy
import functools
import inspect
import re
import sys

import numpy
from cuda_ctypes import cusolver_api, cusparse_api, runtime_api

HAS_GPU = "stand-in" not in sys.argv
if HAS_GPU:
    import cupy

    cupy.cuda.set_allocator(None)  # So that each array is an allocation of its own.

GUARD = 0 if "sanitizer" in sys.argv else 1 << 14  # In bytes.
UNSET = 0xFF
# Of a workspace. They are NaN too, but differ from the guards, to which a library may copy them.
UNSET_PAIR_OF_BYTES = [0xFF, 0x7F]
PADDING = 3  # Between the columns of a matrix, in elements.

DATA_TYPES = {
    "float32": runtime_api.DataType.R_32_F,
    "float64": runtime_api.DataType.R_64_F,
    "complex64": runtime_api.DataType.C_32_F,
    "complex128": runtime_api.DataType.C_64_F,
}


class Precision:
    """What the letter S, D, C or Z in a function's name stands for."""

    def __init__(self, letter):
        self.letter = letter
        self.type = numpy.dtype({"S": "f4", "D": "f8", "C": "c8", "Z": "c16"}[letter])
        self.real = numpy.finfo(self.type).dtype
        self.is_complex = letter in "CZ"
        self.data_type = DATA_TYPES[self.type.name]
        self._generator = numpy.random.default_rng(1)

    def name(self, real, complex=None):
        return self.letter + (complex if complex and self.is_complex else real)

    def scalar(self, number):
        return (number, 0) if self.is_complex else number

    def random(self, *shape):
        values = self._generator.uniform(0.1, 1, shape) * self._generator.choice([-1, 1], shape)
        if self.is_complex:
            values = values + 1j * self._generator.uniform(-1, 1, shape)
        return values.astype(self.type)

    def positive_definite(self, n):
        values = self.random(n, n)
        return ((values + values.conj().T) / n + 4 * numpy.eye(n)).astype(self.type)

    def sparse(self, m, n):
        """Its diagonal dominates, and the positions of a square one's entries are symmetric."""
        rows, columns = numpy.indices((m, n))
        is_entry = numpy.isin(abs(rows - columns), [1, 4])
        return (self.random(m, n) * is_entry + 9 * numpy.eye(m, n)).astype(self.type)


def unset(shape, dtype):
    values = numpy.empty(shape, dtype)
    values.reshape(-1).view("u1")[:] = UNSET
    return values


class Array:
    """A vector, a matrix that is stored by padded columns, or a batch of those that follow each other."""

    def __init__(self, values, is_written, on_host=False, is_sized=True, padding=PADDING, pads_last=False):
        values = numpy.asarray(values)
        self.dtype = values.dtype
        self.is_written = is_written
        self.on_host = on_host
        self.is_sized = is_sized  # Whether the wrapper can know its size.
        self._places = numpy.arange(values.size)
        if values.ndim > 1:
            *_, height, width = values.shape
            self.leading = height + padding
            self.stride = self.leading * width
            *in_batch, rows, columns = numpy.indices(values.shape)
            self._places = sum(in_batch) * self.stride + columns * self.leading + rows
        self.count = int(self._places.max(initial=-1)) + 1 + (padding if pads_last else 0)

        block = unset(2 * GUARD + self.count * self.dtype.itemsize, "u1")
        self._inside(block)[self._places] = values
        self._block = cupy.asarray(block) if HAS_GPU and not on_host else block
        is_on_gpu = not isinstance(self._block, numpy.ndarray)
        self.address = (self._block.data.ptr if is_on_gpu else block.ctypes.data) + GUARD

    def _inside(self, block):
        return block[GUARD : len(block) - GUARD].view(self.dtype)

    def with_guards(self):
        return self._block.copy() if isinstance(self._block, numpy.ndarray) else self._block.get()

    def get(self):
        return self._inside(self.with_guards())[self._places]

    def changed(self, **attributes):
        other = copy.copy(self)
        vars(other).update(attributes)
        return other

    def as_input(self):
        return self.changed(is_written=False)

    def as_argument(self):
        interface = {
            "version": 3,
            "shape": (self.count,),
            "typestr": self.dtype.str,
            "data": (self.address, not self.is_written),
        }
        return OnHost(interface, self) if self.on_host else OnDevice(interface, self)


class OnHost:
    def __init__(self, interface, owner):
        self.__array_interface__ = interface
        self._owner = owner


class OnDevice:
    def __init__(self, interface, owner):
        self.__cuda_array_interface__ = interface
        self._owner = owner

    def __dlpack_device__(self):
        return (2, 0)


def given(values, **options):
    return Array(values, is_written=False, **options)


def in_out(values, **options):
    return Array(values, is_written=True, **options)


def room(dtype, *shape, **options):
    return Array(unset(shape, dtype), is_written=True, **options)


def indices(values, **options):
    return given(numpy.asarray(values, "i4"), **options)


def csr_of(matrix):
    """The values, the row pointers and the column indices."""
    rows, columns = numpy.nonzero(matrix)
    pointers = numpy.searchsorted(rows, numpy.arange(len(matrix) + 1))
    return matrix[rows, columns], pointers.astype("i4"), columns.astype("i4")


def given_csr(matrix, **options):
    return [given(part, **options) for part in csr_of(matrix)]


def expect(actual, wanted):
    if HAS_GPU:
        actual = actual.get() if isinstance(actual, Array) else actual
        numpy.testing.assert_allclose(actual, wanted, rtol=2e-3, atol=2e-3, equal_nan=False)


# Calls


def _plain(name):
    return name.replace("_", "").lower()


_FUNCTIONS = {
    _plain(name): function
    for module in (cusolver_api, cusparse_api)
    for name, function in vars(module).items()
    if inspect.isfunction(function)
}
_DENSE_SOLVER = re.compile("Dn[SDCZXI]")
_SPARSE_SOLVER = re.compile("Sp[SDCZX]csr")
_WORKSPACES = ("work", "workspace", "d_work", "d_workspace", "buffer_on_device", "buffer_on_host")
_SIZES_OF_WORKSPACES = ("lwork", "lwork_bytes", "workspace_in_bytes_on_device", "workspace_in_bytes_on_host")


@functools.cache
def made_by(function):
    return function()


def handle_for(name):
    if _DENSE_SOLVER.match(name):
        return made_by(cusolver_api.dn_create)
    return made_by(cusolver_api.sp_create if _SPARSE_SOLVER.match(name) else cusparse_api.create)


def call(name, *values, **named):
    """`name` is C's without the library's. The values leave out what `_arguments` and `_add_workspaces` supply."""
    function = _FUNCTIONS[_plain(name)]
    arguments = _arguments(name, function, list(values), named)
    is_dense = _DENSE_SOLVER.match(name)
    if is_dense and _plain(f"{name}_bufferSize") in _FUNCTIONS:
        _add_workspaces(name, function, arguments)
    arrays = {parameter: value for parameter, value in arguments.items() if isinstance(value, Array)}
    if "bufferSize" not in name:
        _check_refusals(name, function, arguments, arrays)

    before = {parameter: array.with_guards() for parameter, array in arrays.items()}
    result = _passing(function, arguments)
    if HAS_GPU:
        cupy.cuda.runtime.deviceSynchronize()
    for parameter, array in arrays.items():
        check_untouched(f"{parameter} of {name}", array, before[parameter])
        if is_dense and "info" in parameter:
            expect(array, 0)
    return result


def check_untouched(subject, array, before):
    changed = numpy.flatnonzero(array.with_guards() != before) - GUARD
    size = array.count * array.dtype.itemsize
    if array.is_written:
        changed = changed[(changed < 0) | (changed >= size)]
    assert not changed.size, f"{subject} has {size} bytes, and {changed[0]} to {changed[-1]} were written"


def _passing(function, arguments):
    def passed(value):
        return value.as_argument() if isinstance(value, Array) else value

    return function(**{parameter: passed(value) for parameter, value in arguments.items()})


def _arguments(name, function, values, named):
    """Supplies handles, `info`, and each array's type and leading dimension."""
    arguments = {}
    is_dense = _DENSE_SOLVER.match(name)
    arrays = [value for value in values if isinstance(value, Array)]
    latest = None
    for parameter in inspect.signature(function).parameters:
        if parameter in named:
            value = named[parameter]
        elif parameter == "handle":
            value = handle_for(name)
        elif parameter.startswith("descr"):
            value = made_by(cusparse_api.create_mat_descr)
        elif parameter.startswith("ld"):
            value = latest.leading
        elif not is_dense:
            value = values.pop(0)
        elif parameter in _WORKSPACES + _SIZES_OF_WORKSPACES:
            continue
        elif parameter == "params":
            value = made_by(cusolver_api.dn_create_params)
        elif parameter in ("info", "dev_info", "d_info"):
            value = room("i4", 1)
        elif parameter.startswith("data_type"):
            value = DATA_TYPES[values[0].dtype.name]
        elif parameter == "compute_type":
            value = DATA_TYPES[arrays[0].dtype.name]
        else:
            value = values.pop(0)
        arguments[parameter] = value
        latest = value if isinstance(value, Array) else latest
    assert not values, f"{name} takes fewer values"
    return arguments


def _add_workspaces(name, function, arguments):
    """Of the dense API. The query gets every array as read-only."""
    query = _FUNCTIONS[_plain(f"{name}_bufferSize")]
    known = {"params": arguments.get("gesv_irs_params") or arguments.get("gels_irs_params")} | arguments
    asked = {parameter: known.get(parameter) for parameter in inspect.signature(query).parameters}
    asked = {key: value.as_input() if isinstance(value, Array) else value for key, value in asked.items()}
    answer = _passing(query, asked)

    parameters = list(inspect.signature(function).parameters)
    sizes = answer if isinstance(answer, tuple) else [answer]
    if name.endswith("vdx"):  # These give `meig` first.
        sizes = sizes[1:]
    first_array = next(value for value in arguments.values() if isinstance(value, Array))
    for workspace, size in zip([each for each in parameters if each in _WORKSPACES], sizes, strict=True):
        following = parameters[parameters.index(workspace) + 1]
        if following in _SIZES_OF_WORKSPACES:
            arguments[following] = size
        unit = 1 if "bytes" in following else first_array.dtype.itemsize
        scratch = numpy.resize(numpy.array(UNSET_PAIR_OF_BYTES, "u1"), size * unit)
        arguments[workspace] = in_out(scratch, on_host=workspace == "buffer_on_host")


def _check_refusals(name, function, arguments, arrays):
    for parameter, array in arrays.items():
        for wrong, message in _wrong_forms_of(array):
            try:
                _passing(function, arguments | {parameter: wrong})
                refusal = "nothing"
            except (TypeError, ValueError) as error:
                refusal = str(error)
            assert refusal.startswith(f"{parameter} {message}"), f"{name}, {parameter} {message}: {refusal}"


def _wrong_forms_of(array):
    """Each with the start of its refusal."""
    if array.is_sized and array.count:
        yield array.changed(count=array.count - 1), "holds"
    if array.is_written:
        yield array.as_input(), "is written to"
    if array.on_host:
        yield array.changed(on_host=False), "is used by the host"
    if array.dtype.itemsize > 1:
        other = numpy.dtype("f8" if array.dtype.kind == "i" else "i8")
        yield array.changed(dtype=other), "has elements of"
