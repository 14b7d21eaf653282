"""Reads the kernels of a PTX file."""

import re
from dataclasses import dataclass


@dataclass
class Kernel:
    lines: list

    def instructions(self, *starts):
        """The names of those that start in one of these ways, in their order."""
        names = [re.sub(r"^@!?%\w+ ", "", line).split()[0].rstrip(";") for line in self.lines]
        return [name for name in names if name.startswith(starts)]

    def each_loop(self):
        """The lines that each backward branch repeats."""
        for end, line in enumerate(self.lines):
            branch = re.search(r"bra(?:\.uni)?\s+(\$\w+);", line)
            if branch and f"{branch[1]}:" in self.lines[:end]:
                yield Kernel(self.lines[self.lines.index(f"{branch[1]}:") : end])

    def loops(self):
        return Kernel([line for loop in self.each_loop() for line in loop.lines])


def kernels_in(ptx):
    kernels = {}
    for name, body in re.findall(r"\.entry (\w+)\(.*?^\{(.*?)^\}", ptx, re.S | re.M):
        lines = [line.strip() for line in body.splitlines()]
        kernels[name] = Kernel([line for line in lines if line and not line.startswith((".loc", "//"))])
    return kernels
