"""What the user has chosen for a build."""

import os
from dataclasses import dataclass
from pathlib import Path

_KB = 1024
_TB = 1024**4
# A GPU gives a thread 512 KB for both stacks and all of its frames.
THREAD_BYTES = range(16, 384 * _KB + 1)
# No GPU has more memory.
HEAP_BYTES = range(1, _TB + 1)


@dataclass(frozen=True, kw_only=True)
class Options:
    architectures: tuple[str, ...] = ()
    checks: bool | None = None  # None leaves them to each unit's switches.
    simulate: bool = False
    debug: bool = False
    keep_ptx: bool = False
    keep_c: bool = False
    report: bool = False
    output: Path | None = None
    survives_failures: bool = False
    stack_size: int = 8192
    secondary_stack_size: int = 4096
    heap_size: int | None = None  # None leaves it to CUDA.

    @property
    def is_for_debugger(self) -> bool:
        """That changes the CUDA C. So it is off in the tests under UBSan, which check the C that ships."""
        return self.simulate and self.debug and not os.environ.get("BINDGEN_UBSAN")

    @property
    def check_switches(self) -> list[str]:
        """They come after a unit's own."""
        if self.checks is None:
            return []
        if self.checks:
            return ["-gnat-p", "-gnata"]  # Undoes an earlier -gnatp, and turns assertions on.
        return ["-gnatp"]  # Suppresses all checks.
