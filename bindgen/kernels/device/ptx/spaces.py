"""Proves which memory an address is in, and makes the access say so.

GCC uses generic addresses throughout, which cost a conversion on each access to shared memory and hide
from ptxas that two accesses cannot overlap. Each 64-bit register gets one class for its whole function.
A register has a space only if every assignment to it is one address in that space plus plain offsets.
Such a register gets a twin that holds the address within the space, and only accesses use the twin. So
the register itself keeps its generic value, wherever that is stored, passed or compared.
"""

import re
from typing import NamedTuple

_OFFSET = "offset"  # A number with no address in it.
_OPAQUE = "opaque"  # From memory or a call: maybe an address, and maybe an index.
_MIXED = "mixed"
_BOUNDS = "bounds"  # Global memory that holds an array's bounds, which never change.
_FROM_HOST = ("global", _BOUNDS)
_SPACES = ("shared", "const", "local", "param", *_FROM_HOST)
_STATEMENT = re.compile(r"\s*((?:@!?%\w+\s+)?)([a-z][\w.]*)\s+([^;]*);")
_ADDRESS = re.compile(r"\[(%\w+)(?:\+(-?\d+))?\]")
_WIDE_REGISTER = re.compile(r"\.reg\s*\.[ubs]64 (%\w+);")
_REGISTER = re.compile(r"%\w+")
_NO_RESULT = ("st", "red", "bra", "call", "stackrestore", "bar.sync", "bar.warp")


class Pointer(NamedTuple):
    align: int = 1
    is_bounds: bool = False


Pointers = dict[tuple[str, int], Pointer]  # By a kernel's parameter and the offset in it.


class _Statement(NamedTuple):
    guard: str
    opcode: str
    operands: list[str]

    @property
    def name(self) -> str:
        return self.opcode.partition(".")[0]


def _statements(line: str) -> list[_Statement]:
    found = _STATEMENT.findall(line) if not line.lstrip().startswith(".") else []
    return [_Statement(guard, op, re.split(r",\s*(?![^{]*\})", rest.strip())) for guard, op, rest in found]


