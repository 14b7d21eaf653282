"""The switches of a user's unit for the device: those of its project that give it its meaning."""

import os
import re
from pathlib import Path

from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.setup import Setup
from bindgen.kernels.units import Ali, find_ali

# The rest choose messages, listings, optimizations or the host's processor.
_OF_MEANING = re.compile(
    r"""-gnat(
        83 | 95 | 05 | 12 | 2005 | 2012 | 2020 | 2022 | X0?   # The language
      | A | e[cp]=?.+ | eD.+ | eI\d+                          # Pragmas, preprocessing, the unit in its file
      | W. | i. | k\d+ | g | I                                # Encodings, names, what is allowed or ignored
      | a | p | -p | o\d* | E | B | V.+ | e[AFV]              # Checks
    )
    | -f(no-)?(short-enums | pack-struct(=\d+)?)""",
    re.VERBOSE,
)
# GNAT lets one switch stand for several, as -gnatao does for -gnata and -gnato. An ALI file has them apart.
_JOINED_CHECKS = re.compile(r"-gnat(?P<letters>[a-dfl-vBEU]{2,})")
# These turn assertions on, and undo a suppression of all checks.
_FOR_CHECKS = ("-gnata", "-gnat-p")


def device_switches(setup: Setup, host: HostUnits, stem: str) -> list[str]:
    written = _written_switches(setup, host, stem)
    switches = [switch for switch in written if _OF_MEANING.fullmatch(switch)]
    if setup.options.checks is False:
        switches = [switch for switch in switches if switch not in _FOR_CHECKS]
    return [*switches, *_places_of_definitions(host, stem, switches), *setup.options.check_switches]


def _written_switches(setup: Setup, host: HostUnits, stem: str) -> list[str]:
    """Those that device.gpr gives the unit, or else those that the host's compiler was given."""
    if host.device_project and stem in host.device_project.switches:
        written = []
        for switch in host.device_project.switches[stem]:
            written += _apart(switch)
        return written + setup.language_switches
    if ali := host.ali_of(stem):
        configuration = [f"-gnatec={file}" for file in _configuration_files(ali)]
        return ali.switches + configuration
    return setup.language_switches


def _uses_preprocessor_files(switches: list[str]) -> bool:
    return any(switch.startswith("-gnatep") for switch in switches)


def _places_of_definitions(host: HostUnits, stem: str, switches: list[str]) -> list[str]:
    """GNAT has found the preprocessor's files from the object folder, or beside the unit."""
    path = find_ali(stem, host.ali_folders)
    if not path or not _uses_preprocessor_files(switches):
        return []
    return [f"-I{folder}" for folder in host.folders_of_unit(path, Ali.read(path).name)]


def _apart(switch: str) -> list[str]:
    joined = _JOINED_CHECKS.fullmatch(switch)
    if not joined:
        return [switch]
    return [f"-gnat{letter}" for letter in joined["letters"]]


def _configuration_files(ali: Ali) -> list[str]:
    """An ALI file lists the preprocessor's files in the same way."""
    files = [name for name in ali.other_files if os.path.isabs(name)]
    if _uses_preprocessor_files(ali.switches):
        return [name for name in files if Path(name).suffix == ".adc"]
    return files
