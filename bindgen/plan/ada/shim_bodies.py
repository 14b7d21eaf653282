"""The body of an Ada subprogram that calls its C function through the shim.

For `v4 twice (v4 x)`, whose vectors Ada cannot pass, that is:

    function twice (x : v4) return v4 is
       procedure Target with Import, Convention => C, External_Name => "twice";
       Result : aliased v4;
       procedure Shim (Target : System.Address; Result : System.Address; x : System.Address) with Import, ...;
    begin
       Shim (Target'Address, Result'Address, x'Address);
       return Result;
    end twice;
"""

import re

from bindgen.plan.ada.items import Body, Call, Object, Parameter, Subprogram
from bindgen.plan.ada.marks import Marks, import_aspects
from bindgen.plan.names import Scope
from bindgen.plan.shim import ShimCall

_IDENTIFIER = re.compile(r"\w+")


def shim_body(call: ShimCall, subprogram: Subprogram, marks: Marks) -> Body:
    scope = _scope_of_locals(subprogram)
    body = Body()
    formals = []
    actuals = []

    def pass_address_of(name: str) -> None:
        formals.append(Parameter(name, marks.address))
        actuals.append(f"{name}'Address")

    if call.function.symbol:
        # Only its address is taken, so its profile does not matter.
        target = scope.claim("Target")
        aspects = import_aspects(call.function.symbol)
        body.locals.append(Subprogram(name=target, params=[], result=None, aspects=aspects))
        pass_address_of(target)

    result = scope.claim("Result")
    if call.result_by_address:
        body.locals.append(Object(name=result, type=f"aliased {subprogram.result}"))
        pass_address_of(result)

    for param, by_address in zip(subprogram.params, call.by_address, strict=True):
        if by_address:
            pass_address_of(param.name)
        else:
            formals.append(param)
            actuals.append(param.name)

    shim = Subprogram(name=scope.claim("Shim"), params=formals, result=None)
    shim.aspects = import_aspects(call.symbol)
    body.locals.append(shim)
    if call.result_by_address:
        body.statements = [Call(shim.name, actuals), f"return {result};"]
    elif subprogram.result:
        shim.result = subprogram.result
        body.statements = [Call(shim.name, actuals, before="return ")]
    else:
        body.statements = [Call(shim.name, actuals)]
    return body


def _scope_of_locals(subprogram: Subprogram) -> Scope:
    """A local name must hide neither a parameter nor any name in a parameter's type."""
    taken = [subprogram.name]
    for param in subprogram.params:
        taken.append(param.name)
        taken += _IDENTIFIER.findall(param.type)
    return Scope(fold_case=True, taken=taken)
