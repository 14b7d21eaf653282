"""The files of runtime/ as the one text with which each module starts, and the names that it needs."""

import functools
import re
from pathlib import Path

from bindgen.emit import support

_RUNTIME = Path(__file__).parent / "runtime"
_SUPPORT = Path(support.__file__).parent
# Each needs only those before it.
_PARTS = (
    _SUPPORT / "_dlpack.py",
    _SUPPORT / "_streams.py",
    _RUNTIME / "driver.py",
    _RUNTIME / "contexts.py",
    _RUNTIME / "ordering.py",
    _RUNTIME / "uploads.py",
    _RUNTIME / "elements.py",
    _RUNTIME / "arrays.py",
    _RUNTIME / "by_value.py",
    _RUNTIME / "libraries.py",
    _RUNTIME / "frames.py",
    _RUNTIME / "array_fields.py",
    _RUNTIME / "scalars.py",
    _RUNTIME / "arguments.py",
    _RUNTIME / "sizes.py",
    _RUNTIME / "device_state.py",
    _RUNTIME / "modules.py",
    _RUNTIME / "images.py",
    _RUNTIME / "constants.py",
    _RUNTIME / "repeats.py",
    _RUNTIME / "launching.py",
)
# Of the standard library: not `from .driver import`, nor `from bindgen.emit import`.
_IMPORT_OF_LIBRARY = re.compile(r"^(?:import|from) (?!bindgen\b)\w.*", re.MULTILINE)
_ANY_IMPORT = re.compile(r"^(?:import|from) [^(\n]*(?:\([^)]*\))?\n+", re.MULTILINE)
_MODULE_OR_CLASS = re.compile(r"^(?:import|class) (\w+)", re.MULTILINE)

# The built-in names that the runtime may use. A kernel of such a name gets an underscore after it, so to add
# or to drop one would rename a user's launcher.
RESERVED_BUILT_INS = frozenset(
    """AttributeError BufferError False IndexError KeyError None OSError OverflowError RuntimeError True
    TypeError ValueError __name__ abs all any bool bytes complex dict float getattr hasattr int isinstance len
    list map max memoryview next object open print property range reversed set str tuple type zip""".split()  # noqa: SIM905
)


@functools.cache
def pasted_runtime() -> str:
    """Its imports come first, each once."""
    text = "\n".join(part.read_text() for part in _PARTS)
    imports = sorted(set(_IMPORT_OF_LIBRARY.findall(text)))
    of_modules = [line for line in imports if line.startswith("import")]
    of_names = [line for line in imports if line.startswith("from")]
    return "\n".join([*of_modules, *of_names, "", _ANY_IMPORT.sub("", text)])


def reserved_names() -> set[str]:
    """Those that no launcher may take from the runtime."""
    return {*RESERVED_BUILT_INS, "DeviceArray", *_MODULE_OR_CLASS.findall(pasted_runtime())}
