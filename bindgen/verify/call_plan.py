"""What `calls` plans, and what the probes, the stand-in and the check of the log then go by."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bindgen.verify.described import Function, Type
from bindgen.verify.findings import Entry, Layer
from bindgen.verify.samples import Sample

RESULT = -1  # The label of what a function returns. That of an output is its position.


class Way(Enum):
    THIN = auto()
    WRAPPER = auto()
    CALLBACK = auto()  # Through a pointer of the binding's type.


@dataclass(frozen=True)
class StandIn:
    number: int
    name: str  # Of the function in C.
    function: Function
    symbol: str | None

    @property
    def c_name(self) -> str:
        return f"bindgen_stand_in_{self.number}"


@dataclass(frozen=True, kw_only=True)
class Argument:
    name: str
    role: str = "value"
    item: Type  # What the caller deals with: the parameter itself, what it points to, or an element.
    count: int | None = None  # Of an array.
    direction: str = "in"
    has_exact_type: bool = True  # Else a rule has given it another sign.
    is_in_ada: bool = True  # Whether the subprogram has a parameter for it.
    is_in_python: bool = True
    given: Sample | None = None  # By the caller. For an output, it is the room.
    pointer: Sample | None = None  # To `given`, for a caller that passes an access.
    passed: Sample | None = None  # What C must get,
    behind: Sample | None = None  # or must find where that points.
    written: Sample | None = None  # By C, which the caller must then get.
    written_first: Sample | None = None  # By the first of two calls.


@dataclass(frozen=True)
class Run:
    number: int
    result: Sample | None
    failure: tuple[str, ...] = ()  # The names of the error code that C returns.
    first_result: Sample | None = None  # Of the first of two calls, if that is another.


@dataclass(kw_only=True)
class Call:
    subject: str
    way: Way
    layers: list[Layer]
    function: Function
    callee: StandIn | None  # None for an inline function that only fills a record: C calls that itself.
    arguments: list[Argument]
    entry: Entry = field(default_factory=dict)
    handle: str = ""  # Of a callback's type.
    has_status: bool = False
    helper: StandIn | None = None  # The function that tells the size of a string. It must succeed too.
    size_from_helper: Sample | None = None
    capacity: int | None = None  # A wrapper's last argument, for its string buffer.
    runs: list[Run] = field(default_factory=list)

    @property
    def counts_then_fills(self) -> bool:
        return any(argument.role == "count-then-fill" for argument in self.arguments)
