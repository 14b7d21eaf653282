"""What the plugin reports about one compiled unit. Each class is a JSON object whose keys are its fields.

A "symbol" is a name as the linker sees it. An "entity" is the Ada name in GNAT's spelling: `filters__blur`
for Filters.Blur. Mostly the two are the same.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

Json = dict[str, Any]
ANY_SLOT = -1  # Among the slots that a function reads: one that is only known at run time.
ENTRY_SUFFIX = "__cuda_entry"  # After a kernel's symbol: the function that takes its arguments' addresses.


@dataclass(frozen=True)
class Place:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def _with(data: Json, **converted: object) -> Json:
    """The same keys, of which some now hold objects of this module."""
    return data | converted


def _places(listed: list[Json]) -> list[Place]:
    return [Place(**place) for place in listed]


@dataclass(frozen=True)
class Dimension:
    """Where its first bound lies among an array's bounds. The last bound follows."""

    offset: int
    size: int
    is_signed: bool


@dataclass(frozen=True)
class ArrayLayout:
    bounds_size: int
    element_size: int  # Zero if the elements are not whole bytes, or not of one size.
    dimensions: list[Dimension]  # From the one that is outermost in memory.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        dimensions = [Dimension(**dimension) for dimension in data["dimensions"]]
        return cls(**_with(data, dimensions=dimensions))


@dataclass(frozen=True)
class Parameter:
    name: str
    size: int
    align: int
    type: Json  # As the Python launchers read it.
    array: ArrayLayout | None = None  # For an access value for an unconstrained array.
    representation: dict[str, str] = field(default_factory=dict)  # See plugin/front_end/representation.h.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        array = ArrayLayout.from_json(data["array"]) if data["array"] else None
        return cls(**_with(data, array=array))


@dataclass(frozen=True, kw_only=True)
class Kernel:
    symbol: str
    entity: str  # As a launch names it: the symbol, unless the kernel is exported under another.
    place: Place
    is_of_algorithm: bool = False  # Of an instance of a child of CUDA.Algorithms.
    problem: str = ""
    params: list[Parameter] = field(default_factory=list)
    launch_bounds: list[int] = field(default_factory=list)  # Threads in a block, and perhaps blocks at once.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        params = [Parameter.from_json(param) for param in data["params"]]
        return cls(**_with(data, place=Place(**data["place"]), params=params))


@dataclass(frozen=True)
class Launch:
    entity: str
    place: Place
    problem: str

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, place=Place(**data["place"])))


@dataclass(frozen=True)
class Constant:
    """A variable in constant memory."""

    symbol: str
    size: int
    place: Place
    representation: dict[str, str] = field(default_factory=dict)  # As a parameter's.
    type: Json = field(default_factory=lambda: {"kind": "other"})  # As the Python launchers read it.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, place=Place(**data["place"])))


@dataclass(frozen=True)
class Assignment:
    """A place where the host writes a variable of a package. Both names are entities."""

    variable: str
    subprogram: str  # Empty in an elaboration.
    place: Place

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, place=Place(**data["place"])))


@dataclass(frozen=True)
class Call:
    """A place where the host calls a subprogram at library level. Both names are entities."""

    callee: str
    subprogram: str  # Empty in an elaboration.
    place: Place

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, place=Place(**data["place"])))


@dataclass(frozen=True)
class Signature:
    """The C types of a function."""

    result: str
    parameters: tuple[str, ...]
    # For a call of what may be a function of C: the result and the parameters in full, such as "f32 *".
    declared: tuple[str, ...] = field(default=(), compare=False)

    @property
    def has_result(self) -> bool:
        return self.result != "void"

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            result=data["result"], parameters=tuple(data["parameters"]), declared=tuple(data["declared"])
        )


@dataclass(frozen=True)
class Use:
    """A function or a variable names another."""

    symbol: str
    is_function: bool
    signature: Signature | None  # That of a call. None where only the address is taken.
    places: list[Place]  # Of the first such use, and then of the calls that it was inlined through.
    effect: Literal["reads", "lends", "changes"]  # On a variable. See plugin/cuda_c/symbols.h.

    @property
    def is_call(self) -> bool:
        return self.signature is not None

    @classmethod
    def from_json(cls, data: Json) -> Self:
        signature = Signature.from_json(data["signature"]) if data["signature"] else None
        return cls(**_with(data, signature=signature, places=_places(data["places"])))


@dataclass(frozen=True)
class Obstacle:
    """Why the device cannot have a symbol."""

    kind: str  # A key of OBSTACLES in device/refusals.py.
    detail: str
    places: list[Place]

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, places=_places(data["places"])))


