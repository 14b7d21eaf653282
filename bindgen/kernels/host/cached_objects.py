"""bindgen's own C files, compiled into the cache once for each compiler."""

from collections.abc import Iterable
from pathlib import Path

from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import in_parallel, make_in_cache, short_hash
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.support.files import cache_folder
from bindgen.support.freshness import digest

RUNTIME = Path(__file__).parent / "runtime"
_SWITCHES = ["-O1", "-fPIC", "-fno-semantic-interposition", "-ffunction-sections", "-Wall", "-Wextra"]


def line_switches(setup: Setup) -> list[str]:
    """While the user debugs Ada, gdb must step over these files. It does if it has no lines for them."""
    return [] if setup.options.is_for_debugger else ["-g"]


def cached_objects(setup: Setup, sources: Iterable[Path]) -> list[Path]:
    return in_parallel(lambda source: cached_object(setup, source), sources)


def cached_object(setup: Setup, source: Path) -> Path:
    headers = sorted([*RUNTIME.glob("*.h"), *HERE.glob("simulator/*.h")])
    includes = [f"-I{folder}" for folder in (RUNTIME, *setup.tools.toolkit.include_dirs)]
    switches = [*_SWITCHES, *line_switches(setup), *includes]
    contents = [digest(path) for path in (source, *headers)]
    key = short_hash(setup.gnat.fingerprint, setup.tools.toolkit, switches, contents)
    folder = cache_folder("objects", key)
    output = folder / f"{source.stem}.o"
    command = [setup.gnat.gcc, "-c", *switches, source, "-o", output]
    return make_in_cache(output, lambda: setup.steps.run(command, folder))
