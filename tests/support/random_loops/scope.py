"""Where lines go, and what can be named there."""

from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

# Stands for the lines that copy the local variables to the result, until all the variables are known.
RECORD_VARIABLES = "<record the variables>"


@dataclass
class Routine:
    """What the procedure that holds the loops has gathered so far. It declares only what is used."""

    number: int
    takes_arrays: bool  # A, B and X are arrays, where otherwise they are access values.
    may_store: bool
    has_inner_handlers: bool
    lines: list = field(default_factory=list)
    declarations: dict = field(default_factory=dict)  # The lines for each name.
    outer_declarations: dict = field(default_factory=dict)  # The same, in the package.
    recorded: list = field(default_factory=list)  # Expressions of type Integer_64.
    last_label: str | None = None
    name_count: int = 0


@dataclass(frozen=True)
class Scope:
    random: Random
    routine: Routine
    indentation: int = 0

    # The counters of the enclosing loops, the innermost last. Each is the name of an Integer.
    positions: tuple = ()
    offsets: tuple = ()

    # Elements of type Integer that a counter of another type selects.
    elements: tuple = ()

    loop_names: tuple = ()

    def chance(self, probability):
        return self.random.random() < probability

    def one_of(self, *choices):
        return self.random.choice(choices)

    def weighted(self, weights):
        """One of the keys, each as likely as its value says."""
        [chosen] = self.random.choices(list(weights), list(weights.values()))
        return chosen

    def innermost_or_any(self, counters):
        return counters[-1] if self.chance(0.6) else self.random.choice(counters)

    def with_position(self, name):
        return replace(self, positions=(*self.positions, name))

    def with_offset(self, name):
        return replace(self, offsets=(*self.offsets, name))

    def with_element(self, element):
        return replace(self, elements=(*self.elements, element))

    def new_name(self, stem):
        self.routine.name_count += 1
        return f"{stem}_{self.routine.name_count}"

    def write(self, line):
        self.routine.lines.append("   " * self.indentation + line)

    def indented(self):
        return replace(self, indentation=self.indentation + 1)

    @contextmanager
    def between(self, opening, closing):
        self.write(opening)
        yield self.indented()
        self.write(closing)

    def under_if(self, condition):
        return self.between(f"if {condition} then", "end if;")

    def variable(self, name, subtype, initial, recorded_as="Integer_64 ({})"):
        """Declares it on its first use. The initial value must not fail, since no handler would take that."""
        if name not in self.routine.declarations:
            self.routine.declarations[name] = [f"{name} : {subtype} := {initial};"]
            if recorded_as:
                self.routine.recorded.append(recorded_as.format(name))
        return name

    def new_variable(self, stem, subtype="Integer", initial="0"):
        """Only some are recorded, because a variable that is dead after its loop is another case."""
        recorded_as = "Integer_64 ({})" if self.chance(0.5) else None
        return self.variable(self.new_name(stem), subtype, initial, recorded_as)

    def named(self, expression):
        """Computes an Integer on a line of its own, so that its checks have a certain order among others."""
        is_name_or_literal = " " not in expression
        if is_name_or_literal:
            return expression
        name = self.new_variable("Value")
        self.write(f"{name} := {expression};")
        return name

    def whole(self, vector):
        """A, B or X as an array."""
        return vector if self.routine.takes_arrays else f"{vector}.all"
