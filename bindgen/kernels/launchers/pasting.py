"""The files of runtime/ as the one text with which each module starts, and the names that it needs."""

import functools
import re
from pathlib import Path

_RUNTIME = Path(__file__).parent / "runtime"
# Each needs only those before it.
_PARTS = (
    "arrays.py",
    "arguments.py",
    "by_value.py",
    "device_state.py",
    "driver.py",
    "modules.py",
    "launching.py",
)
_IMPORT_OF_LIBRARY = re.compile(r"^(?:import|from) \w.*", re.MULTILINE)  # Not `from .driver import`.
_ANY_IMPORT = re.compile(r"^(?:import|from) .*\n+", re.MULTILINE)
_MODULE_OR_CLASS = re.compile(r"^(?:import|class) (\w+)", re.MULTILINE)

# The built-in names that the runtime may use. A kernel of such a name gets an underscore after it, so to add
# or to drop one would rename a user's launcher.
RESERVED_BUILT_INS = frozenset(
    """AttributeError False None OSError RuntimeError True TypeError ValueError __name__ abs all any bool
    bytes complex dict float getattr hasattr int isinstance len list map max memoryview next object open
    print property range reversed set str tuple type zip""".split()  # noqa: SIM905
)


@functools.cache
def pasted_runtime() -> str:
    """Its imports come first, each once."""
    text = "\n".join((_RUNTIME / name).read_text() for name in _PARTS)
    imports = sorted(set(_IMPORT_OF_LIBRARY.findall(text)))
    of_modules = [line for line in imports if line.startswith("import")]
    of_names = [line for line in imports if line.startswith("from")]
    return "\n".join([*of_modules, *of_names, "", _ANY_IMPORT.sub("", text)])


def reserved_names() -> set[str]:
    """Those that no launcher may take from the runtime."""
    return {*RESERVED_BUILT_INS, *_MODULE_OR_CLASS.findall(pasted_runtime())}