@dataclass(frozen=True, eq=False)
class Symbol:
    """A function or a variable of the device. Two units may each have a private one of the same name."""

    name: str
    entity: str  # As Ada names it, with its packages. The name differs if it is nested or exported.
    linkage: Literal["public", "private", "copy"]  # A copy is of what another unit defines.
    place: Place
    uses: list[Use]
    obstacle: Obstacle | None
    lends_misaligned: bool  # Whether it passes on an address that lacks the alignment of its type.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        uses = [Use.from_json(use) for use in data["uses"]]
        obstacle = Obstacle.from_json(data["obstacle"]) if data["obstacle"] else None
        return cls(**_with(data, place=Place(**data["place"]), uses=uses, obstacle=obstacle))


Trait = Literal[
    "raises",
    "handles",
    "finalizes",  # It has a clean-up that makes calls, for an exception that passes through.
    "computes message",
    "uses secondary stack",
    "grows stack",
    "makes descriptor",
    "needs lanes together",  # It has inline PTX that may: see device/lanes.py.
    "hides address",  # It converts one to a number, or to other data that does not look like an address.
    "exposes bounds",  # See plugin/cuda_c/fat_pointers.h.
]


@dataclass(frozen=True)
class Check:
    """A place where a function raises."""

    kind: str  # Such as "index check".
    place: Place
    is_in_loop: bool
    is_deferred: bool
    is_moved: bool  # Before its loop.

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, place=Place(**data["place"])))


@dataclass(frozen=True)
class CallSite:
    symbol: str
    place: Place
    is_in_loop: bool

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(**_with(data, place=Place(**data["place"])))


@dataclass(frozen=True, eq=False)
class Function(Symbol):
    step_of: str | None  # The procedure that elaborates or finalizes a package, if this is a part of one.
    inlined: list[str]  # The entities of the subprograms whose code it has.
    signature: Signature
    parameter_names: list[str]
    declarations: list[str]
    statements: str  # In which @0@ stands for the first of its uses.
    stays_out_of_line: bool
    traits: list[Trait]
    indirect_calls: list[Signature]
    # If it can note the bounds of its result: the uses, by number, whose results it passes on.
    passes_on_results_of: list[int] | None
    slots_read: list[int]  # Of dispatch tables.
    checks: list[Check]  # The statements name each by its number, in a KEPT_CHECK.
    call_sites: list[CallSite]

    @property
    def statement_count(self) -> int:
        return self.statements.count(";\n")

    @classmethod
    def from_json(cls, data: Json) -> Self:
        converted = _with(
            data,
            signature=Signature.from_json(data["signature"]),
            indirect_calls=[Signature.from_json(call) for call in data["indirect_calls"]],
            checks=[Check.from_json(check) for check in data["checks"]],
            call_sites=[CallSite.from_json(call) for call in data["call_sites"]],
        )
        return super().from_json(converted)


@dataclass(frozen=True)
class Address:
    """An address within a variable's initial value."""

    offset: int
    use: int  # Which of the variable's uses it is the address of.
    addend: int


@dataclass(frozen=True, eq=False)
class Variable(Symbol):
    size: int
    alignment: int
    space: Literal["global", "read-only", "shared", "constant"]
    first_slot_offset: int | None  # If it is a dispatch table.
    initial_bytes: bytes  # The rest are zero, and so are those under an address.
    addresses: list[Address]

    @classmethod
    def from_json(cls, data: Json) -> Self:
        initial_bytes = bytes.fromhex(data["initial_bytes"])
        addresses = [Address(**address) for address in data["addresses"]]
        return super().from_json(_with(data, initial_bytes=initial_bytes, addresses=addresses))


@dataclass(frozen=True)
class Report:
    kernels: list[Kernel]
    launches: list[Launch]  # On the host only.
    assignments: list[Assignment]  # On the host only.
    calls: list[Call]  # On the host only.
    constants: list[Constant]
    symbols: dict[str, Function | Variable]  # On the device only.
    debugging: list[Json]  # Only if it was asked for. simulator/debugging/description.py reads it.

    @classmethod
    def read(cls, path: Path) -> Self:
        """A unit that was compiled without the plugin has no file, and nothing to report."""
        data: Json = {}
        if path.is_file():
            data = json.loads(path.read_text(errors="surrogateescape"))
        symbols: list[Function | Variable] = []
        symbols += map(Function.from_json, data.get("functions", ()))
        symbols += map(Variable.from_json, data.get("variables", ()))
        return cls(
            kernels=[Kernel.from_json(kernel) for kernel in data.get("kernels", ())],
            launches=[Launch.from_json(launch) for launch in data.get("launches", ())],
            assignments=[Assignment.from_json(each) for each in data.get("assignments", ())],
            calls=[Call.from_json(call) for call in data.get("calls", ())],
            constants=[Constant.from_json(constant) for constant in data.get("constants", ())],
            symbols={symbol.name: symbol for symbol in symbols},
            debugging=data.get("debugging", []),
        )
