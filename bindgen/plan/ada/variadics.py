"""Generic packages through which Ada gives a variadic C function further arguments.

An Ada subprogram has a fixed profile. So beside `printf`, which takes only the format, stand `printf_Plus_1`
to `printf_Plus_4`. Their formals are the types of the further arguments, and their `Call` imports `printf`.
"""

from dataclasses import replace

from bindgen.plan.ada.items import Item, Package, Parameter, Subprogram, VariadicCall
from bindgen.plan.names import Scope

_MOST_EXTRA_ARGUMENTS = 4


def variadic_calls(fixed: Subprogram, package: Package) -> list[Item]:
    """`fixed` is the import that has only the parameters before C's `...`."""
    package.withs.add("System.Aux_DEC")  # With it, an instance refuses a type that C would widen.
    return [_variadic_call(fixed, count, package) for count in range(1, _MOST_EXTRA_ARGUMENTS + 1)]


def _variadic_call(fixed: Subprogram, extra_count: int, package: Package) -> Item:
    parameter_scope = Scope(fold_case=True, taken=[param.name for param in fixed.params])
    formals = []
    params = list(fixed.params)
    for number in range(1, extra_count + 1):
        formal = _inner_name(f"Extra_{number}_Type", package)
        formals.append(formal)
        params.append(Parameter(parameter_scope.claim(f"Extra_{number}"), formal))
    call = replace(fixed, name=_inner_name("Call", package), params=params)
    name = package.scope.claim(f"{fixed.name}_Plus_{extra_count}")
    return VariadicCall(name=name, formals=formals, call=call)


def _inner_name(wanted: str, package: Package) -> str:
    """A name that hides nothing of the package, and is the same in all its generics."""
    key = ("variadic", wanted)
    if key not in package.hoisted:
        package.hoisted[key] = package.scope.claim(wanted)
    return package.hoisted[key]
