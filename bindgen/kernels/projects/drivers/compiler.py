"""Compiles an Ada unit for the host, with the plugin, and keeps what the device's side will need of it.

gprbuild decides by time stamps whether to compile, link or build a library, and knows nothing of what the
kernels depend on: a body in another project, a scenario variable, a header, bindgen itself. So some objects
are left looking out of date. gprbuild then comes back to the drivers in each build, and they go by content.
"""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.projects import orders
from bindgen.kernels.projects.compilations import Compilation, KeptUnit
from bindgen.kernels.projects.settings import PREFIX, without_settings
from bindgen.kernels.steps import Steps
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.kernels.toolchain.plugin import Plugin
from bindgen.kernels.units import Ali, UnitRecord
from bindgen.system import locked, write_if_changed

# gprbuild takes an object that is older than its ALI file for out of date, and two seconds for none.
_SECONDS_BEHIND = 4
# GNAT's tools compile the binder's file with the switches in an ALI file, and libraries ship theirs.
_PLUGIN_SWITCH = re.compile(rb"^A -[fi]plugin.*\n", re.MULTILINE)


def main(arguments: list[str]) -> int:
    gnat = Gnat.installed()
    compilation = Compilation.of(arguments)
    if not compilation:
        return subprocess.call([gnat.gcc, *without_settings(arguments)])
    if not orders.are_given() and not any(each.startswith(PREFIX) for each in arguments):
        raise InputError(
            "the project's Compiler has bindgen's driver without its settings. Add: "
            'for Trailing_Required_Switches ("Ada") use CUDA_Kernels.Settings;'
        )
    object_file = Path.cwd() / f"{compilation.stem}.o"
    kept = KeptUnit.beside(object_file)
    kept.folder.mkdir(parents=True, exist_ok=True)
    with locked(kept.folder):
        status = _compile(gnat, arguments, compilation, object_file)
    if status or not object_file.is_file():
        return status
    write_if_changed(kept.sources_file, json.dumps(compilation.sources.to_json()))
    if orders.are_given():
        orders.report_compiled(object_file)
    # `bindgen build` may add switches, which plain gprbuild must not then find in the object.
    if orders.are_given() or _concerns_kernels(kept, object_file):
        behind = time.time() - _SECONDS_BEHIND
        os.utime(object_file, (behind, behind))
    return 0


def _compile(gnat: Gnat, arguments: list[str], compilation: Compilation, object_file: Path) -> int:
    kept = KeptUnit.beside(object_file)
    ali = object_file.with_suffix(".ali")
    plugin = Plugin.built(gnat, Steps())
    # A kernel's host copy may call what only the device has. The linker drops it with its users.
    added = ["-ffunction-sections", *plugin.switches("host", kept.report)]
    recipe = (compilation.source, compilation.switches, compilation.sources.naming, added)
    record = UnitRecord(kept.copy_of(ali), compilation.sources, recipe)
    if record.holds():
        for file in (ali, object_file):
            shutil.copyfile(kept.copy_of(file), file)
        return 0

    record.begin()
    kept.copy_of(ali).unlink(missing_ok=True)
    status = subprocess.call([gnat.gcc, *added, *without_settings(arguments)])
    # With a switch such as -gnatc or -gnats, GNAT only checks.
    if status == 0 and ali.is_file() and object_file.is_file():
        ali.write_bytes(_PLUGIN_SWITCH.sub(b"", ali.read_bytes()))
        for file in (object_file, ali):
            shutil.copyfile(file, kept.copy_of(file))
        record.finish([kept.copy_of(object_file), kept.report])
    return status


def _concerns_kernels(kept: KeptUnit, object_file: Path) -> bool:
    """A main counts too, since its link chooses between a GPU and the simulator."""
    reported = json.loads(kept.report.read_text(errors="surrogateescape"))
    if any(key in reported for key in ("kernels", "constants", "launches")):
        return True
    return Ali.read(object_file.with_suffix(".ali")).can_be_main
