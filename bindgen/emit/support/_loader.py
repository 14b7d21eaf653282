"""Finds the library, and each symbol on its first use.

So a module imports quickly and without its library, and a symbol that an older library lacks fails only
those who call it. Modules that only some runs need are imported where they are used, for the same reason.
"""

from __future__ import annotations

import ctypes
import functools
import os
import sys

from ._records import Complex, Int128

TYPE_CHECKING = False  # Importing typing would cost more than the rest of this module.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    # Gives a function's result type and its parameter types.
    _Prototype = Callable[[], tuple[Any, list[Any]]]

_FunctionPointer: Any = ctypes.CFUNCTYPE(None).__base__  # ctypes has no public name for it.
_NARROWER_THAN_INT = (ctypes.c_bool, ctypes.c_byte, ctypes.c_ubyte, ctypes.c_short, ctypes.c_ushort)
_DEFAULT_SEARCH = ("",)
_INDEX_OF_RESULT = -1  # Among the indexes of the parameters that a shim takes by address.


class LibraryError(Exception):
    """The library cannot be loaded, or is of another major version than the bindings."""


class MissingSymbolError(LibraryError, AttributeError):
    """The library lacks a symbol that the header declares."""


def _warn_deprecated(name: str, own_frames: int) -> None:
    """Warns at the user's line. `own_frames` is how many calls lie between that and this one."""
    import warnings

    warnings.warn(f"{name} is deprecated", DeprecationWarning, stacklevel=own_frames + 2)


# Arguments and results that ctypes cannot pass as they are


class _NullableCallback:
    """A parameter's type for a function pointer, for which ctypes would refuse None."""

    def __init__(self, prototype: Any) -> None:
        self.prototype = prototype

    def from_param(self, value: Any) -> Any:
        value = getattr(value, "_as_parameter_", value)
        if value is None or isinstance(value, self.prototype):
            return value
        if isinstance(value, _FunctionPointer):
            # A library's own function is of another class, whatever its signature.
            parameter_count = len(value.argtypes or ())
            if parameter_count == len(self.prototype._argtypes_):
                return value
        raise TypeError(f"expected an instance of the callback type or None, not {type(value).__name__}")


@functools.cache
def _carrier(words: str) -> Any:
    """A struct that travels in the same registers as a record which libffi cannot describe.

    Such a record has a `_c_words_` with a letter for each eight bytes: f for floats, and i for all else.
    """
    fields = []
    for index, word in enumerate(words):
        fields.append((f"word{index}", ctypes.c_double if word == "f" else ctypes.c_uint64))
    return type("Carrier", (ctypes.Structure,), {"_fields_": fields})


class _Carried:
    """A parameter's type for a record that travels in a carrier."""

    def __init__(self, record: Any) -> None:
        self.prototype = record

    def from_param(self, value: Any) -> Any:
        return _copied(_instance(value, self.prototype), _carrier(self.prototype._c_words_))


def _copied(value: Any, ctype: Any) -> Any:
    """A new object of that type, with as many of the value's bytes as it has room for."""
    copy = ctype()
    size = min(ctypes.sizeof(value), ctypes.sizeof(ctype))
    ctypes.memmove(ctypes.byref(copy), ctypes.byref(value), size)
    return copy


def _instance(value: Any, ctype: Any) -> Any:
    """The value as an object of that type. Numbers and vectors can be given as plain Python values."""
    if isinstance(value, ctype):
        return value
    if issubclass(ctype, Complex):
        return ctype.from_param(value)
    if issubclass(ctype, Int128):
        return ctype(value)
    if issubclass(ctype, ctypes.Array) and isinstance(value, (tuple, list)):
        return ctype(*value)
    raise TypeError(f"expected {ctype.__name__}, not {type(value).__name__}")


def _adapted(ctype: Any) -> Any:
    """What stands for a parameter's type in `argtypes`."""
    if issubclass(ctype, _FunctionPointer):
        return _NullableCallback(ctype)
    if hasattr(ctype, "_c_words_"):
        return _Carried(ctype)
    return ctype


def _promoted(value: Any) -> Any:
    """C's default promotions. ctypes would refuse a float, and cut an int to 32 bits."""
    if isinstance(value, int):
        return ctypes.c_int64(value)
    if isinstance(value, float):
        return ctypes.c_double(value)
    if isinstance(value, ctypes.c_float):
        return ctypes.c_double(value.value)
    if isinstance(value, _NARROWER_THAN_INT):
        return ctypes.c_int(value.value)
    if isinstance(value, str):
        raise TypeError("pass bytes to a variadic function, not str")
    return value


