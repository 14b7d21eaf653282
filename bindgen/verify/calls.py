"""Plans real calls. A binding is called with samples, and reaches a stand-in for the library.

The stand-in has C's own prototype. It notes what has arrived, and answers with further samples. So a call
shows how the values travel, whatever lies between: registers, carriers, the shim, or a wrapper.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bindgen.verify.c_types import CDeclarations
from bindgen.verify.comparison import Callback
from bindgen.verify.declarations import parameter_name
from bindgen.verify.described import (
    C_CONVENTION,
    Function,
    Number,
    Pointer,
    Type,
    Void,
    is_text,
    is_va_list,
    size_of,
)
from bindgen.verify.findings import Entry, Layer, is_retyped
from bindgen.verify.samples import LARGEST_SAMPLE, Sample, Samples
from bindgen.verify.stand_in_text import CSpelling
from bindgen.verify.statuses import Status, statuses_of
from bindgen.verify.subject import Subject

RESULT = -1  # The label of what a function returns. That of an output is its position.
_COUNT = 3  # Of the elements of an array.
# The probes themselves call these, so they can have no stand-in.
_USED_BY_PROBES = frozenset(
    ("memcpy", "memmove", "memset", "memcmp", "strlen", "strnlen", "calloc", "malloc", "free", "main")
)
_ROLES_OF_RESULTS = ("result", "string buffer", "count-then-fill")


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


@dataclass(frozen=True)
class Run:
    number: int
    result: Sample | None
    failure: tuple[str, ...] = ()  # The names of the error code that C returns.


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
    runs: list[Run] = field(default_factory=list)


class Calls:
    def __init__(self, subject: Subject, in_c: CDeclarations, values: dict[int, str]) -> None:
        """`values` has C's answer for each constant, by the index of its entry."""
        self.samples = Samples()
        self.spelling = CSpelling(subject.entries, in_c)
        self.calls: list[Call] = []
        self.stand_ins: list[StandIn] = []
        self.by_name: dict[str, StandIn] = {}
        self._run_count = 0
        self._statuses = statuses_of(subject, values)
        self._tried_statuses: set[str] = set()
        self._address_types = {
            entry["name"] for entry in subject.entries if "address" in entry.get("rules", ())
        }

        functions = []
        by_symbol: dict[str, StandIn] = {}
        for index, entry in enumerate(subject.entries):
            function = in_c.function(index)
            symbol = in_c.symbols.get(index)
            if entry["kind"] != "function" or not function or not self._can_call(function):
                continue
            if symbol in _USED_BY_PROBES:
                continue
            functions.append((entry, function))
            if symbol in by_symbol:
                self.by_name[entry["name"]] = by_symbol[symbol]
            elif not entry.get("inline"):
                self.by_name[entry["name"]] = self._add_stand_in(entry["name"], function, symbol)
                if symbol:
                    by_symbol[symbol] = self.stand_ins[-1]
        for entry, function in functions:
            if len(entry["params"]) == len(function.params):
                self._plan_thin(entry, function)
                self._plan_wrapper(entry, function)

    def plan_callback(self, callback: Callback) -> None:
        function = callback.in_c
        if not self._can_call(function):
            return
        call = Call(
            subject=callback.subject,
            way=Way.CALLBACK,
            layers=[callback.layer],
            function=function,
            callee=self._add_stand_in("the callback", function, symbol=None),
            arguments=self._as_they_are({}, function),
            handle=callback.bound.handle,
        )
        self._add(call)

    def _can_call(self, function: Function) -> bool:
        is_small = all(size_of(part) <= LARGEST_SAMPLE for part in (function.result, *function.params))
        return is_small and self.spelling.can_write(function)

    def _add_stand_in(self, name: str, function: Function, symbol: str | None) -> StandIn:
        self.stand_ins.append(StandIn(len(self.stand_ins), name, function, symbol))
        return self.stand_ins[-1]

    def _add(self, call: Call) -> None:
        is_void = isinstance(call.function.result, Void)
        self.calls.append(call)
        self._add_run(call, None if is_void else self.samples.from_c(call.function.result))

    def _add_run(self, call: Call, result: Sample | None, failure: tuple[str, ...] = ()) -> None:
        call.runs.append(Run(self._run_count, result, failure))
        self._run_count += 1

    def _plan_thin(self, entry: Entry, function: Function) -> None:
        call = Call(
            subject=entry["name"],
            way=Way.THIN,
            layers=[layer for layer in (Layer.THIN_ADA, Layer.PYTHON) if layer.name_of(entry)],
            function=function,
            callee=self.by_name.get(entry["name"]),
            arguments=self._as_they_are(entry, function) + self._further_arguments(function),
            entry=entry,
        )
        self._add(call)

    def _as_they_are(self, entry: Entry, function: Function) -> list[Argument]:
        arguments = []
        for position, param in enumerate(function.params):
            sample = self.samples.for_c(param)
            arguments.append(
                Argument(name=parameter_name(entry, position), item=param, given=sample, passed=sample)
            )
        return arguments

    def _further_arguments(self, function: Function) -> list[Argument]:
        """Python must widen them as C does. In Ada each has a type that the user chooses."""
        arguments = []
        for item in further_types(function):
            sample = self.samples.for_c(item)
            name = f"a further {item.kind} argument"
            arguments.append(
                Argument(name=name, role="further", item=item, is_in_ada=False, given=sample, passed=sample)
            )
        return arguments

    def _plan_wrapper(self, entry: Entry, function: Function) -> None:
        layers = [layer for layer in (Layer.IDIOMATIC_ADA, Layer.IDIOMATIC_PYTHON) if layer.name_of(entry)]
        params = list(zip(entry["params"], function.params, strict=True))
        if not layers or not all(_has_sample(described, ctype) for described, ctype in params):
            return
        sizers = [described["size_from"] for described, _ in params if "size_from" in described]
        call = Call(
            subject=entry["name"],
            way=Way.WRAPPER,
            layers=layers,
            function=function,
            callee=self.by_name.get(entry["name"]),
            arguments=[self._by_role(entry, described, ctype) for described, ctype in params],
            entry=entry,
            has_status=bool(entry.get("raises")),
            helper=self.by_name.get(sizers[0]) if sizers else None,
        )
        if not call.has_status:
            self._add(call)
        elif status := self._statuses.get(entry["result"]["type"].removeprefix("enum ")):
            self.calls.append(call)
            self._add_runs_for(call, status)

    def _add_runs_for(self, call: Call, status: Status) -> None:
        """Each wrapper succeeds once and fails once. The first one of a status meets all of its codes."""
        most = None if status.name not in self._tried_statuses else 1
        self._tried_statuses.add(status.name)
        size = size_of(call.function.result)
        for value in status.successes[:most]:
            self._add_run(call, self.samples.integer(value, size))
        for value, names in list(status.failures.items())[:most]:
            self._add_run(call, self.samples.integer(value, size), failure=names)

    def _by_role(self, entry: Entry, described: Entry, ctype: Type) -> Argument:
        samples = self.samples
        role = described.get("role", "value")
        target = ctype.target if isinstance(ctype, Pointer) else ctype
        argument = Argument(
            name=described["name"], role=role, item=target, direction=described.get("direction", "in")
        )
        argument = replace(argument, has_exact_type=self._has_exact_type(described))
        match role:
            case "length" | "filled":
                return self._count(entry, argument)
            case "string":
                text = samples.string()
                return replace(argument, given=text, behind=text)
            case "string buffer":
                is_plain = not described.get("binary") and "size_from" not in described
                written = samples.add(b"x\0", text=b"x") if is_plain else samples.add(b"")
                return replace(argument, is_in_ada=False, is_in_python=False, written=written)
            case "value" | "raw" | "memory":
                given = self._given(described, ctype)
                if role == "value" and isinstance(ctype, Pointer) and ctype.is_const and given.text:
                    # Python makes a copy of the text.
                    behind = samples.add(given.text + b"\0")
                    return replace(argument, item=ctype, given=given, behind=behind)
                return replace(argument, item=ctype, given=given, passed=given)
            case _:
                return self._through_pointer(described, argument)

    def _through_pointer(self, described: Entry, argument: Argument) -> Argument:
        role = argument.role
        count = None
        if role in ("array", "arguments", "count-then-fill"):
            is_fixed = "extra" in described and "length" not in described
            count = described.get("extra", 0) + (0 if is_fixed else _COUNT)
        given = self._given(described, argument.item, count or 1)
        behind = written = None
        if argument.direction != "out":
            # Python makes copies of texts, and has its own addresses for a kernel's arguments.
            behind = given.unchecked() if is_text(argument.item) or role == "arguments" else given
        if argument.direction != "in":
            written = self.samples.from_c(argument.item, count or 1)
            if is_retyped(described.get("rules")):
                written = self.samples.add(b"")  # Only the rules know the values of the other type.
        return replace(
            argument,
            count=count,
            is_in_ada=role not in _ROLES_OF_RESULTS,
            is_in_python=argument.direction != "out",
            given=given,
            pointer=self.samples.words([given.address]),
            behind=behind,
            written=written,
        )

    def _has_exact_type(self, described: Entry) -> bool:
        is_address = described.get("role") in ("raw", "memory")
        is_of_address_type = not self._address_types.isdisjoint(described["type"].split())
        return not (is_address or is_of_address_type or is_retyped(described.get("rules")))

    def _given(self, described: Entry, item: Type, count: int = 1) -> Sample:
        if not self._has_exact_type(described) and isinstance(item, Number) and item.kind != "float":
            # Its top bit is clear, so it fits either sign.
            return self.samples.add((256**item.size // 3).to_bytes(item.size, "little") * count)
        return self.samples.for_c(item, count)

    def _count(self, entry: Entry, argument: Argument) -> Argument:
        users = [param for param in entry["params"] if param.get("length") == argument.name]
        users = [user for user in users if user["role"] != "memory"]
        counts_result = any(user["role"] in _ROLES_OF_RESULTS for user in users)
        counts_input = any(user.get("direction") != "out" for user in users)
        is_filled = argument.role == "filled"
        count = self.samples.integer(_COUNT, size_of(argument.item))
        argument = replace(
            argument,
            direction="in",
            is_in_ada=is_filled and not counts_result,
            is_in_python=not counts_result and not counts_input,
            given=count,
        )
        if any(user["role"] == "count-then-fill" for user in users):
            return replace(argument, written=count)
        if counts_result:
            return argument  # The wrapper chooses the size of a string's buffer.
        return replace(argument, behind=count) if is_filled else replace(argument, passed=count)


def further_types(function: Function) -> list[Number]:
    """What a stand-in reads after its fixed parameters."""
    if function.is_variadic and function.params and function.convention == C_CONVENTION:
        return [Number("signed", 8), Number("float", 8)]
    return []


def _has_sample(described: Entry, ctype: Type) -> bool:
    """Whether C's type tells what a wrapper takes for that parameter."""
    role = described.get("role", "value")
    item = ctype
    if role not in ("value", "raw", "memory", "string", "string buffer") and isinstance(ctype, Pointer):
        item = ctype.target
    if is_retyped(described.get("rules")) and not isinstance(item, Number):
        return False
    size = size_of(item) * max(described.get("extra", 1), 1)
    return 0 < size <= LARGEST_SAMPLE and not is_va_list(ctype)
