"""What the plugin reports for a debugger. Each class is a JSON object whose "kind" is the class's name."""

from __future__ import annotations

from dataclasses import dataclass, is_dataclass
from typing import Any, Literal

from bindgen.kernels.report import Json, Place

TypeNumber = int  # Within the unit.

# ---- Expressions, which a debugger computes in words of 64 bits ----


@dataclass(frozen=True)
class Unknown:
    """What the plugin cannot follow."""


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class LocalAddress:
    depth: int  # How deep the subprogram that has it is nested.
    slot: int  # In that subprogram's table. See frames.h.


@dataclass(frozen=True)
class StaticAddress:
    symbol: str


@dataclass(frozen=True)
class RecordAddress:
    """That of the record whose component is sought."""


@dataclass(frozen=True)
class Load:
    address: Expression
    size: int


@dataclass(frozen=True)
class Narrowing:
    operand: Expression
    bits: int
    is_signed: bool


@dataclass(frozen=True)
class Operation:
    name: str
    operands: list[Expression]


@dataclass(frozen=True)
class Choice:
    condition: Expression
    when_true: Expression
    when_false: Expression


Expression = (
    Unknown | Number | LocalAddress | StaticAddress | RecordAddress | Load | Narrowing | Operation | Choice
)

# ---- Types ----


@dataclass(frozen=True)
class Type:
    name: str  # Perhaps empty.
    size: int | None  # In bytes. None if it varies.


@dataclass(frozen=True)
class Raw(Type):
    """Only its bytes can be shown."""


@dataclass(frozen=True)
class Scalar(Type):
    encoding: Literal["signed", "unsigned", "float", "complex", "boolean", "character"]


@dataclass(frozen=True)
class FixedPoint(Type):
    """Its small is the fraction, or else the power of 2 or of 10."""

    is_signed: bool
    numerator: int
    denominator: int
    binary_exponent: int
    decimal_exponent: int


@dataclass(frozen=True)
class EnumerationLiteral:
    name: str
    value: int


@dataclass(frozen=True)
class Enumeration(Type):
    is_signed: bool
    literals: list[EnumerationLiteral]


@dataclass(frozen=True)
class Subtype(Type):
    base: TypeNumber
    first: int
    last: int
    bias: int


@dataclass(frozen=True)
class Alias(Type):
    target: TypeNumber


@dataclass(frozen=True)
class Access(Type):
    target: TypeNumber | None  # None if only the address can be shown.


@dataclass(frozen=True)
class Discriminant:
    record: TypeNumber
    name: str


@dataclass(frozen=True)
class Dimension:
    index: TypeNumber
    first: Expression | Discriminant | None  # None in an unconstrained array.
    last: Expression | Discriminant | None


@dataclass(frozen=True)
class Array(Type):
    element: TypeNumber
    stride_in_bits: Expression
    is_column_major: bool
    dimensions: list[Dimension]


@dataclass(frozen=True)
class Component:
    name: str
    type: TypeNumber
    offset: Expression  # In bytes, from the start of the whole record.
    first_bit: int
    bits: int | None  # None unless it is a bit field.


@dataclass(frozen=True)
class Range:
    first: int
    last: int


@dataclass(frozen=True)
class Variant:
    choices: list[Range]  # Empty for `others`.
    contents: ComponentList


@dataclass(frozen=True)
class VariantPart:
    discriminant: str
    variants: list[Variant]


@dataclass(frozen=True)
class ComponentList:
    components: list[Component]
    variant_part: VariantPart | None


@dataclass(frozen=True)
class Record(Type):
    contents: ComponentList


@dataclass(frozen=True)
class NumberedType:
    number: TypeNumber
    definition: Type


# ---- Objects and subprograms ----


@dataclass(frozen=True)
class ConstantValue:
    octets: list[int]


@dataclass(frozen=True)
class Object:
    name: str
    place: Place
    type: TypeNumber
    location: Expression | ConstantValue
    is_parameter: bool
    is_artificial: bool  # GNAT's own. gdb does not list it, but a renaming may name it.


@dataclass(frozen=True)
class PackageVariable:
    object: Object
    is_same_on_host: bool


@dataclass(frozen=True)
class InlinedCall:
    name: str
    place: Place


@dataclass(frozen=True)
class Scope:
    number: int
    objects: list[Object]
    subprograms: list[str]  # The symbols of those that are declared in it.
    scopes: list[Scope]
    inlined_call: InlinedCall | None


@dataclass(frozen=True)
class Mark:
    """The line and the scope of the code that follows it."""

    place: Place
    scope: int


@dataclass(frozen=True)
class Subprogram:
    symbol: str
    name: str
    place: Place
    result: TypeNumber | None
    scope: Scope
    marks: list[Mark]


@dataclass(frozen=True)
class UnitDescription:
    types: dict[TypeNumber, Type]
    package_variables: list[PackageVariable]
    subprograms: list[Subprogram]


_CLASSES = {name: each for name, each in globals().items() if isinstance(each, type) and is_dataclass(each)}


def read_description(listed: list[Json]) -> UnitDescription:
    items = _converted(listed)
    return UnitDescription(
        types={item.number: item.definition for item in items if isinstance(item, NumberedType)},
        package_variables=[item for item in items if isinstance(item, PackageVariable)],
        subprograms=[item for item in items if isinstance(item, Subprogram)],
    )


def _converted(data: Any) -> Any:
    if isinstance(data, list):
        return [_converted(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "kind" not in data:
        return Place(**data)  # The only object without one.
    members = {key: _converted(value) for key, value in data.items() if key != "kind"}
    class_name = data["kind"].title().replace("_", "")  # FixedPoint for "fixed_point".
    return _CLASSES[class_name](**members)
