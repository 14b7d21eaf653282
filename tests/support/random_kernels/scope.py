"""What the code at some point of a kernel can name."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from random_kernels.ada_types import Type
from random_kernels.random_types import ProgramTypes


@dataclass(frozen=True)
class Variable:
    """An object, or a part of one."""

    name: str
    type: Type
    is_writable: bool = True

    is_private: bool = True
    """No subprogram that can be called here reaches it by name, so it may be an argument."""

    least_length: int = 0
    """Of an unconstrained array: what every dimension is known to have."""


@dataclass(frozen=True)
class Subprogram:
    """It takes one object and a word. A procedure changes the object, and a function changes nothing."""

    name: str
    parameter: Type
    result: Type | None


@dataclass(frozen=True)
class Scope:
    random: Random
    types: ProgramTypes
    variables: tuple[Variable, ...] = ()
    subprograms: tuple[Subprogram, ...] = ()
    loop_names: tuple[str, ...] = ()

    depth: int = 0
    """How many statements enclose this point."""

    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    def new_name(self, stem):
        return f"{stem}_{next(self.numbers)}"

    def chance(self, probability):
        return self.random.random() < probability

    def with_variables(self, *variables):
        return replace(self, variables=self.variables + variables)

    def inside(self, *variables):
        return replace(self.with_variables(*variables), depth=self.depth + 1)

    def any_variable(self, is_wanted):
        """Later ones are likelier, so that a loop's body uses what the loop declares."""
        candidates = [variable for variable in self.variables if is_wanted(variable)]
        if not candidates:
            return None
        return self.random.choices(candidates, weights=range(1, len(candidates) + 1))[0]

    def first_that_applies(self, shapes, *arguments):
        """Tries shapes at random. One gives None if the scope lacks what it needs."""
        while True:
            result = self.random.choice(shapes)(self, *arguments)
            if result is not None:
                return result
