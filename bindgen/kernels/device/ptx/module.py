"""GCC's PTX as separate functions and variables, and back to one text."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bindgen.kernels.units import closure

_ITEM = re.compile(r"^// BEGIN (?:GLOBAL )?(FUNCTION|VAR) (DECL|DEF): (\S+)\n", re.MULTILINE)
_FILE = re.compile(r"^\s*\.file\s+(\d+) \"(.*)\"\n", re.MULTILINE)
_COMMENT = re.compile(r"[ \t]*//.*|[ \t]*/\*.*?\*/")
_NAME = re.compile(r"(?<![\w%.$])[A-Za-z_$][\w$]*")
_RESULTS = re.compile(r"(?<![\w.%])[a-z][\w.:]*\s+(\{[^{};]*\}|%[\w|%]+)\s*[,;]")
_VERSION = "7.8"  # The first with all that the rewrites use. An older one lets older drivers read it.


def assignments(function: str) -> Counter[str]:
    """How many statements may assign to each register."""
    return Counter(re.findall(r"%\w+", " ".join(_RESULTS.findall(function))))


def with_registers(function: str, types: Mapping[str, str]) -> str:
    """The function with these registers declared."""
    declared = "".join(f"\n\t.reg.{kind} {name};" for name, kind in types.items())
    return function.replace("\n{", "\n{" + declared, 1)


@dataclass
class Module:
    functions: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    declared: dict[str, str] = field(default_factory=dict)
    files: dict[int, str] = field(default_factory=dict)
    foreign: str = ""  # Whole definitions from nvcc.

    @classmethod
    def parse(cls, text: str) -> "Module":
        module = cls(files={int(number): name for number, name in _FILE.findall(text)})
        parts = _ITEM.split(_FILE.sub("", text))
        for kind, form, name, body in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
            table = (
                module.declared
                if form == "DECL"
                else module.functions
                if kind == "FUNCTION"
                else module.variables
            )
            table[name] = "\n".join(line for line in _COMMENT.sub("", body).split("\n") if line.strip())
        return module

    def defines(self, name: str) -> bool:
        return name in self.functions or name in self.variables

    def names_in(self, name: str) -> list[str]:
        text = self.functions.get(name) or self.variables.get(name, "")
        return [
            n
            for n in dict.fromkeys(_NAME.findall(text))
            if n != name and (n in self.declared or self.defines(n))
        ]

    def keep(self, roots: Iterable[str]) -> None:
        """Drops what the roots do not reach."""
        kept = set(closure(roots, self.names_in))
        for table in (self.functions, self.variables, self.declared):
            for name in table.keys() - kept:
                del table[name]

    @property
    def undefined(self) -> list[str]:
        return [name for name in self.declared if not self.defines(name)]

    def rename(self, names: dict[str, str]) -> None:
        for table in (self.functions, self.variables, self.declared):
            old = dict(table)
            table.clear()
            table |= {
                names.get(key, key): _NAME.sub(lambda n: names.get(n[0], n[0]), text)
                for key, text in old.items()
            }

    def text(self, architecture: int) -> str:
        lines = [f".version {_VERSION}", f".target sm_{architecture}", ".address_size 64", ""]
        lines += (f'.file {number} "{name}"' for number, name in self.files.items())
        lines += [self.foreign, *(self.declared[name] for name in self.undefined)]
        headings = (text.partition("\n")[0] for text in self.functions.values())
        lines += (f"{heading};" for heading in headings if ".entry " not in heading)
        # Initial values may point at each other, as a tagged type's tables do.
        values = " ".join(text.partition("=")[2] for text in self.variables.values())
        pointed_at = [name for name in dict.fromkeys(_NAME.findall(values)) if name in self.variables]
        bare = {name: text.strip().removeprefix(".visible ") for name, text in self.variables.items()}
        lines += (f".extern {bare[name].partition('=')[0].strip(' ;')};" for name in pointed_at)
        lines += (
            f".visible {bare[name]}" if name in pointed_at else text for name, text in self.variables.items()
        )
        lines += (f"\n{text}" for text in self.functions.values())
        return "\n".join(lines) + "\n"
