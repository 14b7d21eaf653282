"""What the generator knows of an Ada type."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str


@dataclass(frozen=True)
class Scalar(Type):
    bits: int
    """The fewest that a representation clause may give it."""


@dataclass(frozen=True)
class Signed(Scalar):
    """It has every value that its bits can hold."""

    @property
    def first(self):
        return -(2 ** (self.bits - 1))

    @property
    def last(self):
        return 2 ** (self.bits - 1) - 1


@dataclass(frozen=True)
class Modular(Scalar):
    modulus: int
    has_shifts: bool = False

    first = 0

    @property
    def last(self):
        return self.modulus - 1

    @property
    def is_binary(self):
        return self.modulus == 2**self.bits


@dataclass(frozen=True)
class Enumerated(Scalar):
    """A discrete type that is used without arithmetic, through 'Pos and 'Val."""

    count: int
    first_position: int = 0


@dataclass(frozen=True)
class Floating(Scalar):
    """Its values here are the multiples of a quarter between -512 and 512."""


@dataclass(frozen=True)
class Fixed(Scalar):
    """Its range is at least -1000 .. 1000."""


@dataclass(frozen=True)
class Component:
    name: str
    type: Type


@dataclass(frozen=True)
class Record(Type):
    components: tuple[Component, ...]
    is_big_endian: bool = False


@dataclass(frozen=True)
class Variant(Type):
    """A mutable record. Its discriminant `Kind` is the number of the one alternative that it has."""

    common: Component
    alternatives: tuple[Component, ...]


@dataclass(frozen=True)
class Array(Type):
    element: Type
    ranges: tuple[range, ...]


@dataclass(frozen=True)
class Unconstrained(Type):
    """An array whose indices are of the type `Index`."""

    element: Type
    dimensions: int


BOOLEAN = Enumerated("Boolean", bits=1, count=2)
WORD = Modular("Unsigned_64", bits=64, modulus=2**64, has_shifts=True)


def scalar_count(ada_type):
    """How large a value is."""
    match ada_type:
        case Record():
            return sum(scalar_count(component.type) for component in ada_type.components)
        case Variant():
            discriminant_and_common = 2
            largest_alternative = max(scalar_count(component.type) for component in ada_type.alternatives)
            return discriminant_and_common + largest_alternative
        case Array():
            count = scalar_count(ada_type.element)
            for indices in ada_type.ranges:
                count *= len(indices)
            return count
    return 1
