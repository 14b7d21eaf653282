"""Ada's text for a C type at one place in a package, as `gcc -fdump-ada-spec` maps it."""

from collections.abc import Iterable
from typing import Protocol

from bindgen.model.declarations import Typedef
from bindgen.model.types import VA_LIST, Array, Blob, Complex, CType, Pointer, Ref, Scalar, Signature, Vector
from bindgen.plan.ada.items import (
    AccessToSubprogram,
    Component,
    Item,
    Package,
    Parameter,
    RecordType,
    TypeDeclaration,
)
from bindgen.plan.context import Context
from bindgen.plan.layouts import dimensions
from bindgen.plan.names import ada_identifier

C = "Interfaces.C"
EXTENSIONS = "Interfaces.C.Extensions"
_SCALARS = {
    "_Bool": (EXTENSIONS, "bool"),
    "unsigned int": (C, "unsigned"),
    "long long": ("Standard", "Long_Long_Integer"),
    "unsigned long long": (EXTENSIONS, "unsigned_long_long"),
    "__int128": ("Interfaces", "Integer_128"),
    "unsigned __int128": ("Interfaces", "Unsigned_128"),
    "float": ("Standard", "Float"),
}
_MOST_FIXED_PARAMETERS = 16  # GNAT's conventions end at C_Variadic_16.


class Layer(Protocol):
    """What the thin and the idiomatic layer each know about their own types."""

    context: Context

    def locate(self, ref: Ref, user: Package) -> tuple[str, str]:
        """The package and the name by which `user` can name the type now."""

    def handle_for(self, pointer: Pointer, user: Package) -> Ref | None:
        """A named type to use in place of an anonymous pointer."""

    def spell_hoisted(self, name: str) -> str: ...