def _with_promotions(call: Callable[..., Any], fixed_count: int) -> Callable[..., Any]:
    def call_variadic(*arguments: Any) -> Any:
        return call(*arguments[:fixed_count], *map(_promoted, arguments[fixed_count:]))

    return call_variadic


def _wrong_count(function: Function, arguments: Sequence[Any]) -> TypeError:
    return TypeError(f"{function.__name__} takes {len(function.argtypes)} arguments, not {len(arguments)}")


def _record_builder(function: Function, argument_of_each_field: Sequence[int]) -> Callable[..., Any]:
    """Does the work of an inline function that only fills a record, such as `make_float2`."""
    record, argtypes = function.prototype()

    def build(*arguments: Any) -> Any:
        if len(arguments) != len(argtypes):
            raise _wrong_count(function, arguments)
        return record(*[arguments[index] for index in argument_of_each_field])

    return build


class Function(functools.partial):  # type: ignore[type-arg]
    """A C function. As a partial, it forwards to the resolved symbol with no Python code in between."""

    __name__: str
    symbol: str
    library: Library
    prototype: _Prototype
    options: dict[str, Any]

    @property
    def restype(self) -> Any:
        """The ctypes class of the result, or None for void."""
        return self.prototype()[0]

    @property
    def argtypes(self) -> list[Any]:
        """The ctypes classes of the parameters."""
        return self.prototype()[1]

    @property
    def _as_parameter_(self) -> Any:
        """What ctypes passes when this function is itself an argument."""
        restype, argtypes = self.prototype()
        return self.library.symbol(self.symbol, restype, argtypes)

    def __repr__(self) -> str:
        return f"<C function {self.__name__}>"


# Where a library can be


def _search_roots(start: str) -> Sequence[str]:
    """The folders for which the first part of a search pattern stands."""
    if start.startswith("$"):
        return [os.environ.get(start.removeprefix("$"), "")]
    if start == "{site}":
        return sys.path
    if start == "{prefix}":
        return [sys.prefix, "/usr/local", "/opt"]
    if start == "~":
        return [os.path.expanduser("~")]
    return []


def _matches(pattern: str, file: str) -> Iterator[str]:
    """The file in each folder that fits a pattern such as `{prefix}/cuda*/lib64`."""
    import glob

    start, _, rest = pattern.partition("/")
    for root in _search_roots(start):
        if root:
            paths = glob.glob(os.path.join(glob.escape(root), rest, file))
            yield from sorted(paths, reverse=True)  # Newer versions tend to come later in the alphabet.


def _installed_names(file: str) -> Iterator[str]:
    """What the system may call a library that is not where it was, or that has only versioned files."""
    if "/" in file:
        yield os.path.basename(file)
        return
    from ctypes.util import find_library

    stem, _, _ = file.removeprefix("lib").partition(".so")
    if name := find_library(stem):
        yield name


def _major_in_file_name(library: ctypes.CDLL) -> int | None:
    """The 13 of `libcudart.so.13.0.96`."""
    file = os.path.basename(os.path.realpath(library._name or ""))
    _, _, version = file.partition(".so.")
    major, _, _ = version.partition(".")
    return int(major) if major.isdigit() else None


