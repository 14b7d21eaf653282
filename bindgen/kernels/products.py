"""What a build has made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Product:
    kind: Literal["executable", "library", "module for Python"]
    path: Path
    others: list[Path]  # What was written beside it.
    needs_gpu: bool = False  # For an executable.
