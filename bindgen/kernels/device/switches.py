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
_JOINED_CHECKS = re.compile(r"-gnat([a-dfl-vBEU]{2,})")


def device_switches(setup: Setup, host: HostUnits, stem: str) -> list[str]:
    options = setup.options
    if host.device_project and stem in host.device_project.switches:
        written = [part for switch in host.device_project.switches[stem] for part in _apart(switch)]
        written += setup.language_switches
    elif ali := host.ali_of(stem):
        written = [*ali.switches, *(f"-gnatec={file}" for file in _configuration_files(ali))]
    else:
        written = setup.language_switches
    switches = [switch for switch in written if _OF_MEANING.fullmatch(switch)]
    if options.checks is False:
        switches = [switch for switch in switches if switch not in ("-gnata", "-gnat-p")]
    return [*switches, *_places_of_definitions(host, stem, switches), *options.check_switches]


def _places_of_definitions(host: HostUnits, stem: str, switches: list[str]) -> list[str]:
    """GNAT has found the preprocessor's files from the object folder, or beside the unit."""
    path = find_ali(stem, host.ali_folders)
    if not path or not any(switch.startswith("-gnatep") for switch in switches):
        return []
    return [f"-I{folder}" for folder in host.folders_of_unit(path, Ali.read(path).name)]


def _apart(switch: str) -> list[str]:
    joined = _JOINED_CHECKS.fullmatch(switch)
    return [f"-gnat{letter}" for letter in joined[1]] if joined else [switch]


def _configuration_files(ali: Ali) -> list[str]:
    """An ALI file lists the preprocessor's files in the same way."""
    files = [name for name in ali.other_files if os.path.isabs(name)]
    if any(switch.startswith("-gnatep") for switch in ali.switches):
        return [name for name in files if Path(name).suffix == ".adc"]
    return files
