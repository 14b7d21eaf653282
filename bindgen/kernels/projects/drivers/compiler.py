"""Compiles an Ada unit for the host, with the plugin, and keeps what the device's side will need of it.

gprbuild decides by time stamps whether to compile, link or build a library, and knows nothing of what the
kernels depend on: a body in another project, a scenario variable, a header, bindgen itself. So some objects
are left looking out of date. gprbuild then comes back to the drivers in each build, and they go by content.

This starts once for each unit, so it imports what the .cu files need only when a unit names one.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from bindgen.kernels.projects import orders
from bindgen.kernels.projects.compilations import Compilation, KeptUnit, specs_folder
from bindgen.kernels.projects.roles import SETTINGS_PREFIX
from bindgen.kernels.projects.settings import without_settings
from bindgen.kernels.sources import files_in
from bindgen.kernels.steps import Steps
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.kernels.toolchain.plugin import Plugin
from bindgen.kernels.units import Ali, UnitRecord
from bindgen.support.errors import InputError
from bindgen.support.files import locked

# gprbuild takes an object that is older than its ALI file for out of date, and two seconds for none.
_SECONDS_BEHIND = 4
# The package of a .cu file. A unit's with clauses are known only once it compiles, so GNAT's text must tell.
_MISSING_SPEC = re.compile(rb'_cu\.[^"]*" not found')
# GNAT's tools compile the binder's file with the switches in an ALI file, and libraries ship theirs.
_PLUGIN_SWITCH = re.compile(rb"^A -[fi]plugin.*\n", re.MULTILINE)


def main(arguments: list[str]) -> int:
    gnat = Gnat.installed()
    compilation = Compilation.of(arguments)
    if not compilation:
        return subprocess.call([gnat.gcc, *without_settings(arguments)])
    if not orders.are_given() and not any(each.startswith(SETTINGS_PREFIX) for each in arguments):
        raise InputError(
            "the project's Compiler has bindgen's driver without its settings. Add: "
            'for Trailing_Required_Switches ("Ada") use CUDA_Kernels.Settings;'
        )
    unit = _Unit(gnat, arguments, compilation)
    with locked(unit.kept.folder):
        status = unit.compile()
        if status == 0 and unit.has_object:
            unit.hand_over()
    return status


class _Unit:
    def __init__(self, gnat: Gnat, arguments: list[str], compilation: Compilation) -> None:
        self._gnat = gnat
        self._arguments = arguments
        self._compilation = compilation
        self._sources = replace(compilation.sources, folders=(*compilation.sources.folders, specs_folder()))
        self._object = Path.cwd() / f"{compilation.stem}.o"
        self._ali = self._object.with_suffix(".ali")
        self.kept = KeptUnit.beside(self._object)
        self.kept.folder.mkdir(parents=True, exist_ok=True)

    @property
    def has_object(self) -> bool:
        """With a switch such as -gnatc or -gnats, GNAT only checks."""
        return self._object.is_file() and self.kept.copy_of(self._ali).is_file()

    def compile(self) -> int:
        if self._named_specs():
            self._write_specs()
        done = self._compile_unless_kept()
        if done.returncode and _MISSING_SPEC.search(done.stderr):
            self._write_specs()
            done = self._compile_unless_kept()
        sys.stderr.buffer.write(done.stderr)
        return done.returncode

    def hand_over(self) -> None:
        """Leaves the compiled unit as gprbuild and the other drivers are to find it."""
        self.kept.seal(self._ali, self._sources)
        specs = self._named_specs()
        if specs:
            from bindgen.kernels.projects.drivers.cuda_c_specs import compile_specs

            compile_specs(self._gnat, self._arguments, specs)
        if orders.are_given():
            orders.report_compiled(self._object)
        # `bindgen build` may add switches, which plain gprbuild must not then find in the object.
        if orders.are_given() or specs or self._concerns_kernels():
            behind = time.time() - _SECONDS_BEHIND
            os.utime(self._object, (behind, behind))

    def _compile_unless_kept(self) -> subprocess.CompletedProcess[bytes]:
        kept = self.kept
        compilation = self._compilation
        plugin = Plugin.built(self._gnat, Steps())
        # A kernel's host copy may call what only the device has. The linker drops it with its users.
        added = ["-ffunction-sections", f"-I{specs_folder()}", *plugin.switches("host", kept.report)]
        recipe = (compilation.source, compilation.switches, compilation.sources.naming, added)
        record = UnitRecord(kept.copy_of(self._ali), self._sources, recipe)
        if record.holds():
            for file in (self._ali, self._object):
                shutil.copyfile(kept.copy_of(file), file)
            return subprocess.CompletedProcess(args=[], returncode=0, stderr=b"")

        record.begin()
        kept.copy_of(self._ali).unlink(missing_ok=True)
        done = subprocess.run(
            [self._gnat.gcc, *added, *without_settings(self._arguments)], stderr=subprocess.PIPE
        )
        if done.returncode == 0 and self._ali.is_file() and self._object.is_file():
            self._ali.write_bytes(_PLUGIN_SWITCH.sub(b"", self._ali.read_bytes()))
            for file in (self._object, self._ali):
                shutil.copyfile(file, kept.copy_of(file))
            record.finish([kept.copy_of(self._object), kept.report])
        return done

    def _write_specs(self) -> None:
        from bindgen.kernels.projects.drivers.cuda_c_specs import write_specs

        write_specs(self._arguments, self._compilation)

    def _named_specs(self) -> list[Path]:
        """Those of .cu files that the unit depended on when it was last compiled. All, if that has failed."""
        specs = files_in((specs_folder(),), (".ads",))
        ali = self.kept.copy_of(self._ali)
        if not specs or not ali.is_file():
            return list(specs.values())
        return [specs[name] for name in Ali.read(ali).dependencies if name in specs]

    def _concerns_kernels(self) -> bool:
        """A main counts too, since its link chooses between a GPU and the simulator."""
        reported = json.loads(self.kept.report.read_text(errors="surrogateescape"))
        if any(key in reported for key in ("kernels", "constants", "launches")):
            return True
        return Ali.read(self._ali).can_be_main
