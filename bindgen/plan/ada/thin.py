"""The thin layer: one package for each header, with the names that `gcc -fdump-ada-spec` gives."""

import re
from dataclasses import replace

from bindgen.model.declarations import Constant, Enum, Enumerator, Function, Record, Typedef, Variable
from bindgen.model.types import Array, CType, Pointer, Ref, Scalar, references
from bindgen.plan.ada.items import (
    Body,
    Call,
    Item,
    Object,
    Package,
    Parameter,
    Subprogram,
    TypeDeclaration,
    VariadicCall,
    VersionCheck,
)
from bindgen.plan.ada.layer import AdaLayer
from bindgen.plan.ada.marks import C, Marks, convention, import_aspects
from bindgen.plan.context import Context, bare_name
from bindgen.plan.layouts import member_names
from bindgen.plan.names import Scope, ada_identifier, ada_members
from bindgen.plan.ordering import without_cycles
from bindgen.plan.shim import ShimCall, indirect_calls
from bindgen.rules.candidates import parameter_names
from bindgen.rules.schema import TYPE_KINDS

# Who keeps a name that two declarations want, and the mark that the other one gets.
_PRECEDENCE = {
    "function": "func", "variable": "var", "typedef": "type", "record": "struct", "enum": "enum",
    "enumerator": "const", "constant": "const",
}  # fmt: skip
_MOST_EXTRA_ARGUMENTS = 4


def unit_name(header: str) -> str:
    name = ada_identifier(re.sub(r"[\W_]+", "_", header.lower()).strip("_"))
    return name if "." in header else f"{name}_h"


