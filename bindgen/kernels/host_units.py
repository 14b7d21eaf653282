"""A program's units as the host's compiler has left them. The device's side starts from these."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.kernels.report import Constant, Kernel, Report
from bindgen.kernels.setup import Setup
from bindgen.kernels.sources import Sources
from bindgen.kernels.units import Ali, find_ali
from bindgen.support.errors import JobError

_ORDER_SWITCHES = [
    "-c",  # Only check, and write no file.
    "-l",  # List the order of elaboration.
    "-n",  # There is no main unit.
    "-x",  # Read no sources.
    "-ws",  # No warnings.
]
# A line of that list, such as "   ada.strings (spec)".
_LINE_OF_ORDER = re.compile(r"^\s+(?P<unit>\S+) \((?P<part>spec|body)\)", re.MULTILINE)


@dataclass(frozen=True)
class UnitPart:
    """A unit's spec or its body. Each is elaborated on its own."""

    unit: str
    is_body: bool


@dataclass(frozen=True)
class DeviceProject:
    """What gprbuild has made of a device.gpr."""

    sources: Sources
    switches: dict[str, list[str]]  # By the stem of each unit's object.


@dataclass(frozen=True, kw_only=True)
class HostUnits:
    reports: dict[Path, Report]  # By ALI file: the units whose kernels this build is to make.
    ali_folders: tuple[Path, ...]  # They also have the units that those depend on.
    sources: Sources  # The user's own, without the bindings.
    device_project: DeviceProject | None = None

    @cached_property
    def device_sources(self) -> Sources:
        if self.device_project:
            return self.device_project.sources.before(self.sources)
        return self.sources

    @property
    def kernels(self) -> list[Kernel]:
        return [kernel for report in self.reports.values() for kernel in report.kernels]

    @property
    def roots(self) -> list[Path]:
        """The ALI files of the units that have kernels or constant memory."""
        return [ali for ali, report in self.reports.items() if report.kernels or report.constants]

    def constant_named(self, symbol: str) -> Constant | None:
        for report in self.reports.values():
            for constant in report.constants:
                if constant.symbol == symbol:
                    return constant
        return None

    def ali_of(self, stem: str) -> Ali | None:
        path = find_ali(stem, self.ali_folders)
        return Ali.read(path) if path else None

    def folders_of_unit(self, ali: Path, unit: str) -> list[Path]:
        """Those of its source and of its ALI file, from which GNAT has found the files that hold no unit."""
        source = self.sources.file_of(unit, ali.stem)
        if source:
            return [source.parent, ali.parent]
        return [ali.parent]

    def elaboration_order(self, setup: Setup) -> list[UnitPart]:
        """That of GNAT's binder, for the roots and all that they depend on."""
        search = [f"-aO{folder}" for folder in self.ali_folders]
        command = [setup.gnat.gnatbind, *_ORDER_SWITCHES, *search, *self.roots]
        done = setup.steps.run(command, setup.work, check=False)
        if done.returncode:
            raise JobError(f"the kernels' packages have no order of elaboration:\n{done.stdout}{done.stderr}")
        lines = _LINE_OF_ORDER.finditer(done.stdout)
        return [UnitPart(line["unit"], is_body=line["part"] == "body") for line in lines]
