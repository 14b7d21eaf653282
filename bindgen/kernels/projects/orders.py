"""What `bindgen build` tells the drivers that its gprbuild runs, and what they report back.

gprbuild stands between the two, so all of it goes through files, in a folder that the environment names.
"""

import contextlib
import json
import os
import pickle
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from bindgen.kernels.products import Product
from bindgen.kernels.projects.roles import ORDERS_VARIABLE

if TYPE_CHECKING:
    from bindgen.kernels.host_units import DeviceProject
    from bindgen.toolkit.layouts import Toolkit

_ORDERS_FILE = "orders"
_FAILURE_FILE = "failure"


def are_given() -> bool:
    return ORDERS_VARIABLE in os.environ


def _given_folder() -> Path:
    return Path(os.environ[ORDERS_VARIABLE])


@dataclass(frozen=True, kw_only=True)
class Orders:
    folder: Path  # For this build alone.
    users_folder: Path
    verbose: bool
    snapshot: Path | None  # None if the project does not use CUDA.
    toolkit: "Toolkit | None"
    scenario: list[str]  # Settings for the projects that pass none.
    options: dict[str, Any]  # The fields of Options that the command line has set. They beat a project's.
    cuda_c_files: tuple[Path, ...]
    device_project: "DeviceProject | None"
    build_tree: Path | None  # Where gprbuild builds, if not in the projects' own folders.
    folder_of_executables: Path | None  # If it is not the project's.

    def give(self) -> dict[str, str]:
        """Returns the environment for gprbuild."""
        (self.folder / _ORDERS_FILE).write_bytes(pickle.dumps(self))
        return {ORDERS_VARIABLE: str(self.folder)}

    @classmethod
    def given(cls) -> Self | None:
        """None under plain gprbuild."""
        if not are_given():
            return None
        orders: Self = pickle.loads((_given_folder() / _ORDERS_FILE).read_bytes())
        return orders

    def report(self, product: Product) -> None:
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".product", delete=False) as file:
            pickle.dump(product, file)

    def products(self) -> list[Product]:
        reported = [pickle.loads(path.read_bytes()) for path in self.folder.glob("*.product")]
        return sorted(reported, key=lambda product: (product.kind, product.path))

    def compiled_objects(self) -> list[Path]:
        return sorted(Path(json.loads(path.read_text())) for path in self.folder.glob("*.compiled"))

    def first_failure(self) -> str | None:
        """The message with which a driver has failed, if one has."""
        path = self.folder / _FAILURE_FILE
        return os.fsdecode(path.read_bytes()) if path.is_file() else None


def report_compiled(object_file: Path) -> None:
    """This reads no orders, since it is done for each unit."""
    with tempfile.NamedTemporaryFile("w", dir=_given_folder(), suffix=".compiled", delete=False) as file:
        json.dump(str(object_file), file)


def report_failure(message: str) -> None:
    """Drivers run side by side, and the first to fail counts. Without the file, gprbuild's output must do."""
    with contextlib.suppress(OSError), open(_given_folder() / _FAILURE_FILE, "xb") as file:
        file.write(os.fsencode(message.strip()))
