"""Chooses the types of one program, and declares them."""

import math

from random_kernels.ada_types import (
    BOOLEAN,
    Array,
    Component,
    Enumerated,
    Fixed,
    Floating,
    Modular,
    Record,
    Signed,
    Unconstrained,
    Variant,
    scalar_count,
)
from random_kernels.text import indented

MACHINE_SIZES = (8, 16, 32, 64, 128)
ODD_SIZES = (3, 5, 7, 11, 13, 17, 24, 31, 33, 48, 63, 65, 100)
INDEX_RANGES = ("-2**15 .. 2**15 - 1", "-2**31 .. 2**31 - 1", "-2**31 .. 2**31 - 1", "-2**40 .. 2**40")
BIG_ENDIAN = "Bit_Order => System.High_Order_First, Scalar_Storage_Order => System.High_Order_First"
MOST_SCALARS_IN_A_COMPONENT = 6

# So many fit into 64 bits, at whichever bit of a byte they start.
MOST_BITS_AT_ANY_PLACE = 56


class ProgramTypes:
    """The types, and in `declarations` their Ada."""

    def __init__(self, random):
        self._random = random
        self.declarations = []
        self.scalars = []
        self.composites = []

        self._add_scalars()
        self._add_record("Plain")
        self._add_array("Small_Array", self._any_scalar(), lengths=[random.randint(2, 4)])
        self._add_record("Packed", aspects="Pack")
        self._add_variant("Choice", aspects=random.choice(["", "Pack"]))
        self._add_record("Aligned", aspects="Alignment => 16")
        self._add_record("Packed_Outer", aspects="Pack")
        self._add_placed_record("Placed", is_big_endian=False)
        self._add_placed_record("Big_Endian", is_big_endian=True)
        self._add_array(
            "Bit_Array", self._part_of_a_byte(), lengths=[random.choice([5, 13, 33, 70])], aspects="Pack"
        )
        self._add_array(
            "Packed_Array", self._small_composite(), lengths=[random.randint(2, 4)], aspects="Pack"
        )
        self._add_array(
            "Grid", self._any_scalar(), lengths=[2, random.randint(2, 4)], aspects=random.choice(["", "Pack"])
        )

        # What every kernel takes as arguments.
        self.vector = Unconstrained("Vector", element=self._component_type(), dimensions=1)
        self.matrix = Unconstrained("Matrix", element=self._any_scalar(), dimensions=2)
        self._declare_unconstrained_arrays()
        self.state = self._add_state()

    def of_class(self, *classes):
        return [each for each in self.scalars + self.composites if isinstance(each, classes)]

    def _declare(self, lines, aspects=""):
        ending = f" with {aspects};" if aspects else ";"
        self.declarations += [*lines[:-1], lines[-1] + ending, ""]

    def _add_scalar(self, scalar, definition, aspects=""):
        self._declare([f"type {scalar.name} is {definition}"], aspects)
        self.scalars.append(scalar)

    def _add_scalars(self):
        self.scalars += [BOOLEAN, Floating("Float", bits=32), Floating("Long_Float", bits=64)]
        for bits in MACHINE_SIZES:
            self.scalars.append(Signed(f"Integer_{bits}", bits))
            self.scalars.append(Modular(f"Unsigned_{bits}", bits, modulus=2**bits, has_shifts=True))
        for bits in self._random.sample(ODD_SIZES, 2):
            signed = Signed(f"Signed_{bits}", bits)
            self._add_scalar(signed, f"range {signed.first} .. {signed.last}")
        for bits in self._random.sample(ODD_SIZES, 2):
            self._add_scalar(Modular(f"Modular_{bits}", bits, modulus=2**bits), f"mod 2**{bits}")

        modulus = self._random.choice([7, 251, 1000, 65_521, 2**31 - 1])
        self._add_scalar(Modular("Residue", modulus.bit_length(), modulus), f"mod {modulus}")
        self._add_scalar(
            Enumerated("Biased", bits=3, count=8, first_position=100), "range 100 .. 107", "Size => 3"
        )
        self._add_scalar(Enumerated("Colour", bits=7, count=3), "(Red, Green, Blue)")
        self._declare(["for Colour use (Red => 1, Green => 8, Blue => 100)"])
        self._add_scalar(Fixed("Binary_Fixed", bits=15), "delta 2.0**(-4) range -1000.0 .. 1000.0")
        self._add_scalar(Fixed("Decimal_Fixed", bits=21), "delta 0.01 digits 6")

    def _any_scalar(self, most_bits=128):
        return self._random.choice([scalar for scalar in self.scalars if scalar.bits <= most_bits])

    def _part_of_a_byte(self):
        return self._random.choice([scalar for scalar in self.scalars if scalar.bits < 8])

    def _small_composite(self):
        # GNAT lets a record of the other byte order start only on a whole byte, so those are not nested.
        candidates = [
            composite
            for composite in self.composites
            if scalar_count(composite) <= MOST_SCALARS_IN_A_COMPONENT
            and not (isinstance(composite, Record) and composite.is_big_endian)
        ]
        return self._random.choice(candidates or self.scalars)

    def _component_type(self):
        return self._small_composite() if self._random.random() < 0.3 else self._any_scalar()

    def _declare_record(self, record, aspects=""):
        components = [f"{component.name} : {component.type.name};" for component in record.components]
        self._declare([f"type {record.name} is record", *indented(components), "end record"], aspects)

    def _add_record(self, name, aspects=""):
        count = self._random.randint(2, 4)
        components = tuple(Component(f"Part_{n}", self._component_type()) for n in range(count))
        record = Record(name, components)
        self._declare_record(record, aspects)
        self.composites.append(record)

    def _add_placed_record(self, name, is_big_endian):
        count = self._random.randint(2, 5)
        components = tuple(Component(f"Part_{n}", self._any_scalar(most_bits=64)) for n in range(count))
        record = Record(name, components, is_big_endian)
        self._declare_record(record, BIG_ENDIAN if is_big_endian else "")

        clauses = []
        next_bit = 0
        for component in components:
            next_bit += self._random.choice([0, 0, 1, 3, 8])
            needs_whole_byte = (
                isinstance(component.type, Floating) or component.type.bits > MOST_BITS_AT_ANY_PLACE
            )
            if needs_whole_byte:
                next_bit = math.ceil(next_bit / 8) * 8
            byte, first_bit = divmod(next_bit, 8)
            last_bit = first_bit + component.type.bits - 1
            clauses.append(f"{component.name} at {byte} range {first_bit} .. {last_bit};")
            next_bit += component.type.bits
        self._declare([f"for {name} use record", *indented(clauses), "end record"])
        self.composites.append(record)

    def _add_variant(self, name, aspects):
        common = Component("Common", self._any_scalar())
        alternatives = tuple(Component(f"Only_{n}", self._component_type()) for n in range(3))
        cases = [f"when {n} => {each.name} : {each.type.name};" for n, each in enumerate(alternatives)]
        components = [f"Common : {common.type.name};", "case Kind is", *indented(cases), "end case;"]
        self._declare([f"type {name}_Kind is range 0 .. {len(alternatives) - 1}"])
        self._declare(
            [f"type {name} (Kind : {name}_Kind := 0) is record", *indented(components), "end record"], aspects
        )
        self.composites.append(Variant(name, common, alternatives))

    def _add_array(self, name, element, lengths, aspects=""):
        ranges = []
        for length in lengths:
            first = self._random.choice([0, 1, -3, -100, 1000, 2**31 - length])
            ranges.append(range(first, first + length))
        indices = ", ".join(f"Integer range {each[0]} .. {each[-1]}" for each in ranges)
        self._declare([f"type {name} is array ({indices}) of {element.name}"], aspects)
        self.composites.append(Array(name, element, tuple(ranges)))

    def _declare_unconstrained_arrays(self):
        self._declare([f"type Index is range {self._random.choice(INDEX_RANGES)}"])
        self._declare([f"type Vector is array (Index range <>) of {self.vector.element.name}"])
        self._declare(
            [f"type Matrix is array (Index range <>, Index range <>) of {self.matrix.element.name}"],
            self._random.choice(["", "", "Convention => Fortran"]),
        )

    def _add_state(self):
        """A record with something of most types, for kernels to read and change."""
        chosen = self.composites + self._random.sample(self.scalars, 8)
        state = Record("State", tuple(Component(f"The_{each.name}", each) for each in chosen))
        self._declare_record(state)
        return state
