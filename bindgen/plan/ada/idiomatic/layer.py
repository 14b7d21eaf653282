"""The idiomatic layer's packages and types. Its subprograms come from wrappers.py."""

from bindgen.model.declarations import Constant, Declaration, Enum, Enumerator, Field, Record, Typedef
from bindgen.model.types import Array, CType, Pointer, Ref, references
from bindgen.plan.ada import literals
from bindgen.plan.ada.items import Enumeration, Item, Object, Package, TypeDeclaration, Verbatim
from bindgen.plan.ada.layer import AdaLayer
from bindgen.plan.ada.marks import Marks
from bindgen.plan.ada.thin import ThinAda
from bindgen.plan.idiomatic.shared import Idiomatic
from bindgen.plan.layouts import member_names
from bindgen.plan.names import Scope, ada_identifier, ada_members
from bindgen.plan.ordering import without_cycles
from bindgen.rules.schema import TYPE_KINDS

_PRECEDENCE = {
    "function": "Call",
    "record": "T",
    "enum": "T",
    "typedef": "T",
    "enumerator": "Value",
    "constant": "Value",
}


class IdiomaticAda(AdaLayer):
    def __init__(self, idiomatic: Idiomatic, thin: ThinAda) -> None:
        super().__init__(idiomatic.context)
        self.idiomatic = idiomatic
        self.members: dict[str, list[Ref]] = {}
        self._thin = thin
        self._shared: dict[Ref, bool] = {}
        self._handles: dict[Ref, Ref] = {}
        self._place()
        for name, refs in self.members.items():
            self._name(self.packages[name], refs)
        for name, refs in self.members.items():
            self._declare(self.packages[name], [self.model.declarations[ref] for ref in refs])

    def qualified(self, package: str) -> str:
        return package if "." in package else f"{self.context.ada_root}.{package}"

    def package(self, name: str) -> Package:
        if name not in self.packages:
            scope = Scope(True, ("Check", "Fail"))
            self.packages[name] = Package(name, "Part of the idiomatic binding", scope)
            self.members[name] = []
        return self.packages[name]

    def main_package(self, declaration: Declaration) -> Package:
        return self.package(self.qualified(self.context.library_of(declaration).package))

    def _is_bound(self, declaration: Declaration) -> bool:
        if declaration.kind == "function":
            return declaration.ref in self.idiomatic.wrappers
        opaque = isinstance(declaration, Record) and not declaration.complete
        return not (
            opaque
            or declaration.kind == "variable"
            or (isinstance(declaration, Enum) and declaration.anonymous)
        )

    def _wanted_package(self, declaration: Declaration) -> str:
        ref = declaration.ref
        if isinstance(declaration, Enumerator):
            ref = declaration.enum
        elif (
            "." in ref.name
            and (owner := Ref("record", ref.name.partition(".")[0])) in self.model.declarations
        ):
            ref = owner
        get = self.context.decisions.get
        chosen = get(self.idiomatic.namesakes.get(ref, ref), "package") or get(ref, "package")
        return self.qualified(chosen or self.context.library_of(declaration).package)

    def _uses(self, ref: Ref) -> list[Ref]:
        declaration = self.model.declarations[ref]
        types = list(declaration.used_types())
        if wrapper := self.idiomatic.wrappers.get(ref):
            types += (argument.item for argument in wrapper.arguments)
        elif isinstance(declaration, Record):
            types += (self.field_type(declaration, field) for field in declaration.fields)
        return [used for ctype in types for used, _ in references(ctype)]

    def _place(self) -> None:
        bound = [found for found in self.model.declarations.values() if self._is_bound(found)]
        spellings: dict[str, str] = {}
        wanted = {}
        for declaration in bound:
            name = self._wanted_package(declaration)
            wanted[declaration.ref] = spellings.setdefault(name.lower(), name)
        self._homes = wanted
        self._units = without_cycles(wanted, self._uses, lambda unit: f"{unit}_Types")
        for declaration in bound:
            if isinstance(declaration, Enumerator) and declaration.enum in self._units:
                self._units[declaration.ref] = self._units[declaration.enum]
            self.package(self._units[declaration.ref])
            self.package(wanted[declaration.ref])
            self.members[self._units[declaration.ref]].append(declaration.ref)
            if isinstance(declaration, Typedef) and isinstance(declaration.type, Pointer):
                record = self.model.record(declaration.type.target)
                if record and not record.complete:
                    self._handles.setdefault(record.ref, declaration.ref)
        for status in self.idiomatic.statuses:
            self.main_package(status.first_user)

    def _name(self, package: Package, refs: list[Ref]) -> None:
        name_of, order = self.idiomatic.name, list(_PRECEDENCE)
        same: dict[Ref, Ref] = {}
        for ref in refs:
            typedef = self.model.declarations[ref]
            if isinstance(typedef, Typedef) and isinstance(inner := typedef.type, Ref) and not typedef.align:
                together = self._units.get(inner) == package.name
                if together and name_of(inner).lower() == name_of(ref).lower():
                    same[ref] = same.get(inner, inner)
        ranked = sorted((ref for ref in refs if ref not in same), key=lambda ref: order.index(ref.kind))
        names = package.scope.claim_all(
            {ref: name_of(ref) for ref in ranked},
            ada_identifier,
            lambda ref, name: f"{name}_{_PRECEDENCE[ref.kind]}",
        )
        self.places.update({ref: (package.name, names[same.get(ref, ref)]) for ref in refs})

    def _declare(self, package: Package, own: list[Declaration]) -> None:
        self.declare_types(package, [found.ref for found in own if found.kind in TYPE_KINDS])
        for found in own:
            name = self.places[found.ref][1]
            if isinstance(found, Constant):
                self.add(package, found, [self.constant(found, name, package)])
            elif isinstance(found, Enumerator) and found.enum not in self.places:
                self.add(
                    package, found, [Object(name=name, type="constant", value=literals.integer(found.value))]
                )
            home = self.packages[self._homes[found.ref]]
            if home is not package and found.kind in TYPE_KINDS and name not in home.scope:
                mark = Marks(self, home).entity(package.name, name)
                home.items.insert(
                    0, TypeDeclaration(name=home.scope.claim(name), keyword="subtype", definition=mark)
                )

    def add_type_aliases(self) -> None:
        for ref, (unit, name) in self.places.items():
            package, declaration = self.packages[unit], self.model.declarations[ref]
            alias = self.idiomatic.alias(ref) if ref.kind != "function" and "." not in ref.name else None
            if not alias or alias in package.scope or ada_identifier(alias) != alias:
                continue
            package.scope.claim(alias)
            if ref.kind in TYPE_KINDS:
                package.items.append(TypeDeclaration(name=alias, keyword="subtype", definition=name))
            elif isinstance(declaration, Constant):
                package.items.append(self.constant(declaration, alias, package))
            elif isinstance(declaration, Enumerator) and declaration.enum in self.places:
                package.items.append(self.enum_constant(alias, declaration.enum, declaration.value, package))

    def extend(self, name: str, withs: list[str], text: str) -> None:
        package = self.package(self.qualified(name))
        package.withs.update(withs)
        package.items.append(Verbatim(name="", text=text))

    def locate(self, ref: Ref, user: Package) -> tuple[str, str]:
        return super().locate(ref, user) if ref in self.places else self._thin.places[ref]

    def handle_for(self, pointer: Pointer, user: Package) -> Ref | None:
        record = self.model.record(pointer.target)
        handle = self._handles.get(record.ref) if record else None
        return (
            handle
            if handle in self._declared and self.places[handle][0] in (user.name, *user.withs)
            else None
        )

    def spell_hoisted(self, name: str) -> str:
        return "_".join(word[0].upper() + word[1:] for word in name.replace("_T_", "_").split("_"))

    def field_type(self, record: Record, field: Field) -> CType:
        return self.idiomatic.field_type(record, field.name, field.type)

    def component_names(self, record: Record) -> dict[int, str]:
        names = member_names(record)
        return dict(
            zip(
                names,
                ada_members([self.idiomatic.member(record.ref, n) for n in names.values()]),
                strict=True,
            )
        )

    def _is_shared(self, ctype: CType) -> bool:
        """Whether the thin layer's type can serve: nothing in it has another name or type here."""
        if isinstance(ctype, Array):
            return self._is_shared(ctype.element)
        if not isinstance(ctype, Ref):
            return not any(references(ctype))
        if ctype not in self._shared:
            found = self.model.declarations[ctype]
            if isinstance(found, Record):
                thin, own = self._thin.component_names(found), self.component_names(found)
                shared = all(thin[i].lower() == own[i].lower() for i in own) and all(
                    self.field_type(found, field) == field.type and self._is_shared(field.type)
                    for field in found.fields
                )
            else:
                shared = isinstance(found, Typedef) and not isinstance(found.type, Pointer | Array)
                shared = (
                    shared and not self._is_distinct(ctype) and all(map(self._is_shared, found.used_types()))
                )
            self._shared[ctype] = shared
        return self._shared[ctype]

    def _is_distinct(self, ref: Ref) -> bool:
        return bool(self.context.decisions.get(self.idiomatic.namesakes.get(ref, ref), "distinct"))

    def type_items(self, declaration: Declaration, package: Package) -> list[Item]:
        if isinstance(declaration, Record) and self._is_shared(declaration.ref):
            self.components[declaration.ref] = self.component_names(declaration)
            thin = Marks(self, package).entity(*self._thin.places[declaration.ref])
            return [TypeDeclaration(name=self.places[declaration.ref][1], keyword="subtype", definition=thin)]
        return super().type_items(declaration, package)

    def announce(self, record: Declaration, package: Package) -> None:
        """A shared record is a subtype, which needs no announcement and can have none."""
        if self._is_shared(record.ref):
            self.add(package, record, self.type_items(record, package))
            self._declared.add(record.ref)
        else:
            super().announce(record, package)

    def typedef(self, typedef: Typedef, package: Package) -> Item:
        name, marks = self.places[typedef.ref][1], Marks(self, package)
        if self._is_distinct(typedef.ref) and self.model.scalar(typedef.type):
            return TypeDeclaration(name=name, definition=f"new {marks.of(typedef.type)}")
        if isinstance(typedef.type, Pointer) and (first := self.handle_for(typedef.type, package)):
            return TypeDeclaration(name=name, keyword="subtype", definition=marks.of(first))
        return super().typedef(typedef, package)

    def enum_items(self, enum: Enum, package: Package) -> list[Item]:
        name = self.places[enum.ref][1]
        members = self.context.enumerators.get(enum.ref, [])
        self._declared.add(enum.ref)
        items: list[Item]
        if self.idiomatic.is_open(enum):
            items = [TypeDeclaration(name=name, definition=f"new {Marks(self, package).of(enum.base)}")]
        else:
            first = self._first_names(enum.ref)
            listed = [(self.places[first[value].ref][1], value) for value in sorted(first)]
            items = [
                Enumeration(
                    name=name, literals=listed, aspects=["Convention => C", f"Size => {8 * enum.base.size}"]
                )
            ]
            members = [member for member in members if first[member.value] is not member]
        for member in members:
            items.append(self.enum_constant(self.places[member.ref][1], enum.ref, member.value, package))
            items[-1].doc, items[-1].deprecated = member.doc, member.deprecated
        return items

    def _first_names(self, enum: Ref) -> dict[int, Enumerator]:
        return {member.value: member for member in reversed(self.context.enumerators[enum])}

    def is_enumeration(self, ctype: CType) -> bool:
        resolved = self.model.resolve(ctype)
        enum = self.model.declarations[resolved] if isinstance(resolved, Ref) else None
        return isinstance(enum, Enum) and not self.idiomatic.is_open(enum)

    def enum_constant(self, name: str, enum: CType, value: int, package: Package) -> Item:
        resolved, marks = self.model.resolve(enum), Marks(self, package)
        if not self.is_enumeration(enum) or not isinstance(resolved, Ref):
            return super().enum_constant(name, enum, value, package)
        mark = marks.of(enum)
        first = self._first_names(resolved).get(value)
        literal = marks.entity(*self.places[first.ref]) if first else f"{mark}'Enum_Val ({value})"
        return Object(name=name, type=f"constant {mark}", value=literal)
