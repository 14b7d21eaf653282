"""Reads the kernels of a PTX file."""

import re
from dataclasses import dataclass

# A kernel, from ".entry NAME(" to the first brace that closes at the start of a line.
_ENTRY = re.compile(r"\.entry (?P<name>\w+)\(.*?^\{(?P<body>.*?)^\}", re.DOTALL | re.MULTILINE)
# The "@!%p1 " of "@!%p1 bra $L__BB0_2;".
_PREDICATE = re.compile(r"^@!?%\w+ ")
_BRANCH = re.compile(r"bra(?:\.uni)?\s+(?P<label>\$\w+);")


@dataclass
class Kernel:
    lines: list

    def instructions(self, *starts):
        """The names of those that start in one of these ways, in their order."""
        names = [_name_of_instruction(line) for line in self.lines]
        return [name for name in names if name.startswith(starts)]

    def each_loop(self):
        """The lines that each backward branch repeats."""
        for end, line in enumerate(self.lines):
            branch = _BRANCH.search(line)
            if not branch:
                continue
            target = f"{branch['label']}:"
            if target in self.lines[:end]:
                start = self.lines.index(target)
                yield Kernel(self.lines[start:end])

    def loops(self):
        """The lines of all loops together."""
        return Kernel([line for loop in self.each_loop() for line in loop.lines])


def _name_of_instruction(line):
    words = _PREDICATE.sub("", line).split()
    return words[0].rstrip(";")


def kernels_in(ptx):
    kernels = {}
    for entry in _ENTRY.finditer(ptx):
        lines = [line.strip() for line in entry["body"].splitlines()]
        code = [line for line in lines if line and not line.startswith((".loc", "//"))]
        kernels[entry["name"]] = Kernel(code)
    return kernels
