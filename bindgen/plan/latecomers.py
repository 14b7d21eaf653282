"""The declarations that take their names last, and so never change the name or the place of another."""

from bindgen.model.declarations import Constant, Declaration, Function
from bindgen.model.values import is_composite


def is_latecomer(declaration: Declaration) -> bool:
    """Snapshots that were made before such ones could be bound have given their names to others."""
    if isinstance(declaration, Constant):
        return is_composite(declaration.value)
    return isinstance(declaration, Function) and declaration.macro is not None
