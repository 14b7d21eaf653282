"""The plugin for GNAT, built once for each compiler from the C++ in ../plugin."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bindgen.kernels.steps import Steps, make_in_cache, short_hash
from bindgen.kernels.toolchain.gnat import HERE, Gnat
from bindgen.support.files import cache_folder
from bindgen.support.progress import progress

NAME = "ada_cuda"
SOURCES = HERE / "plugin"
_ARGUMENT = f"-fplugin-arg-{NAME}"


def compile_command(gnat: Gnat) -> list[object]:
    """GCC's own headers count as the system's, so that the warnings are about the plugin."""
    language = ["-std=gnu++17", "-fno-rtti", "-Wall", "-Wextra"]
    return [gnat.need("g++"), *language, "-isystem", gnat.need("plugin")]


@dataclass(frozen=True)
class Plugin:
    library: Path

    @classmethod
    def built(cls, gnat: Gnat, steps: Steps) -> "Plugin":
        units = sorted(SOURCES.rglob("*.cc"))
        headers = sorted(SOURCES.rglob("*.h"))
        contents = [path.read_bytes() for path in (*units, *headers)]
        folder = cache_folder("plugins", short_hash(gnat.fingerprint, *contents))
        output = folder / f"{NAME}.so"

        def make() -> None:
            command = compile_command(gnat)
            progress(f"Building the plugin for GNAT {gnat.major}, once")
            # As one unit: GCC's headers take far longer to read than any of these files.
            includes = [f"--include={unit}" for unit in units]
            steps.run([*command, "-shared", "-fPIC", *includes, "-xc++", "/dev/null", "-o", output], folder)

        return cls(make_in_cache(output, make))

    def switches(self, side: Literal["host", "device"], report: Path) -> list[str]:
        return [f"-fplugin={self.library}", f"{_ARGUMENT}-side={side}", f"{_ARGUMENT}-report={report}"]

    def switches_for_many_units(self, reports: Path) -> list[str]:
        """On the host. Each report is named after its unit's file."""
        return [f"-fplugin={self.library}", f"{_ARGUMENT}-side=host", f"{_ARGUMENT}-reports={reports}"]

    @property
    def debugging_switches(self) -> list[str]:
        """With these too, a device unit's report describes its variables and types."""
        return [
            # GNAT prepares its types for a debugger only with -g.
            "-g",
            "-fgnat-encodings=minimal",
            # These keep GCC's notes out of the code.
            "-fno-var-tracking-assignments",
            "-gno-statement-frontiers",
            f"{_ARGUMENT}-debugging=yes",
        ]
