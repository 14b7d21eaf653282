"""Two more kernels, which do on the device what GNAT's binder does on the host around its main."""

from collections.abc import Collection
from dataclasses import dataclass, field

ELABORATE = "cuda_elaboration__elaborate"
FINALIZE = "cuda_elaboration__finalize"


@dataclass(frozen=True)
class Call:
    symbol: str


@dataclass(frozen=True)
class MarkElaborated:
    """Sets a unit's counter, which GNAT tests before a call that may come too early."""

    symbol: str


@dataclass(frozen=True)
class Elaboration:
    steps: list[Call | MarkElaborated] = field(default_factory=list)
    finalizers: list[Call] = field(default_factory=list)


def is_needed(public_symbols: Collection[str]) -> bool:
    return any("___elab" in symbol or "__finalize_" in symbol for symbol in public_symbols)


def plan(order: list[tuple[str, str]], public_symbols: Collection[str]) -> Elaboration:
    """`order` has each unit's name with `spec` or `body`."""
    steps: list[Call | MarkElaborated] = []
    finalizers = []
    last_part = dict(order)
    for unit, part in order:
        prefix = unit.replace(".", "__")
        steps.append(Call(f"{prefix}___elab{part[0]}"))
        if part == last_part[unit]:
            steps.append(MarkElaborated(f"{prefix}_E"))
        finalizers.append(Call(f"{prefix}__finalize_{part}"))
    return Elaboration(
        steps=[step for step in steps if step.symbol in public_symbols],
        finalizers=[call for call in reversed(finalizers) if call.symbol in public_symbols],
    )
