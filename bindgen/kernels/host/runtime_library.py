"""One object that a program links in place of CUDA's libraries. It has CUDA or the simulator behind it.

Our runtime must see some calls first, such as each launch. A linker's --wrap does that, but only in a link
that is ours, and a library's user links without us. So this object has CUDA's public names itself. Each leads
to __wrap_NAME if runtime/ has one, and else to __real_NAME, which is what CUDA's own function is renamed to.

Each library with kernels has a copy. The linker takes the first, so a program has one runtime for all.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bindgen.kernels.setup import Setup, render
from bindgen.kernels.simulator import linking as simulation
from bindgen.kernels.steps import in_parallel, make_in_cache, short_hash
from bindgen.kernels.toolchain import binutils
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.support.errors import InputError
from bindgen.support.files import cache_folder
from bindgen.support.freshness import digest, identity

RUNTIME = Path(__file__).parent / "runtime"
_SOURCES = [
    RUNTIME / f"{name}.c"
    for name in (
        "by_value",
        "constants",
        "failures",
        "graphs",
        "known_bounds",
        "lifetime",
        "loading",
        "modules",
        "settings",
    )
]
# What the tables, the plugin, the Ada library and around_main.c call.
_OWN_EXPORTS = (
    "cuda_add_module",
    "cuda_has_kernel",
    "cuda_note_bounds",
    "cuda_before_main",
    "cuda_after_main",
)
_OF_RUNTIME = re.compile(r"(__)?cuda[A-Z]")
_OF_DRIVER = re.compile(r"cu[A-Z]")
# cudaFree waits too, but finalization calls it, where no exception may escape.
_WAITING_CALL = re.compile(
    r"cu(da)?((Device|Thread|Ctx|Stream|Event)Synchronize|(Stream|Event)Query|Memcpy(?!.*Async))"
)
_STATIC_RUNTIME = "libcudart_static.a"


@dataclass(frozen=True)
class RuntimeLibrary:
    object_file: Path
    archive: Path  # Of that object, for a link that may not need it.
    loaded: Path | None  # CUDA's runtime, if the program must find it when it starts.


@dataclass(frozen=True)
class _SharedLibrary:
    file: str
    symbols: list[str]
    cure: str


@cache
def runtime_library(setup: Setup) -> RuntimeLibrary:
    cudart = None if setup.options.simulate else _cudart(setup)
    own_files = sorted(
        [*RUNTIME.iterdir(), *HERE.glob("simulator/*.[chj]*"), *HERE.glob("host/entry_points*")]
    )
    key = short_hash(
        setup.gnat.fingerprint,
        setup.tools.toolkit,
        cudart and identity(cudart),
        _line_switches(setup),
        setup.bindings.manifest["files"],
        [digest(path) for path in (*own_files, Path(__file__), Path(simulation.__file__))],
    )
    folder = cache_folder("objects", key)
    result = RuntimeLibrary(
        object_file=folder / "cuda_runtime_of_bindgen.o",
        archive=folder / "libcuda_runtime_of_bindgen.a",
        loaded=cudart if cudart and cudart.name != _STATIC_RUNTIME else None,
    )
    make_in_cache(result.object_file, lambda: _build(setup, cudart, result), lambda: [result.archive])
    return result


def around_main(setup: Setup) -> Path:
    """For the link of an executable, with --wrap=main."""
    return _cached_object(setup, RUNTIME / "around_main.c")


def _cudart(setup: Setup) -> Path:
    names = [_STATIC_RUNTIME, *setup.bindings.manifest["libraries"]["runtime"]]
    if found := setup.tools.library(*names):
        return found
    raise InputError(
        f"the toolkit at {setup.tools.toolkit.origin} has no {' or '.join(names)}. "
        f"Install the rest of it, or build with --cuda-version {setup.tools.toolkit.name}."
    )


def _build(setup: Setup, cudart: Path | None, result: RuntimeLibrary) -> None:
    folder = result.object_file.parent
    steps = setup.steps
    declared = sorted({entry["symbol"] for entry in setup.bindings.functions()})
    objects = _cached_objects(setup, _SOURCES)
    shared_libraries = []
    aliases = {}
    if cudart:
        objects.append(_cached_object(setup, RUNTIME / "registration.c"))
        symbols = [each for each in binutils.defined_symbols(steps, cudart) if _OF_RUNTIME.match(each)]
        if result.loaded:
            cure = "Put CUDA's runtime library on LD_LIBRARY_PATH."
            shared_libraries.append(_SharedLibrary(cudart.name, symbols, cure))
        else:
            objects.append(_renamed(setup, [cudart], symbols, folder))
        if of_driver := [each for each in declared if _OF_DRIVER.match(each)]:
            file = setup.bindings.manifest["libraries"]["driver"][0]
            shared_libraries.append(_SharedLibrary(file, of_driver, "Install a recent driver of NVIDIA's."))
            symbols = [*symbols, *of_driver]
    else:
        unsupported = folder / "unsupported.c"
        unsupported.write_text(simulation.unsupported_calls(setup.bindings.manifest["declarations"]))
        parts = _cached_objects(setup, [*simulation.SOURCES, unsupported])
        defined = {symbol for part in parts for symbol in binutils.defined_symbols(steps, part)}
        symbols = sorted(each for each in defined if each in declared or _OF_RUNTIME.match(each))
        objects.append(_renamed(setup, parts, symbols, folder))
        aliases = simulation.aliases(declared)
        symbols += aliases

    wrappers = {symbol for each in objects for symbol in binutils.defined_symbols(steps, each)}
    entry_points = folder / "entry_points.c"
    text = render(
        "host/entry_points.c",
        cuda_major_version=setup.tools.toolkit.version[0],
        shared_libraries=shared_libraries,
        aliases=aliases,
        targets={
            each: f"__wrap_{each}" if f"__wrap_{each}" in wrappers else f"__real_{each}" for each in symbols
        },
        waiting_calls=_waiting_calls(setup, symbols),
    )
    entry_points.write_text(text)
    objects.append(_cached_object(setup, entry_points))
    exported = [*symbols, *_OWN_EXPORTS, simulation.SYMBOLS_FOR_KERNELS]
    binutils.join(steps, objects, result.object_file, exported=exported)
    binutils.make_archive(steps, [result.object_file], result.archive)


def _renamed(setup: Setup, parts: list[Path], symbols: list[str], folder: Path) -> Path:
    output = folder / "real.o"
    binutils.join(setup.steps, parts, output)
    binutils.rename(setup.steps, output, {symbol: f"__real_{symbol}" for symbol in symbols})
    return output


def _waiting_calls(setup: Setup, symbols: list[str]) -> dict[str, int]:
    """With the number of each one's parameters."""
    functions = (entry for entry in setup.bindings.functions() if _WAITING_CALL.match(entry["symbol"]))
    return {entry["symbol"]: len(entry["params"]) for entry in functions if entry["symbol"] in symbols}


