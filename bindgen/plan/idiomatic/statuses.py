"""Error types: their codes, and the functions that return them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bindgen.model.declarations import Constant, Enumerator, Function, Model
from bindgen.model.types import CType, Pointer, Ref, spell
from bindgen.plan.idiomatic.c_types import is_integer
from bindgen.rules.origins import Origin, RuleError
from bindgen.rules.patterns import Pattern, matching
from bindgen.rules.rule_set import RuleSet, Table
from bindgen.support.toml_files import nearest


class MessageFunction(NamedTuple):
    """Gives the text of a code: as `const char *f(code)`, or by pointer as `f(code, const char **)`."""

    function: Function
    symbol: str
    by_pointer: bool


@dataclass(frozen=True, kw_only=True)
class Status:
    """One table of `[errors]`, held against the headers."""

    type: CType
    codes: dict[str, int]
    success: tuple[int, ...]
    failures: dict[int, str]  # The first name of each other value.
    message: MessageFunction | None
    raising: frozenset[str]  # The functions whose wrappers raise for a failure.
    first_user: Function  # Its library is the home of the exceptions.


def find_statuses(model: Model, rules: RuleSet, warnings: list[str]) -> list[Status]:
    functions = [found for found in model.declarations.values() if isinstance(found, Function)]
    by_result: dict[str, list[Function]] = defaultdict(list)
    for function in functions:
        by_result[spell(function.signature.result).removeprefix("enum ")].append(function)

    statuses = []
    for name, table in rules.errors.items():
        if users := by_result.get(name.removeprefix("enum ")):
            statuses.append(_status(model, name, table, users))
        else:
            hint = nearest(name, sorted(by_result))
            warnings.append(f"{table['origin']}: no function returns '{name}'.{hint}")
    return statuses


def _status(model: Model, name: str, table: Table, users: list[Function]) -> Status:
    origin = table["origin"]
    ctype = users[0].signature.result
    if not is_integer(model, ctype):
        raise RuleError(origin, f"{name} is no integer or enum, so it cannot be an error type.")

    user_names = [user.name for user in users]
    with matching(origin):
        codes = _codes(model, enum=model.resolve(ctype), macros=Pattern(table.get("codes", [])))
        not_raising = Pattern(table.get("unchecked", [])).among(user_names)

    success: list[int] = []
    for code in table.get("success", ()):
        if code not in codes:
            raise RuleError(origin, f"'{code}' is no code of {name}.{nearest(code, list(codes))}")
        if codes[code] not in success:
            success.append(codes[code])
    if not success:
        success = [0]

    failures: dict[int, str] = {}
    for code, value in codes.items():
        if value not in success:
            failures.setdefault(value, code)

    message = None
    if "message" in table:
        message = _message_function(model, table["message"], origin)
    return Status(
        type=ctype,
        codes=codes,
        success=tuple(success),
        failures=failures,
        message=message,
        raising=frozenset(user_names).difference(not_raising),
        first_user=users[0],
    )


def _codes(model: Model, enum: CType, macros: Pattern) -> dict[str, int]:
    codes = {}
    for found in model.declarations.values():
        if not isinstance(found, Enumerator | Constant) or not isinstance(found.value, int):
            continue
        is_of_enum = isinstance(found, Enumerator) and found.enum == enum
        if is_of_enum or macros.matches(found.name):
            codes[found.name] = found.value
    return codes


def _message_function(model: Model, name: str, origin: Origin) -> MessageFunction:
    found = model.declarations.get(Ref("function", name))
    if isinstance(found, Function) and found.symbol:
        match found.signature.params:
            case [_code] if isinstance(found.signature.result, Pointer):
                return MessageFunction(found, found.symbol, by_pointer=False)
            case [_code, Pointer()]:
                return MessageFunction(found, found.symbol, by_pointer=True)
    raise RuleError(
        origin,
        "'message' must name a function like `const char *f(code)` or `f(code, const char **)`, "
        f"and {name} is none.",
    )
