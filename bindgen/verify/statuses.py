"""The error codes for which wrappers raise. The rules say which those are, and C gives their values."""

from typing import NamedTuple

from bindgen.rules.patterns import Pattern
from bindgen.verify.described import Number, Type
from bindgen.verify.subject import Subject

UNNAMED_CODE = "a code without a name"
_BYTES_OF_UNNAMED_CODES = (b"\x5a", b"\xa5")  # One of each sign.


class Status(NamedTuple):
    name: str
    successes: list[int]
    failures: dict[int, tuple[str, ...]]  # The names of each value.

    def unnamed_failures(self, ctype: Type) -> dict[int, tuple[str, ...]]:
        """A newer library may answer with those."""
        if not isinstance(ctype, Number) or ctype.kind == "bool":
            return {}
        named = {value % 256**ctype.size for value in (*self.successes, *self.failures)}
        values = [int.from_bytes(byte * ctype.size) for byte in _BYTES_OF_UNNAMED_CODES]
        return {value: (UNNAMED_CODE,) for value in values if value not in named}


def statuses_of(subject: Subject, values: dict[int, str]) -> dict[str, Status]:
    """By the name of the type. `values` has C's answer for each constant, by the index of its entry."""
    statuses = {}
    for written_name, table in subject.rules.errors.items():
        name = written_name.removeprefix("enum ")
        enums = _names_of_type(subject, written_name)
        macros = Pattern(table.get("codes", []))
        codes = {}
        for index, answer in values.items():
            entry = subject.entries[index]
            is_code = entry.get("enum") in enums or macros.matches(entry["name"])
            if is_code and answer.removeprefix("-").isdigit():
                codes[entry["name"]] = int(answer)

        successes = [codes[code] for code in table.get("success", ()) if code in codes] or [0]
        failures: dict[int, tuple[str, ...]] = {}
        for code, value in codes.items():
            if value not in successes:
                failures[value] = (*failures.get(value, ()), code)
        statuses[name] = Status(name, successes, failures)
    return statuses


def _names_of_type(subject: Subject, name: str) -> set[str]:
    """That name, and those that it stands for as a typedef."""
    typedefs = {entry["name"]: entry["c"] for entry in subject.entries if entry["kind"] == "typedef"}
    names = set() if name in typedefs else {f"enum {name}"}
    while name not in names:
        names.add(name)
        if name in typedefs:
            name, _, _ = typedefs[name].rpartition(" ")
    return names
