"""What `bindgen build` has been asked for, besides the program."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bindgen.kernels.program import WORK_FOLDER
from bindgen.snapshot import manifest
from bindgen.snapshot.for_build import snapshot_for
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.toolkit.layouts import Toolkit


@dataclass(frozen=True, kw_only=True)
class BuildRequest:
    options: dict[str, Any]  # The fields of Options that the command line has set.
    variables: dict[str, str]
    mains: tuple[str, ...]
    build_dir: Path | None
    verbose: bool
    needs_main: bool
    bindings: Request
    configured_snapshot: Path | None  # The `output` of the settings.
    named_snapshot: Path | None

    @property
    def chooses_bindings(self) -> bool:
        """If not, those that a project finds by itself come before the default ones."""
        has_choices = self.bindings != Request(target=self.bindings.target)
        return has_choices or bool(self.configured_snapshot or self.named_snapshot)

    def snapshot(self) -> tuple[Path, manifest.Manifest, Toolkit]:
        return snapshot_for(self.bindings, self.configured_snapshot, self.named_snapshot)

    def work_folder(self, sources: Path, name: str) -> Path:
        build_dir = self.build_dir or sources / WORK_FOLDER
        return build_dir.resolve() / name


def no_main_to_run(path: Path) -> InputError:
    return InputError(f"{path} has no main unit to run. For kernels alone, use bindgen build.")
