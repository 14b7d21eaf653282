"""Everything that generated modules take from the support code."""

from ._binary import Count as Count
from ._binary import binary_callback as binary_callback
from ._binary import binary_pointer as binary_pointer
from ._binary import bytes_at as bytes_at
from ._char_fields import binary_fields as binary_fields
from ._char_fields import char_array as char_array
from ._char_fields import text_fields as text_fields
from ._constants import WideString as WideString
from ._constants import copies as copies
from ._constants import forward as forward
from ._constants import long_double as long_double
from ._constants import pointer_constant as pointer_constant
from ._constants import wide_string as wide_string
from ._element_pointers import field_of_elements as field_of_elements
from ._element_pointers import pointer_to_elements as pointer_to_elements
from ._finding import LibraryError as LibraryError
from ._finding import MissingSymbolError as MissingSymbolError
from ._function_pointers import field_of_functions as field_of_functions
from ._function_pointers import function_address as function_address
from ._function_pointers import function_pointer as function_pointer
from ._function_pointers import returned_function as returned_function
from ._handles import Opaque as Opaque
from ._handles import finish as finish
from ._loader import Library as Library
from ._lookalikes import address_type as address_type
from ._pointer_fields import set_field as set_field
from ._records import At as At
from ._records import Bits as Bits
from ._records import Through as Through
from ._records import Trailing as Trailing
from ._records import aligned_array as aligned_array
from ._records import alignment as alignment
from ._records import exact as exact
from ._records import lay_out as lay_out
from ._records import realigned as realigned
from ._wide_numbers import ComplexDouble as ComplexDouble
from ._wide_numbers import ComplexFloat as ComplexFloat
from ._wide_numbers import ComplexLongDouble as ComplexLongDouble
from ._wide_numbers import Int128 as Int128
from ._wide_numbers import UInt128 as UInt128

# The rest is only for the stubs. Importing typing at run time would slow the import of every module.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import array
    import ctypes
    import mmap
    from _ctypes import CFuncPtr
    from collections.abc import Callable
    from fractions import Fraction as Fraction
    from typing import Any, Generic, Protocol, TypeAlias, TypeVar

    _Target = TypeVar("_Target", bound=ctypes._CData)
    _Value = TypeVar("_Value")

    class Callback(CFuncPtr):
        """The type of a C function pointer. It is made from a Python callable, or from an address."""

        def __init__(self, function: Callable[..., Any] | int = 0, /) -> None: ...

    class FunctionAddress(ctypes.c_void_p):
        """The type of a function pointer that Python cannot call. It is made like a Callback."""

        def __init__(self, function: Callable[..., Any] | int | None = None, /) -> None: ...

    class _HostArray(Protocol):
        @property
        def __array_interface__(self) -> Any: ...

    class VoidPointerConstant(ctypes.c_void_p):
        """It can be compared with a `void *` result, which is an int or None."""

        def __eq__(self, other: object) -> bool:
            raise NotImplementedError

        def __hash__(self) -> int:
            raise NotImplementedError

    class Member(Generic[_Value]):
        """A field that ctypes lets several kinds of value be assigned to."""

        def __get__(self, record: object, owner: object = None) -> _Value:
            raise NotImplementedError

        def __set__(self, record: object, value: object) -> None: ...

    # What a parameter of each kind of pointer takes.
    PointerTo: TypeAlias = (
        ctypes._Pointer[_Target] | ctypes.Array[_Target] | _Target | ctypes._CArgObject | None
    )
    Text: TypeAlias = bytes | ctypes.c_char_p | PointerTo[ctypes.c_char]
    Elements: TypeAlias = (
        bytearray
        | memoryview
        | array.array[Any]
        | mmap.mmap
        | _HostArray
        | ctypes.Array[Any]
        | ctypes._Pointer[Any]
    )
    ConstantElements: TypeAlias = Elements | bytes | ctypes.c_char_p
    FunctionPointer: TypeAlias = CFuncPtr | Callable[..., Any] | None
    VoidPointer: TypeAlias = (
        int
        | bytes
        | ctypes.c_void_p
        | ctypes.c_char_p
        | ctypes._Pointer[Any]
        | ctypes.Array[Any]
        | ctypes._CArgObject
        | CFuncPtr
        | None
    )
