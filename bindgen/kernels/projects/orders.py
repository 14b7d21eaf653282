"""What `bindgen build` tells the drivers that its gprbuild runs, and what they report back."""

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


def are_given() -> bool:
    return ORDERS_VARIABLE in os.environ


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
        (self.folder / "orders").write_bytes(pickle.dumps(self))
        return {ORDERS_VARIABLE: str(self.folder)}

    @classmethod
    def given(cls) -> Self | None:
        """None under plain gprbuild."""
        if not are_given():
            return None
        orders: Self = pickle.loads(Path(os.environ[ORDERS_VARIABLE], "orders").read_bytes())
        return orders

    def report(self, product: Product) -> None:
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".product", delete=False) as file:
            pickle.dump(product, file)

    def products(self) -> list[Product]:
        reported = [pickle.loads(path.read_bytes()) for path in self.folder.glob("*.product")]
        return sorted(reported, key=lambda product: (product.kind, product.path))

    def compiled_objects(self) -> list[Path]:
        return sorted(Path(json.loads(path.read_text())) for path in self.folder.glob("*.compiled"))


def report_compiled(object_file: Path) -> None:
    """This reads no orders, since it is done for each unit."""
    with tempfile.NamedTemporaryFile(
        "w", dir=os.environ[ORDERS_VARIABLE], suffix=".compiled", delete=False
    ) as file:
        json.dump(str(object_file), file)
