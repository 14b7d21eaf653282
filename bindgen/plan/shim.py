"""C functions that stand between a language and what it cannot call itself."""

from collections.abc import Callable
from dataclasses import dataclass

from bindgen.model.declarations import Function, Model
from bindgen.model.types import VA_LIST, Blob, Complex, CType, Pointer, Ref, Scalar, Signature, Vector, spell
from bindgen.plan.context import Context


@dataclass(frozen=True)
class ShimCall:
    """The shim takes the function's address if it has one, then the place for a result that goes by
    address, then the arguments."""

    symbol: str
    function: Function
    by_address: tuple[bool, ...]
    result_by_address: bool
    returns: bool

    @property
    def c_result(self) -> str:
        return f"__typeof__({spell(self.function.signature.result)})"

    @property
    def c_params(self) -> list[str]:
        return [
            VA_LIST if isinstance(param, Blob) and param.name == VA_LIST else f"__typeof__({spell(param)})"
            for param in self.function.signature.params
        ]


def _goes_by_address(model: Model, ctype: CType) -> bool:
    resolved = model.resolve(ctype)
    if isinstance(resolved, Blob):
        return resolved.name != VA_LIST
    wide = isinstance(resolved, Scalar) and resolved.size == 16 and resolved.kind != "float"
    return wide or isinstance(resolved, Complex | Vector) or model.record(resolved) is not None


def _shim_call(context: Context, function: Function) -> ShimCall | str:
    """The call through the shim, or the reason that there can be none."""
    model, signature = context.model, function.signature
    why = "it is defined in the header" if function.symbol is None else "its values cannot be passed directly"
    if context.shim is None:
        return f"{why}, and these bindings have no C shim"
    if signature.variadic:
        return f"{why}, and a C shim cannot pass on variadic arguments"
    if not is_spellable(signature):
        return f"{why}, and a C shim cannot name its anonymous types"
    return ShimCall(
        f"{context.name}_shim_{function.name}",
        function,
        tuple(_goes_by_address(model, param) for param in signature.params),
        _goes_by_address(model, signature.result),
        not model.is_void(signature.result),
    )


def indirect_calls(
    context: Context, can_call: Callable[[Signature], bool]
) -> tuple[dict[Ref, ShimCall], dict[Ref, str]]:
    """For what a language cannot call itself: the calls through the shim, and why the rest is skipped."""
    shims, skipped = {}, {}
    for function in context.functions:
        if obstacle := context.convention.obstacle(function):
            skipped[function.ref] = obstacle
        elif function.builds is None and not (function.symbol and can_call(function.signature)):
            if isinstance(call := _shim_call(context, function), str):
                skipped[function.ref] = call
            else:
                shims[function.ref] = call
    return shims, skipped


def is_spellable(ctype: CType) -> bool:
    if isinstance(ctype, Signature):
        return all(map(is_spellable, (ctype.result, *ctype.params)))
    if isinstance(ctype, Pointer):
        return is_spellable(ctype.target)
    return not (isinstance(ctype, Ref) and "." in ctype.name)