class _Function:
    def __init__(self, text: str, pointers: Pointers) -> None:
        self._pointers = pointers
        self._lines = [(line, _statements(line)) for line in text.split("\n")]
        self._definitions: dict[str, list[_Statement | None]] = {
            name: [] for name in _WIDE_REGISTER.findall(text)
        }
        for _, statements in self._lines:
            for statement in statements:
                for target in (
                    ()
                    if statement.opcode.startswith(_NO_RESULT)
                    else _REGISTER.findall(statement.operands[0])
                ):
                    # Where a line holds several statements, a twin could not follow each of them.
                    is_plain = len(statements) == 1 and target == statement.operands[0]
                    self._definitions.get(target, []).append(statement if is_plain else None)
        self._classes: dict[str, str] = {}
        changed = True
        while changed:
            changed = False
            for register, definitions in self._definitions.items():
                found = {self._result(each) for each in definitions} | {self._classes.get(register)}
                if (joined := _join(found - {None})) != self._classes.get(register):
                    self._classes[register], changed = joined or _MIXED, True

    def _class(self, operand: str) -> str | None:
        """None until an assignment has been seen."""
        if operand in self._definitions:
            return self._classes.get(operand) if self._definitions[operand] else _MIXED
        return _OFFSET if re.fullmatch(r"%r\d+|-?\d+", operand) else _MIXED

    def _parameter(self, address: str) -> tuple[str, int] | None:
        """The kernel's parameter and the offset in it, for an address that is known exactly."""
        found = _ADDRESS.fullmatch(address)
        register, offset = (found[1], int(found[2] or 0)) if found else ("", 0)
        for _ in range(8):
            definitions = self._definitions.get(register, [])
            if len(definitions) != 1 or not (only := definitions[0]):
                break
            if only.opcode == "cvta.param.u64":
                return only.operands[1], offset
            if only.opcode == "add.u64" and re.fullmatch(r"-?\d+", only.operands[2]):
                offset += int(only.operands[2])
            elif only.opcode != "mov.u64":
                break
            register = only.operands[1]
        return None

    def _result(self, statement: _Statement | None) -> str | None:
        if statement is None:
            return _MIXED
        opcode, name, sources = statement.opcode, statement.name, statement.operands[1:]
        if name == "cvta":
            return (
                opcode.split(".")[1] if ".to." not in opcode and not sources[0].startswith("%r") else _MIXED
            )
        if name == "ld" and opcode.endswith("64"):
            # The host has no address of shared or local memory to pass.
            place = self._parameter(sources[0])
            return (
                _OPAQUE
                if not place
                else _BOUNDS
                if self._pointers.get(place, Pointer()).is_bounds
                else "global"
            )
        if (
            name == "ld"
            or opcode.startswith("mul.wide")
            or re.fullmatch(r"cvt\.[su]64\.[su](8|16|32)", opcode)
        ):
            return _OFFSET
        classes = [self._class(source) for source in sources[: 2 if name == "selp" else None]]
        if None in classes:
            return _join(set(classes) - {None}) if name == "selp" else None
        if name in ("mov", "selp"):
            return _join(set(classes))
        if all(each == _OFFSET for each in classes):
            return _OFFSET
        if name in ("shl", "mul") and re.fullmatch(
            r"-?([2-9]|\d\d+)" if name == "mul" else r"[1-9]\d*", sources[1]
        ):
            return _OFFSET if classes[0] in (_OPAQUE, "global") else _MIXED  # What is scaled is an index.
        if name in ("add", "sub") and classes[1] == _OFFSET:
            return classes[0]
        if name == "add" and classes[0] == _OFFSET:
            return classes[1]
        return _OPAQUE if all(each in (_OFFSET, _OPAQUE, "global") for each in classes) else _MIXED

    def _twin(self, operand: str) -> str:
        return f"{operand}_in" if self._classes.get(operand) in _SPACES else operand

    def _twin_assignment(self, statement: _Statement) -> str | None:
        target = statement.operands[0]
        if self._classes.get(target) not in _SPACES or statement.opcode.startswith(_NO_RESULT):
            return None
        if statement.name == "ld":
            twin, place = self._twin(target), self._parameter(statement.operands[1])
            align = self._pointers.get(place, Pointer()).align if place else 1
            # The mask changes nothing, but lets ptxas join neighbouring accesses into wide ones.
            mask = f"\n\t{statement.guard}and.b64 {twin}, {twin}, -{align};" * (align >= 8)
            return f"\t{statement.guard}cvta.to.global.u64 {twin}, {target};{mask}"
        opcode = "mov.u64" if statement.name == "cvta" else statement.opcode
        return f"\t{statement.guard}{opcode} {', '.join(map(self._twin, statement.operands))};"

    def _access(self, line: str, statement: _Statement) -> str:
        address = _ADDRESS.search(line)
        space = self._classes.get(address[1]) if address else None
        allowed = {"ld": _SPACES, "st": ("shared", "local", "global"), "atom": ("shared", "global")}
        if not address or space not in allowed.get(statement.name, ()) or _names_a_space(statement.opcode):
            return line
        volatile = ".volatile" * (".volatile" in statement.opcode)
        if volatile and space not in ("shared", "global"):
            return line
        rest = statement.opcode.removeprefix(statement.name + volatile)
        line = line.replace(
            statement.opcode,
            f"{statement.name}{volatile}.{'global.nc' if space == _BOUNDS else space}{rest}",
            1,
        )
        if place := self._parameter(address[0]):
            return line.replace(address[0], f"[{place[0]}+{place[1]}]")
        return line.replace(f"[{address[1]}", f"[{self._twin(address[1])}")

    def rewritten(self) -> str:
        lines = []
        for line, statements in self._lines:
            single = statements[0] if len(statements) == 1 else None
            lines.append(self._access(line, single) if single else line)
            if single and (twin := self._twin_assignment(single)):
                lines.append(twin)
            lines += (
                f"\t.reg.u64 {r}_in;" for r in _WIDE_REGISTER.findall(line) if self._classes.get(r) in _SPACES
            )
        return "\n".join(lines)

    def writes_constant_memory(self) -> bool:
        stores = (
            line for line, statements in self._lines if statements and statements[0].name in ("st", "atom")
        )
        return any(
            self._classes.get(found[1]) == "const" for line in stores if (found := _ADDRESS.search(line))
        )


def _names_a_space(opcode: str) -> bool:
    return any(part in _SPACES for part in opcode.split("."))


def _join(classes: set[str | None]) -> str | None:
    if len(classes) <= 1:
        return next(iter(classes), None)
    return _OPAQUE if classes <= {_OFFSET, _OPAQUE, *_FROM_HOST} else _MIXED


def name_spaces(function: str, pointers: Pointers) -> tuple[str, bool]:
    """The function with its accesses made specific, and whether it writes to constant memory."""
    analysed = _Function(function, pointers)
    return analysed.rewritten(), analysed.writes_constant_memory() or "st.const" in function
