"""Error types: their codes, and the functions that return them."""

from dataclasses import dataclass

from bindgen.model.declarations import Constant, Declaration, Enumerator, Function, Model
from bindgen.model.types import CType, Pointer, Ref, spell
from bindgen.rules.load import RuleSet
from bindgen.rules.patterns import Pattern, matching
from bindgen.support.errors import InputError
from bindgen.support.toml_files import nearest


@dataclass(frozen=True)
class Status:
    type: CType
    failures: tuple[tuple[str, int], ...]  # The first name of each value.
    success: tuple[int, ...]
    codes: dict[str, int]
    message: Function | None
    checked: frozenset[str]
    first_user: Function
    origin: str

    @property
    def message_by_pointer(self) -> bool:
        return bool(self.message and len(self.message.signature.params) == 2)


def find_statuses(model: Model, rules: RuleSet, warnings: list[str]) -> list[Status]:
    functions = [found for found in model.declarations.values() if isinstance(found, Function)]
    results = [(function, function.signature.result) for function in functions]
    statuses = []
    for name, table in rules.errors.items():
        origin = table["origin"]
        spellings = {ctype: spell(ctype) for ctype in {ctype for _, ctype in results}}
        users = [function for function, ctype in results if spellings[ctype] in (name, f"enum {name}")]
        if not users:
            hint = nearest(name, sorted(spellings.values()))
            warnings.append(f"{origin}: no function returns '{name}'.{hint}")
            continue
        ctype = users[0].signature.result
        scalar = model.scalar(ctype)
        if not scalar or scalar.kind not in ("signed", "unsigned"):
            raise InputError(f"{origin}: {name} is no integer or enum, so it cannot be an error type.")
        with matching(origin):
            pattern = Pattern(table.get("codes", []))
            codes = _codes(model, model.resolve(ctype), pattern)
            unchecked = Pattern(table.get("unchecked", [])).among([user.name for user in users])
        for code in table.get("success", ()):
            if code not in codes:
                raise InputError(f"{origin}: '{code}' is no code of {name}.{nearest(code, list(codes))}")
        success = tuple(dict.fromkeys(codes[code] for code in table.get("success", ()))) or (0,)
        first = {value: code for code, value in reversed(codes.items()) if value not in success}
        failures = tuple((code, value) for code, value in codes.items() if first.get(value) == code)
        checked = frozenset(user.name for user in users).difference(unchecked)
        message = _message_function(model, table["message"], origin) if "message" in table else None
        statuses.append(Status(ctype, failures, success, codes, message, checked, users[0], origin))
    return statuses


def _codes(model: Model, enum: CType, pattern: Pattern) -> dict[str, int]:
    return {
        found.name: found.value
        for found in model.declarations.values()
        if isinstance(found, Enumerator | Constant)
        and isinstance(found.value, int)
        and ((isinstance(found, Enumerator) and found.enum == enum) or pattern.matches(found.name))
    }


def _message_function(model: Model, name: str, origin: str) -> Function:
    found: Declaration | None = model.declarations.get(Ref("function", name))
    if isinstance(found, Function) and found.symbol:
        *params, text = (*found.signature.params, found.signature.result)
        if (len(params) == 1 and isinstance(text, Pointer)) or (
            len(params) == 2 and isinstance(params[1], Pointer)
        ):
            return found
    raise InputError(
        f"{origin}: 'message' must name a function like `const char *f(code)` or `f(code, const char **)`, "
        f"and {name} is none."
    )
