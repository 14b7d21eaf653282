"""What a program links for the libraries that `--with` or a rule file has added to its bindings."""

from collections.abc import Iterable
from pathlib import Path

from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import make_in_cache, short_hash
from bindgen.kernels.toolchain import binutils
from bindgen.support.closure import closure
from bindgen.support.files import cache_folder, is_in_cache
from bindgen.support.freshness import digest

# The runtime library stands for these modules of a manifest.
_BEHIND_RUNTIME_LIBRARY = ("runtime", "driver")
# It comes with the driver, so a machine that only builds does not have it.
_NVML = "nvml"
# It loads its built-in library by name, and some of its wheels have no run path to that.
_NVRTC = "nvrtc"
# The program's run path then also serves what its libraries load.
_PATH_FOR_ALL_LIBRARIES = "-Wl,--disable-new-dtags"
_SHIM = "ada/thin/cuda_shim.c"
_SHIM_SWITCHES = ["-O2", "-w", "-fPIC", "-ffunction-sections", "-fdata-sections"]


def linker_inputs(setup: Setup) -> list[str]:
    """A file or a switch for each library."""
    inputs = []
    for module, names in _names_by_module(setup).items():
        if found := _find(setup, *names):
            inputs.append(str(found))
            if module == _NVRTC and is_in_cache(found):
                inputs.append(_PATH_FOR_ALL_LIBRARIES)
        elif module == _NVML:
            inputs.append(str(_stand_in_for_nvml(setup, soname=names[0])))
        else:
            inputs.append(f"-l:{names[0]}")
    return inputs


def found_libraries(setup: Setup) -> list[Path]:
    """Those that the toolkit has, with what they need of it."""
    found = [_find(setup, *names) for names in _names_by_module(setup).values()]
    return with_dependencies(setup, [library for library in found if library])


def with_dependencies(setup: Setup, libraries: Iterable[Path]) -> list[Path]:
    """cuSOLVER needs cuSPARSE, which needs nvJitLink. Each may lie in a wheel of its own."""

    def needed_by(library: Path) -> list[Path]:
        if ".so" not in library.name:
            return []
        found = [setup.tools.library(name) for name in binutils.needed_libraries(setup.steps, library)]
        return [each for each in found if each]

    return closure(libraries, needed_by)


def shim_objects(setup: Setup) -> list[Path]:
    """The bindings' shim, if they have one, compiled with the headers of this build."""
    bindings = setup.bindings
    if _SHIM not in bindings.manifest["files"]:
        return []
    source = bindings.folder / _SHIM
    folders = [*setup.tools.toolkit.include_dirs, *bindings.include_dirs]
    switches = [*_SHIM_SWITCHES, *(f"-I{folder}" for folder in folders)]
    # The manifest has the hashes of the headers.
    contents = [digest(source), bindings.manifest["inputs"]["headers"]]
    folder = cache_folder("objects", short_hash(setup.gnat.fingerprint, switches, contents))
    output = folder / "cuda_shim.o"
    command = [setup.gnat.gcc, "-c", *switches, source, "-o", output]
    return [make_in_cache(output, lambda: setup.steps.run(command, folder))]


def _names_by_module(setup: Setup) -> dict[str, list[str]]:
    """The possible file names of each library. One that is all in its headers, as NVTX, has none."""
    libraries = setup.bindings.manifest["libraries"]
    return {
        module: names
        for module, names in libraries.items()
        if names and module not in _BEHIND_RUNTIME_LIBRARY
    }


def _find(setup: Setup, *names: str) -> Path | None:
    """In the toolkit, or else beside a folder of headers that the bindings were made from."""
    if found := setup.tools.library(*names):
        return found
    for include_dir in setup.bindings.include_dirs:
        for folder in ("lib64", "lib"):
            for name in names:
                if (path := include_dir.parent / folder / name).is_file():
                    return path
    return None


def _stand_in_for_nvml(setup: Setup, soname: str) -> Path:
    """A library of empty functions, for the linker alone. The program loads the driver's by the same name."""
    symbols = {entry["symbol"] for entry in setup.bindings.functions() if entry["header"] == "nvml.h"}
    text = "".join(f"void {symbol}(void) {{}}\n" for symbol in sorted(symbols))
    folder = cache_folder("objects", short_hash(setup.gnat.fingerprint, soname, text))
    source = folder / "stand_in.c"
    output = folder / soname

    def work() -> None:
        source.write_text(text)
        command = [setup.gnat.gcc, "-shared", "-fPIC", f"-Wl,-soname,{soname}", source, "-o", output]
        setup.steps.run(command, folder)

    return make_in_cache(output, work)