def _line_switches(setup: Setup) -> list[str]:
    """While the user debugs Ada, gdb must step over these files. It does if it has no lines for them."""
    return [] if setup.options.is_for_debugger else ["-g"]


def _cached_objects(setup: Setup, sources: Iterable[Path]) -> list[Path]:
    return in_parallel(lambda source: _cached_object(setup, source), sources)


def _cached_object(setup: Setup, source: Path) -> Path:
    """One of bindgen's own C files, compiled once for each compiler."""
    headers = sorted([*RUNTIME.glob("*.h"), *HERE.glob("simulator/*.h")])
    includes = [f"-I{folder}" for folder in (RUNTIME, *setup.tools.toolkit.include_dirs)]
    switches = ["-O1", "-fPIC", "-fno-semantic-interposition", "-ffunction-sections", "-Wall", "-Wextra"]
    switches += [*_line_switches(setup), *includes]
    contents = [digest(path) for path in (source, *headers)]
    folder = cache_folder(
        "objects", short_hash(setup.gnat.fingerprint, setup.tools.toolkit, switches, contents)
    )
    output = folder / f"{source.stem}.o"
    command = [setup.gnat.gcc, "-c", *switches, source, "-o", output]
    return make_in_cache(output, lambda: setup.steps.run(command, folder))
