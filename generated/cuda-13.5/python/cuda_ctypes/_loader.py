"""Finds the library, and each symbol on its first use."""

from __future__ import annotations

import ctypes
import functools
import os
import sys

from ._records import Complex, Int128

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

_RecordType: Any = type(ctypes.Structure)
_FunctionPointer: Any = ctypes.CFUNCTYPE(None).__base__


class LibraryError(Exception):
    """The library cannot be loaded, or is of another major version than the bindings."""


class MissingSymbolError(LibraryError, AttributeError):
    """The library lacks a symbol that the header declares."""


class _NullableCallback:
    """ctypes would refuse None for a function pointer."""

    def __init__(self, prototype: Any) -> None:
        self.prototype = prototype

    def from_param(self, value: Any) -> Any:
        value = getattr(value, "_as_parameter_", value)
        if value is None or isinstance(value, self.prototype):
            return value
        if isinstance(value, _FunctionPointer) and len(value.argtypes or ()) == len(
            self.prototype._argtypes_
        ):
            return value
        raise TypeError(f"expected an instance of the callback type or None, not {type(value).__name__}")


@functools.cache
def _carrier(words: str) -> Any:
    """A struct that travels in the same registers as a record which libffi cannot describe."""
    fields = [
        (f"word{n}", ctypes.c_double if word == "f" else ctypes.c_uint64) for n, word in enumerate(words)
    ]
    return _RecordType("Carrier", (ctypes.Structure,), {"_fields_": fields})


def _copied(value: Any, into: Any) -> Any:
    made = into()
    ctypes.memmove(ctypes.byref(made), ctypes.byref(value), min(ctypes.sizeof(value), ctypes.sizeof(into)))
    return made


def _instance(value: Any, ctype: Any) -> Any:
    if isinstance(value, ctype):
        return value
    if issubclass(ctype, Complex):
        return ctype.from_param(value)
    if issubclass(ctype, Int128) or (issubclass(ctype, ctypes.Array) and isinstance(value, tuple | list)):
        return ctype(*value) if issubclass(ctype, ctypes.Array) else ctype(value)
    raise TypeError(f"expected {ctype.__name__}, not {type(value).__name__}")


class _Carried:
    def __init__(self, record: Any) -> None:
        self.prototype = record

    def from_param(self, value: Any) -> Any:
        return _copied(_instance(value, self.prototype), _carrier(self.prototype._c_words_))


def _adapted(ctype: Any) -> Any:
    if issubclass(ctype, _FunctionPointer):
        return _NullableCallback(ctype)
    return _Carried(ctype) if hasattr(ctype, "_c_words_") else ctype


def _promoted(value: Any) -> Any:
    """C's default promotions. ctypes would refuse a float, and cut an int to 32 bits."""
    if isinstance(value, float | ctypes.c_float):
        return ctypes.c_double(value if isinstance(value, float) else value.value)
    if isinstance(value, ctypes.c_bool | ctypes.c_byte | ctypes.c_ubyte | ctypes.c_short | ctypes.c_ushort):
        return ctypes.c_int(value.value)
    if isinstance(value, str):
        raise TypeError("pass bytes to a variadic function, not str")
    return ctypes.c_int64(value) if isinstance(value, int) else value


def _warn_deprecated(name: str, level: int) -> None:
    import warnings

    warnings.warn(f"{name} is deprecated", DeprecationWarning, stacklevel=level)


class Function(functools.partial):  # type: ignore[type-arg]
    """A C function. As a partial, it forwards to the resolved symbol with no Python code in between."""

    __name__: str
    symbol: str
    library: Library
    prototype: Callable[[], tuple[Any, list[Any]]]

    @property
    def restype(self) -> Any:
        return self.prototype()[0]

    @property
    def argtypes(self) -> list[Any]:
        return self.prototype()[1]

    @property
    def _as_parameter_(self) -> Any:
        return self.library.symbol(self.symbol, *self.prototype())

    def __repr__(self) -> str:
        return f"<C function {self.__name__}>"


