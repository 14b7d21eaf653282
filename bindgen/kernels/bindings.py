"""A snapshot's Ada, copied into the cache and compiled there once for each compiler."""

import re
import shutil
from functools import cached_property
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.program import ADA_SUFFIXES, Program, code_of, files_in, unit_file
from bindgen.kernels.steps import JOBS, Steps, made_once, short_hash
from bindgen.kernels.toolchain.cuda_tools import CudaTools
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.snapshot import manifest
from bindgen.system import cache_folder, locked, progress, sha256

_ALWAYS = ("cuda-internal",)


class Bindings:
    def __init__(self, snapshot: Path, stored: manifest.Manifest, gnat: Gnat, steps: Steps) -> None:
        self.manifest, self._gnat, self._steps = stored, gnat, steps
        names = [name for name in stored["files"] if name.startswith("ada/")]
        if "ada/host/cuda-internal.ads" not in names:
            raise InputError(
                f"{snapshot} cannot launch kernels: it lacks CUDA.Internal. "
                "Use a snapshot of the whole CUDA API, with its Ada."
            )
        contents = {name: (snapshot / name).read_bytes() for name in names}
        self.folder = cache_folder(
            "bindings", short_hash(gnat.fingerprint, names, sha256(b"".join(contents.values())))
        )
        self.ada, self.objects = self.folder / "ada", self.folder / "objects"
        with locked(self.folder):
            if not self.ada.is_dir():
                shutil.rmtree(self.folder / "new", ignore_errors=True)
                for name, data in contents.items():
                    (self.folder / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                    (self.folder / "new" / name).write_bytes(data)
                self.objects.mkdir(exist_ok=True)
                (self.folder / "new/ada").rename(self.ada)

    @property
    def host_dirs(self) -> tuple[Path, ...]:
        return self.ada / "host", self.ada / "thin"

    @cached_property
    def sources(self) -> dict[str, Path]:
        return files_in(self.host_dirs, ADA_SUFFIXES)

    def compile_for(self, program: Program) -> None:
        """Compiles the units that the program names. One that this misses is compiled with the program."""
        text = " ".join(map(code_of, program.sources.values())).lower()
        named = {name.replace(".", "-") for name in re.findall(r"\b(?:cuda\.\w+|\w+_h)\b", text)}
        with locked(self.folder):
            files = [
                file
                for stem in sorted({*named, *_ALWAYS})
                if (file := unit_file(self.sources, stem)) and not (self.objects / f"{stem}.done").exists()
            ]
            if files:
                progress("Compiling the bindings, once")
                switches = ["-O2", "-gnatn", "-ffunction-sections", "-gnatws", self._gnat.extensions_switch]
                search = [f"-aI{folder}" for folder in self.host_dirs]
                self._steps.run(
                    [self._gnat.gnatmake, "-q", "-c", f"-j{JOBS}", *switches, *search, *files], self.objects
                )
            for file in files:
                (self.objects / f"{file.stem}.done").touch()

    def symbols(self) -> list[str]:
        functions = (entry for entry in self.manifest["declarations"] if entry["kind"] == "function")
        return sorted({entry["symbol"] for entry in functions if entry.get("symbol")})

    def libraries(self, tools: CudaTools) -> list[str]:
        """The linker's switches. A library that the program does not call is not recorded in it."""
        switches = ["-Wl,--as-needed"]
        for module, files in self.manifest["libraries"].items():
            static = ["libcudart_static.a"] if module == "runtime" else []
            if module == "driver":
                switches.append(str(self._driver_stub(files[0])))
            elif not (found := tools.library(*static, *files)):
                switches += [f"-l:{files[0]}"]
            else:
                switches += [str(found), *([] if found.suffix == ".a" else [f"-Wl,-rpath,{found.parent}"])]
        return [*switches, "-ldl", "-lrt", "-lpthread", "-lm"]

    def _driver_stub(self, name: str) -> Path:
        """Stands in for the driver's library at link time, so that building needs no driver."""

        def make(output: Path) -> None:
            symbols = (symbol for symbol in self.symbols() if re.match("cu[A-Z]", symbol))
            (self.folder / "stub.c").write_text("".join(f"void {symbol}(void) {{}}\n" for symbol in symbols))
            command = [self._gnat.gcc, "-shared", "-fPIC", f"-Wl,-soname,{name}", "stub.c", "-o", output]
            self._steps.run(command, self.folder)

        return made_once(self.folder / name, make)