class ThinAda(AdaLayer):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._header_packages: dict[Ref, str] = {}
        self.shims, self.skipped = indirect_calls(context, Marks(self, Package("", "")).is_callable)
        for package, refs in self._place():
            self._name(package, refs)
        for package in self.packages.values():
            self._declare(package)
        self._add_version_checks()

    def _place(self) -> list[tuple[Package, list[Ref]]]:
        model, units = self.model, Scope(True, [self.context.ada_root])
        used_headers = {declaration.header for declaration in model.declarations.values()}
        names = {
            name: units.claim(unit_name(name))
            for name, header in model.headers.items()
            if name in used_headers or header.entry is not None
        }
        self.packages = {
            unit: Package(unit, f"The thin binding of {header}") for header, unit in names.items()
        }
        self._header_packages = wanted = {
            ref: names[declaration.header]
            for ref, declaration in model.declarations.items()
            if ref not in self.skipped and not (isinstance(declaration, Enum) and declaration.anonymous)
        }
        self._units = without_cycles(
            wanted,
            lambda ref: (
                used for ctype in model.declarations[ref].used_types() for used, _ in references(ctype)
            ),
            lambda unit: units.claim(f"{unit}_types"),
        )
        self._members: dict[str, list[Ref]] = {unit: [] for unit in self.packages}
        for ref, unit in self._units.items():
            if unit not in self.packages:
                self.packages[unit] = Package(unit, "The types of headers that need each other")
            for home in dict.fromkeys((unit, wanted[ref])):
                self._members.setdefault(home, []).append(ref)
        self._moved: dict[Ref, str] = {}
        return [(self.packages[unit], refs) for unit, refs in self._members.items()]

    def _name(self, package: Package, refs: list[Ref]) -> None:
        order = list(_PRECEDENCE)
        same = {ref: tag for ref in refs if (tag := self._tag_of_same_name(ref, package))}
        wanted = {
            ref: self.context.thin_name(ref)
            for ref in sorted(refs, key=lambda ref: (order.index(ref.kind), "." in ref.name))
            if ref not in same
        }
        for ref in wanted:
            if "." in ref.name:
                wanted[ref] += "_t"
        names = package.scope.claim_all(wanted, ada_identifier, lambda ref, n: f"{n}_{_PRECEDENCE[ref.kind]}")
        for ref in refs:
            name = names[same.get(ref, ref)]
            if self._units[ref] == package.name:
                self.places[ref] = (package.name, name)
            elif ref not in same:
                self._moved[ref] = name

    def _tag_of_same_name(self, ref: Ref, package: Package) -> Ref | None:
        """`typedef struct x x` is one Ada type."""
        typedef = self.model.declarations[ref]
        if not isinstance(typedef, Typedef) or typedef.align or not isinstance(tag := typedef.type, Ref):
            return None
        together = package.name in (self._units.get(tag), self._header_packages.get(tag))
        same = self.context.thin_name(tag).lower() == self.context.thin_name(ref).lower()
        return tag if tag.kind != "typedef" and together and same else None

    def _declare(self, package: Package) -> None:
        refs = self._members[package.name]
        own = [self.model.declarations[ref] for ref in refs if self._units[ref] == package.name]
        for ref in refs:
            if self._units[ref] != package.name and ref in self._moved:
                mark = Marks(self, package).entity(*self.places[ref])
                package.items.append(
                    TypeDeclaration(name=self._moved[ref], keyword="subtype", definition=mark)
                )
        for declaration in own:
            if (isinstance(declaration, Constant) and not declaration.type) or (
                isinstance(declaration, Enumerator) and declaration.enum not in self.places
            ):
                self._add_value(package, declaration)
        self.declare_types(package, [found.ref for found in own if found.kind in TYPE_KINDS])
        for declaration in own:
            if isinstance(declaration, Constant) and declaration.type:
                self._add_value(package, declaration)
            elif isinstance(declaration, Enum):
                continue
            elif isinstance(declaration, Enumerator) and self._units.get(declaration.enum) not in (
                None,
                package.name,
            ):
                package.items += self._enumerator_items(declaration, package)
            elif isinstance(declaration, Variable):
                self.add(package, declaration, [self._variable(declaration, package)])
            elif isinstance(declaration, Function):
                self.add(package, declaration, self._function(declaration, package))

    def _add_value(self, package: Package, found: Constant | Enumerator) -> None:
        constant = found if isinstance(found, Constant) else Constant(name="", header="", value=found.value)
        self.add(package, found, [self.constant(constant, self.places[found.ref][1], package)])

    def component_names(self, record: Record) -> dict[int, str]:
        names = member_names(record)
        wanted = [_gcc_member_name(name, record.fields[index].type) for index, name in names.items()]
        return dict(zip(names, ada_members(wanted), strict=True))

    def enum_items(self, enum: Enum, package: Package) -> list[Item]:
        name, base = self.places[enum.ref][1], Marks(self, package).of(enum.base)
        members = self.context.enumerators.get(enum.ref, [])
        # GCC makes an enumeration of 0, 1, 2...; a derived type keeps its operators as visible.
        counts_up = [member.value for member in members] == list(range(len(members)))
        declared = TypeDeclaration(name=name, definition=f"new {base}")
        items: list[Item] = [declared if counts_up else replace(declared, keyword="subtype", definition=base)]
        self._declared.add(enum.ref)
        for member in members:
            if self._units[member.ref] == package.name:
                items += self._enumerator_items(member, package)
        return items

    def _enumerator_items(self, member: Enumerator, package: Package) -> list[Item]:
        item = self.enum_constant(self.places[member.ref][1], member.enum, member.value, package)
        item.doc, item.deprecated = member.doc, member.deprecated
        long_name = package.scope.claim(ada_identifier(f"{bare_name(member.enum)}_{member.name}"))
        return [item, replace(item, name=long_name, doc="")]

    def _variable(self, variable: Variable, package: Package) -> Item:
        name, marks, ctype = self.places[variable.ref][1], Marks(self, package), variable.type
        if isinstance(ctype, Array) and ctype.length is None:
            # The length is the library's secret, so the index is as good as unchecked.
            ctype = Array(ctype.element, (2**31 - 1) // max(self.model.storage(ctype.element)[0], 1))
        mark = f"aliased {'constant ' * (variable.const and not variable.volatile)}{marks.of(ctype, name)}"
        return Object(
            name=name, type=mark, aspects=import_aspects(variable.symbol) + ["Volatile"] * variable.volatile
        )

    def _function(self, function: Function, package: Package) -> list[Item]:
        name, signature = self.places[function.ref][1], function.signature
        wanted = map(_gcc_member_name, parameter_names(function), signature.params)
        names = ada_members(list(wanted))
        marks = Marks(self, package, names)
        params = [
            Parameter(param, marks.parameter(ctype, f"{name}_{param}", of_function=function.builds is None))
            for param, ctype in zip(names, signature.params, strict=True)
        ]
        item = Subprogram(name=name, params=params, result=marks.result(signature.result, name))
        if function.builds is not None:
            record = self.model.record(signature.result)
            assert record
            item.expression = aggregate(self.component_names(record), [names[i] for i in function.builds])
        elif call := self.shims.get(function.ref):
            item.body = shim_body(call, item, Marks(self, package, names, in_body=True))
        else:
            assert function.symbol
            item.aspects = import_aspects(function.symbol, convention(signature))
            if signature.variadic:
                return [item, *self._variadic_calls(item, package)]
        return [item]

    def _variadic_calls(self, fixed: Subprogram, package: Package) -> list[Item]:
        package.withs.add("System.Aux_DEC")
        calls: list[Item] = []
        for count in range(1, _MOST_EXTRA_ARGUMENTS + 1):
            local = Scope(True, (param.name for param in fixed.params))
            formals = [
                package.scope.claim(f"Extra_{n}_Type")
                if ("formal", n) not in package.hoisted
                else package.hoisted["formal", n]
                for n in range(1, count + 1)
            ]
            package.hoisted.update({("formal", n): formal for n, formal in enumerate(formals, 1)})
            extras = [Parameter(local.claim(f"Extra_{n}"), formal) for n, formal in enumerate(formals, 1)]
            call = replace(fixed, name=self._variadic_call_name(package), params=fixed.params + extras)
            calls.append(
                VariadicCall(
                    name=package.scope.claim(f"{fixed.name}_Plus_{count}"), formals=formals, call=call
                )
            )
        return calls

    def _variadic_call_name(self, package: Package) -> str:
        if "call" not in package.hoisted:
            package.hoisted["call"] = package.scope.claim("Call")
        return package.hoisted["call"]

    def _add_version_checks(self) -> None:
        for library in self.context.libraries:
            if check := library.settings.get("version_check"):
                package = self.packages[unit_name(check["header"])]
                package.version_check = VersionCheck(check["symbol"], check["per_major"], check["major"])
                package.body_withs |= {C, "System"}


def aggregate(components: dict[int, str], values: list[str]) -> str:
    pairs = zip(components.values(), values, strict=True)
    return ", ".join(f"{component} => {value}" for component, value in pairs) or "null record"


def shim_body(call: ShimCall, item: Subprogram, marks: Marks) -> Body:
    local = Scope(
        True, (item.name, *(word for param in item.params for word in re.findall(r"\w+", " ".join(param))))
    )
    params, actuals, body = [], [], Body()
    if call.function.symbol:
        target = local.claim("Target")
        body.locals.append(
            Subprogram(name=target, params=[], result=None, aspects=import_aspects(call.function.symbol))
        )
        params.append(Parameter(target, marks.address))
        actuals.append(f"{target}'Address")
    result = local.claim("Result")
    if call.result_by_address:
        body.locals.append(Object(name=result, type=f"aliased {item.result}"))
        params.append(Parameter(result, marks.address))
        actuals.append(f"{result}'Address")
    for param, by_address in zip(item.params, call.by_address, strict=True):
        params.append(Parameter(param.name, marks.address if by_address else param.type))
        actuals.append(f"{param.name}'Address" if by_address else param.name)
    shim, returned = local.claim("Shim"), None if call.result_by_address else item.result
    body.locals.append(
        Subprogram(name=shim, params=params, result=returned, aspects=import_aspects(call.symbol))
    )
    body.statements.append(Call(shim, actuals, "return " if returned else ""))
    if call.result_by_address:
        body.statements.append(f"return {result};")
    return body


def _gcc_member_name(name: str, ctype: CType) -> str:
    """GCC puts `the_` before a member that is named like its own type."""
    while isinstance(ctype, Pointer):
        ctype = ctype.target
    own = bare_name(ctype) if isinstance(ctype, Ref) else ctype.name if isinstance(ctype, Scalar) else ""
    return f"the_{name}" if own.lower() == name.lower() else name