class Library:
    """The shared library behind one generated module, which makes that module's functions and variables."""

    def __init__(
        self,
        namespace: dict[str, Any],
        files: Sequence[str],
        search: Sequence[str] = _DEFAULT_SEARCH,
        hint: str = "",
        version: tuple[str, int, int] | None = None,
        shim_dirs: Sequence[str] = (),
    ) -> None:
        """Loads nothing yet.

        namespace: The module's globals.
        files: The library's possible names. One with a slash is a path from the module's folder.
        search: Patterns for the folders to try. An empty one stands for the system's own search.
        hint: What to tell a user whose library is not found.
        version: The function that tells the version, the divisor that gives its major part, and the one due.
        shim_dirs: The include folders for compiling the shim, from the module's folder.
        """
        self._namespace = namespace
        self._files = files
        self._search = search
        self._hint = hint
        self._version = version
        self._shim_dirs = shim_dirs
        self._folder = os.path.dirname(os.path.abspath(namespace["__file__"]))
        self._environment_variable = namespace["__name__"].upper().replace(".", "_") + "_LIBRARY"
        self._lazy_attributes: dict[str, Callable[[], Any]] = {}
        self.variable_symbols: dict[str, tuple[str, Any]] = {}  # The symbol and the type of each variable.
        namespace["__getattr__"] = self._look_up

    # Loading

    @functools.cached_property
    def handle(self) -> ctypes.CDLL:
        """The loaded library. The first use loads it, or raises LibraryError."""
        problems = []
        for candidate in self._candidates():
            try:
                loaded = ctypes.CDLL(candidate)
            except OSError as error:
                problems.append(str(error))
            else:
                self._check_version(loaded)
                return loaded
        problem = problems[0] if problems else "not found"
        cure = f"To name the file, set {self._environment_variable}."
        if self._hint:
            cure = f"{self._hint} {cure}"
        raise LibraryError(f"cannot load {' or '.join(self._files)}: {problem}. {cure}")

    def _candidates(self) -> Iterator[str | None]:
        if chosen := os.environ.get(self._environment_variable):
            yield chosen
            return
        if not self._files:
            yield None  # Whatever the process has loaded.
        for pattern in self._search:
            for file in self._files:
                if pattern:
                    yield from _matches(pattern, file)
                elif "/" in file:
                    yield os.path.normpath(os.path.join(self._folder, file))
                else:
                    yield file
        if self._search == _DEFAULT_SEARCH:
            for file in self._files:
                yield from _installed_names(file)

    def _check_version(self, loaded: ctypes.CDLL) -> None:
        if not self._version:
            return
        symbol, per_major, major = self._version
        if not hasattr(loaded, symbol):
            return
        version = ctypes.c_int()
        failed = loaded[symbol](ctypes.byref(version))
        # Some versions will not say without a driver, but their file name does.
        found = _major_in_file_name(loaded) if failed else version.value // per_major
        if found is not None and found != major:
            raise LibraryError(
                f"these bindings are for major version {major}, but {loaded._name} is version {found}, whose "
                "records have other layouts. Install the matching library, or generate bindings for this one."
            )

    @functools.cached_property
    def _shim(self) -> ctypes.CDLL:
        # Only packages with a shim have this module, so a type checker must not see the import.
        builder = __import__("_shim_builder", globals(), level=1)

        if self._files or os.environ.get(self._environment_variable):
            ctypes.CDLL(self.handle._name, ctypes.RTLD_GLOBAL)  # Inline functions may call the library.
        shim: ctypes.CDLL = builder.load(self._folder, self._shim_dirs)
        return shim

    def _missing(self, symbol: str) -> MissingSymbolError:
        where = self.handle._name or f"this process (to name a library, set {self._environment_variable})"
        return MissingSymbolError(f"{symbol} is not in {where}, which may be older than the header.")

    # Functions

    def symbol(self, symbol: str, restype: Any, argtypes: Sequence[Any]) -> Any:
        """A plain ctypes function with these types. Raises MissingSymbolError if the library lacks it."""
        handle = self.handle
        try:
            call = handle[symbol]
        except AttributeError:
            raise self._missing(symbol) from None
        call.restype = restype
        call.argtypes = argtypes
        return call

    def function(
        self,
        name: str,
        prototype: _Prototype,
        symbol: str | None = None,
        deprecated: bool = False,
        **options: Any,
    ) -> Any:
        """A Function, which looks for its symbol at its first call. The options are those of `_resolve`."""
        # A deprecated function is never bound, so that each call warns.
        deprecated_target: Callable[..., Any] | None = None

        def first_call(*arguments: object) -> Any:
            return self._bind(c_function)(*arguments)

        def warning_call(*arguments: object) -> Any:
            nonlocal deprecated_target
            _warn_deprecated(name, own_frames=1)
            if deprecated_target is None:
                deprecated_target = self._resolve(c_function, **c_function.options)
            return deprecated_target(*arguments)

        c_function = Function(warning_call if deprecated else first_call)
        c_function.__name__ = name
        c_function.symbol = symbol or name
        c_function.prototype = prototype
        c_function.library = self
        c_function.options = options
        return c_function

    def _bind(self, function: Any) -> Callable[..., Any]:
        """Resolves the function, and takes its later calls off the way through here."""
        target = self._resolve(function, **function.options)
        # Only unpickling can change what a partial calls: its callable, arguments, keywords and attributes.
        function.__setstate__((target, (), None, function.__dict__))
        # Whoever calls it through the module can do without the partial too.
        name = function.__name__
        if isinstance(target, _FunctionPointer) and self._namespace.get(name) is function:
            self._namespace[name] = target
        return target

    def _resolve(
        self,
        function: Function,
        builds: Sequence[int] | None = None,
        shim: tuple[str, Sequence[int], bool] | None = None,
        variadic: bool = False,
    ) -> Callable[..., Any]:
        """What a call of the function comes down to.

        builds: The function only fills a record, whose fields get the arguments with these indexes.
        shim: It is called through the shim. These are the arguments of `_through_shim`.
        variadic: It takes further arguments.
        """
        if builds is not None:
            return _record_builder(function, builds)
        if shim:
            shim_symbol, by_address, has_symbol = shim
            return self._through_shim(function, shim_symbol, by_address, has_symbol)

        restype, argtypes = function.prototype()
        adapted = [_adapted(ctype) for ctype in argtypes]
        if hasattr(restype, "_c_words_"):
            call = self.symbol(function.symbol, _carrier(restype._c_words_), adapted)
            call.errcheck = lambda carrier, _function, _arguments: _copied(carrier, restype)
        else:
            call = self.symbol(function.symbol, restype, adapted)
        if variadic:
            return _with_promotions(call, fixed_count=len(argtypes))
        target: Callable[..., Any] = call
        return target

    def _through_shim(
        self, function: Function, shim_symbol: str, by_address: Sequence[int], has_symbol: bool
    ) -> Callable[..., Any]:
        """The shim's function takes up to two addresses before the arguments.

        The first is that of the library's function, if it has a symbol. The second is that of the result, if
        that is among the values that go by address.
        """
        restype, argtypes = function.prototype()
        returns_by_address = _INDEX_OF_RESULT in by_address

        leading = []
        shim_argtypes = []
        if has_symbol:
            leading.append(self.symbol(function.symbol, restype=None, argtypes=[]))
            shim_argtypes.append(ctypes.c_void_p)
        if returns_by_address:
            shim_argtypes.append(ctypes.c_void_p)
        for index, ctype in enumerate(argtypes):
            shim_argtypes.append(ctypes.c_void_p if index in by_address else _adapted(ctype))
        call = self._shim[shim_symbol]
        call.restype = None if returns_by_address else restype
        call.argtypes = shim_argtypes

        def forward(*arguments: Any) -> Any:
            if len(arguments) != len(argtypes):
                raise _wrong_count(function, arguments)
            values = list(arguments)
            for index in by_address:
                if index != _INDEX_OF_RESULT:
                    values[index] = ctypes.byref(_instance(values[index], argtypes[index]))
            if not returns_by_address:
                return call(*leading, *values)
            result = restype()
            call(*leading, ctypes.byref(result), *values)
            return result.value if isinstance(result, Int128) else result

        return forward

    # Attributes that the module works out at each use

    def variable(
        self, name: str, symbol: str, ctype: Any, open_array: bool = False, deprecated: bool = False
    ) -> None:
        """Gives the module a C variable. An `open_array` has no length, and `ctype` points to its element."""

        def find() -> Any:
            if deprecated:
                _warn_deprecated(name, own_frames=2)
            handle = self.handle
            try:
                if open_array:
                    empty_array = ctype._type_ * 0
                    return ctypes.cast(empty_array.in_dll(handle, symbol), ctype)
                return ctype.in_dll(handle, symbol)
            except ValueError:
                raise self._missing(symbol) from None

        self._lazy_attributes[name] = find
        self.variable_symbols[name] = (symbol, ctype)

    def deprecate(self, name: str, value: Any) -> None:
        """Gives the module a type or a constant whose use warns."""

        def warn() -> Any:
            _warn_deprecated(name, own_frames=2)
            return value

        self._lazy_attributes[name] = warn

    def _look_up(self, name: str) -> Any:
        """The module's `__getattr__`, which Python calls for a name that the module does not define."""
        if name not in self._lazy_attributes:
            raise AttributeError(f"module {self._namespace['__name__']!r} has no attribute {name!r}")
        return self._lazy_attributes[name]()