class Marks:
    """Types inside one declaration. `hidden` holds its own members' names, which can hide a type's."""

    def __init__(self, layer: Layer, package: Package, hidden: Iterable[str] = (), in_body: bool = False):
        self._layer = layer
        self._model = layer.context.model
        self._package = package
        self._hidden = {name.lower() for name in hidden}
        self._withs = package.body_withs if in_body else package.withs

    def entity(self, unit: str, name: str) -> str:
        package = self._package
        if unit == package.name:
            if name.lower() not in self._hidden:
                return name
        elif unit in ("Standard", C, EXTENSIONS):
            short = f"Extensions.{name}" if unit == EXTENSIONS else name
            if unit != "Standard":
                package.withs.add(C)
                self._withs.add(unit)
                package.uses_c = True
            if not self._is_hidden(short.partition(".")[0]):
                return short
        else:
            self._withs.add(unit)
            parent, _, child = unit.rpartition(".")
            if parent and parent == package.name.rpartition(".")[0] and not self._is_hidden(child):
                return f"{child}.{name}"
        root = unit.partition(".")[0]
        return f"Standard.{unit}.{name}" if self._is_hidden(root) else f"{unit}.{name}"

    def _is_hidden(self, name: str) -> bool:
        return name.lower() in self._hidden or name in self._package.scope

    @property
    def address(self) -> str:
        return self.entity("System", "Address")

    def of(self, ctype: CType, hint: str = "", loose: bool = False) -> str:
        """A subtype mark, or an anonymous access. `hint` names a type that has to be declared first."""
        match ctype:
            case Scalar(kind="void"):
                return self.address
            case Scalar(name=name):
                return self.entity(*_SCALARS.get(name, (C, name.replace(" ", "_"))))
            case Ref():
                declaration = self._model.declarations[ctype]
                if isinstance(declaration, Typedef) and (
                    declaration.align or isinstance(self._model.resolve(ctype), Signature)
                ):
                    # Ada would pad a realigned type, so its users take the plain one.
                    return self.of(declaration.type, hint, loose)
                return self.entity(*self._layer.locate(ctype, self._package))
            case Pointer():
                return self._pointer(ctype, hint)
            case Signature():
                return self._callback(ctype, hint)
        return self._hoisted_data(ctype, hint, loose)

    def _pointer(self, pointer: Pointer, hint: str) -> str:
        if handle := self._layer.handle_for(pointer, self._package):
            return self.of(handle)
        model = self._model
        target = model.resolve(pointer.target)
        if isinstance(target, Signature):
            named = pointer.target
            if isinstance(named, Ref) and self.is_callable(target):
                return self.entity(*self._layer.locate(named, self._package))
            return self._callback(target, hint)
        if (
            isinstance(target, Pointer)
            or model.is_void(target)
            or (model.storage(target)[0] == 0 and isinstance(target, Array))
        ):
            return self.address
        if isinstance(target, Scalar) and target.kind == "char":
            return self.entity("Interfaces.C.Strings", "chars_ptr")
        constant = "constant " if pointer.const and model.record(target) else ""
        return f"access {constant}{self.of(pointer.target, hint)}"

    def parameter(self, ctype: CType, hint: str, of_function: bool = False) -> str:
        resolved = self._model.resolve(ctype)
        if isinstance(resolved, Blob) and resolved.name == VA_LIST:
            return self.address
        if of_function and isinstance(ctype, Pointer):
            target = self._model.resolve(ctype.target)
            if isinstance(target, Signature) and self.is_callable(target) and not target.variadic:
                # Anonymous, so that it takes nested subprograms and values of any matching type.
                params, result = self._profile(target, hint)
                listed = f" ({'; '.join(f'{p.name} : {p.type}' for p in params)})" if params else ""
                return f"access function{listed} return {result}" if result else f"access procedure{listed}"
            text = self.of(ctype, hint)
            read_only = ctype.const and text.startswith("access ") and not text.startswith("access constant ")
            return text.replace("access", "access constant", 1) if read_only else text
        return self.of(ctype, hint)

    def result(self, ctype: CType, hint: str) -> str | None:
        return None if self._model.is_void(ctype) else self.of(ctype, f"{hint}_result")

    def _profile(self, signature: Signature, hint: str) -> tuple[list[Parameter], str | None]:
        names = [f"arg{number}" for number in range(1, len(signature.params) + 1)]
        inner = Marks(self._layer, self._package, [*self._hidden, *names])
        params = [
            Parameter(self._layer.spell_hoisted(name), inner.parameter(ctype, f"{hint}_{name}"))
            for name, ctype in zip(names, signature.params, strict=True)
        ]
        return params, inner.result(signature.result, hint)

    def is_callable(self, signature: Signature) -> bool:
        parts = (signature.result, *signature.params)
        return (
            self._layer.context.convention.ada_can_call(signature)
            and not (signature.variadic and len(signature.params) > _MOST_FIXED_PARAMETERS)
            and all(record.complete for part in parts if (record := self._model.record(part)))
        )

    def callback_type(self, name: str, signature: Signature) -> Item:
        if not self.is_callable(signature):
            return TypeDeclaration(name=name, definition=f"new {self.address}")
        params, result = self._profile(signature, name)
        return AccessToSubprogram(name=name, params=params, result=result, aspects=[convention(signature)])

    def _callback(self, signature: Signature, hint: str) -> str:
        if not self.is_callable(signature):
            return self.address
        if signature not in self._package.hoisted:
            name = self._claim(f"{hint}_callback")
            self._hoist(signature, Marks(self._layer, self._package).callback_type(name, signature))
        return self.entity(self._package.name, self._package.hoisted[signature])

    def _hoisted_data(self, ctype: Array | Complex | Vector | Blob, hint: str, loose: bool) -> str:
        key = (ctype, loose)
        if key not in self._package.hoisted:
            plain = Marks(self._layer, self._package)
            match ctype:
                case Array():
                    lengths, element = dimensions(ctype)
                    base = plain.of(element, hint, loose).rpartition(" ")[2].rpartition(".")[2]
                    base += "_access" if plain.of(element, hint, loose).startswith("access ") else ""
                    wanted = f"{base}_array_{'x'.join(map(str, lengths))}"
                case Complex(part):
                    wanted = f"{part.name}_complex"
                case Vector(element, length):
                    wanted = f"{element.name}_vector_{length}"
                case _:
                    wanted = (
                        f"{ctype.name.strip('_')}_storage"
                        if ctype.name.isidentifier()
                        else f"storage_{ctype.size}"
                    )
            name = self._claim(wanted.replace(" ", "_") + ("_packed" if loose else ""))
            self._hoist(key, plain.data_type(name, ctype, loose))
        return self.entity(self._package.name, self._package.hoisted[key])

    def data_type(self, name: str, ctype: Array | Complex | Vector | Blob, loose: bool) -> Item:
        aliased = "" if loose else "aliased "
        if isinstance(ctype, Complex):
            part, bits = self.of(ctype.part), 8 * ctype.part.size
            parts = [
                Component(n, aliased + part, (i * bits // 8, 0, bits - 1)) for i, n in enumerate(("Re", "Im"))
            ]
            return RecordType(name=name, components=parts, aspects=["Convention => C_Pass_By_Copy"])
        aspects = ["Convention => C"]
        if isinstance(ctype, Array):
            lengths, element = dimensions(ctype)
            if len(lengths) == 1 and isinstance(element, Scalar) and element.kind == "char":
                return TypeDeclaration(name=name, keyword="subtype", definition=self.characters(lengths[0]))
            text = self.of(element, name, loose)
            aliased = aliased if self._model.storage(element)[0] else ""
        else:
            aspects.append(f"Alignment => {ctype.align}")
            is_vector = isinstance(ctype, Vector)
            lengths = [ctype.length if isinstance(ctype, Vector) else ctype.size]
            text = self.of(ctype.element) if isinstance(ctype, Vector) else self.entity(C, "unsigned_char")
            aliased = aliased if is_vector else ""
        index = "" if max(lengths) < 2**31 else f"{self.entity(C, 'long')} range "
        bounds = ", ".join(f"{index}0 .. {length - 1}" for length in lengths)
        return TypeDeclaration(name=name, definition=f"array ({bounds}) of {aliased}{text}", aspects=aspects)

    def characters(self, length: int) -> str:
        return f"{self.entity(C, 'char_array')} ({f'0 .. {length - 1}' if length else '1 .. 0'})"

    def named(self, ctype: CType, hint: str) -> str:
        """A subtype mark even for a pointer, where Ada allows no anonymous access."""
        text = self.of(ctype, hint)
        if not text.startswith("access "):
            return text
        if ctype not in self._package.hoisted:
            plain = Marks(self._layer, self._package).of(ctype, hint)
            name = self._claim(f"{plain.rpartition(' ')[2].rpartition('.')[2]}_access")
            self._hoist(ctype, access_type(name, plain))
        return self.entity(self._package.name, self._package.hoisted[ctype])

    def _claim(self, wanted: str) -> str:
        return self._package.scope.claim(self._layer.spell_hoisted(ada_identifier(wanted)))

    def _hoist(self, key: object, item: Item) -> None:
        self._package.items.append(item)
        self._package.hoisted[key] = item.name


def access_type(name: str, anonymous: str) -> TypeDeclaration:
    general = (
        anonymous
        if anonymous.startswith("access constant ")
        else anonymous.replace("access", "access all", 1)
    )
    return TypeDeclaration(name=name, definition=general, aspects=["Convention => C"])


def convention(signature: Signature) -> str:
    return f"Convention => C_Variadic_{len(signature.params)}" if signature.variadic else "Convention => C"


def import_aspects(symbol: str, how: str = "Convention => C") -> list[str]:
    return ["Import", how, f'External_Name => "{symbol.replace(chr(34), chr(34) * 2)}"']