class Library:
    def __init__(
        self,
        namespace: dict[str, Any],
        files: Sequence[str],
        search: Sequence[str] = ("",),
        hint: str = "",
        version: tuple[str, int, int] | None = None,
        shim_dirs: Sequence[str] = (),
    ) -> None:
        self._namespace, self._files, self._search = namespace, files, search
        self._hint, self._version, self._shim_dirs = hint, version, shim_dirs
        self._folder = os.path.dirname(os.path.abspath(namespace["__file__"]))
        self._variable = namespace["__name__"].upper().replace(".", "_") + "_LIBRARY"
        self._lazy: dict[str, Callable[[], Any]] = {}
        self.variable_symbols: dict[str, tuple[str, Any]] = {}
        namespace["__getattr__"] = self._look_up

    def _candidates(self) -> Iterator[str | None]:
        import glob

        if chosen := os.environ.get(self._variable):
            yield chosen
            return
        if not self._files:
            yield None  # Whatever the process has loaded.
        roots = {
            "{site}": sys.path,
            "{prefix}": [sys.prefix, "/usr/local", "/opt"],
            "~": [os.path.expanduser("~")],
        }
        for pattern in self._search:
            first, _, rest = pattern.partition("/")
            for file in self._files:
                if not pattern:
                    yield os.path.normpath(os.path.join(self._folder, file)) if "/" in file else file
                for root in [os.environ.get(first[1:])] if first.startswith("$") else roots.get(first, ()):
                    if root:
                        yield from sorted(
                            glob.glob(os.path.join(glob.escape(root), rest, file)), reverse=True
                        )
        for file in self._files if self._search == ("",) else ():
            import ctypes.util

            if "/" in file:
                yield os.path.basename(file)
            elif found := ctypes.util.find_library(file.removeprefix("lib").partition(".so")[0]):
                yield found

    @functools.cached_property
    def handle(self) -> ctypes.CDLL:
        problems = []
        for candidate in self._candidates():
            try:
                loaded = ctypes.CDLL(candidate)
            except OSError as error:
                problems.append(str(error))
            else:
                self._check_version(loaded)
                return loaded
        raise LibraryError(
            f"cannot load {' or '.join(self._files)}: {problems[0] if problems else 'not found'}. "
            f"{self._hint}{' ' * bool(self._hint)}To name the file, set {self._variable}."
        )

    def _check_version(self, loaded: ctypes.CDLL) -> None:
        if not self._version or not hasattr(loaded, self._version[0]):
            return
        symbol, per_major, major = self._version
        version = ctypes.c_int()
        failed = loaded[symbol](ctypes.byref(version))
        # Some versions will not say without a driver, but their file name does.
        named = os.path.basename(os.path.realpath(loaded._name or "")).partition(".so.")[2].partition(".")[0]
        found = int(named) if failed and named.isdigit() else major if failed else version.value // per_major
        if found != major:
            raise LibraryError(
                f"these bindings are for major version {major}, but {loaded._name} is version {found}, whose "
                "records have other layouts. Install the matching library, or generate bindings for this one."
            )

    def _missing(self, symbol: str) -> MissingSymbolError:
        where = self.handle._name or f"this process (to name a library, set {self._variable})"
        return MissingSymbolError(f"{symbol} is not in {where}, which may be older than the header.")

    def symbol(self, symbol: str, restype: Any, argtypes: Sequence[Any]) -> Any:
        handle = self.handle
        try:
            found = handle[symbol]
        except AttributeError:
            raise self._missing(symbol) from None
        found.restype, found.argtypes = restype, argtypes
        return found

    def function(
        self,
        name: str,
        prototype: Callable[[], tuple[Any, list[Any]]],
        symbol: str | None = None,
        deprecated: bool = False,
        **options: Any,
    ) -> Any:
        def first_call(*arguments: object) -> Any:
            target = self._resolve(made, **options)
            made.__setstate__((target, (), None, made.__dict__))
            if isinstance(target, _FunctionPointer) and self._namespace.get(name) is made:
                self._namespace[name] = target
            return target(*arguments)

        def warning_call(*arguments: object) -> Any:
            _warn_deprecated(name, 3)
            if not resolved:
                resolved.append(self._resolve(made, **options))
            return resolved[0](*arguments)

        resolved: list[Callable[..., Any]] = []
        made: Any = Function(warning_call if deprecated else first_call)
        made.__dict__.update(__name__=name, symbol=symbol or name, prototype=prototype, library=self)
        made.options = options
        return made

    def _resolve(
        self,
        function: Function,
        builds: Sequence[int] | None = None,
        shim: tuple[str, Sequence[int], bool] | None = None,
        variadic: bool = False,
    ) -> Callable[..., Any]:
        restype, argtypes = function.prototype()

        def counted(call: Callable[[Sequence[Any]], Any]) -> Callable[..., Any]:
            def checked(*arguments: Any) -> Any:
                if len(arguments) != len(argtypes):
                    raise TypeError(
                        f"{function.__name__} takes {len(argtypes)} arguments, not {len(arguments)}"
                    )
                return call(arguments)

            return checked

        if builds is not None:
            return counted(lambda arguments: restype(*(arguments[index] for index in builds)))
        if shim:
            return counted(self._through_shim(function, *shim))
        is_carried = hasattr(restype, "_c_words_")
        call = self.symbol(
            function.symbol,
            _carrier(restype._c_words_) if is_carried else restype,
            [*map(_adapted, argtypes)],
        )
        if is_carried:
            call.errcheck = lambda result, *_: _copied(result, restype)
        fixed = len(argtypes)
        return (lambda *values: call(*values[:fixed], *map(_promoted, values[fixed:]))) if variadic else call

    def _through_shim(
        self, function: Function, name: str, by_address: Sequence[int], has_symbol: bool
    ) -> Callable[[Sequence[Any]], Any]:
        restype, argtypes = function.prototype()
        leading = [self.symbol(function.symbol, None, [])] if has_symbol else []
        returns_by_address = -1 in by_address
        call = self._shim[name]
        call.restype = None if returns_by_address else restype
        call.argtypes = [ctypes.c_void_p] * (has_symbol + returns_by_address) + [
            ctypes.c_void_p if index in by_address else _adapted(ctype)
            for index, ctype in enumerate(argtypes)
        ]

        def forward(arguments: Sequence[Any]) -> Any:
            values = [
                ctypes.byref(_instance(value, argtypes[index])) if index in by_address else value
                for index, value in enumerate(arguments)
            ]
            if not returns_by_address:
                return call(*leading, *values)
            result = restype()
            call(*leading, ctypes.byref(result), *values)
            return result.value if isinstance(result, Int128) else result

        return forward

    @functools.cached_property
    def _shim(self) -> ctypes.CDLL:
        builder = __import__("_shim_builder", globals(), level=1)  # Only packages with a shim have it.

        if self._files or os.environ.get(self._variable):
            ctypes.CDLL(self.handle._name, ctypes.RTLD_GLOBAL)  # Inline functions may call the library.
        shim: ctypes.CDLL = builder.load(self._folder, self._shim_dirs)
        return shim

    def variable(
        self, name: str, symbol: str, ctype: Any, open_array: bool = False, deprecated: bool = False
    ) -> None:
        def find() -> Any:
            if deprecated:
                _warn_deprecated(name, 4)
            handle = self.handle
            try:
                return (
                    ctypes.cast((ctype._type_ * 0).in_dll(handle, symbol), ctype)
                    if open_array
                    else ctype.in_dll(handle, symbol)
                )
            except ValueError:
                raise self._missing(symbol) from None

        self._lazy[name] = find
        self.variable_symbols[name] = (symbol, ctype)

    def deprecate(self, name: str, value: Any) -> None:
        def warn() -> Any:
            _warn_deprecated(name, 4)
            return value

        self._lazy[name] = warn

    def _look_up(self, name: str) -> Any:
        if name not in self._lazy:
            raise AttributeError(f"module {self._namespace['__name__']!r} has no attribute {name!r}")
        return self._lazy[name]()
