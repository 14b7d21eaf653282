"""The declarations that take their names last, and so never change the name or the place of another."""

from bindgen.model.declarations import Declaration, Function


def is_latecomer(declaration: Declaration) -> bool:
    """Snapshots that were made before such ones could be bound have given their names to others."""
    return isinstance(declaration, Function) and declaration.macro is not None
