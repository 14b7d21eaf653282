"""Idiomatic subprograms. Each imports its C function with this layer's types, so nothing is converted."""

from dataclasses import replace

from bindgen.model.types import CType, Pointer, Signature
from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.items import (
    Block,
    Body,
    Call,
    Component,
    If,
    Item,
    Object,
    Package,
    Parameter,
    RecordType,
    Statement,
    Subprogram,
    TypeDeclaration,
)
from bindgen.plan.ada.marks import Marks, import_aspects
from bindgen.plan.ada.thin import aggregate
from bindgen.plan.idiomatic.roles import SEQUENCES, Argument, Wrapper, is_text
from bindgen.plan.names import Scope, ada_identifier, ada_members

_LOCALS = ("Call", "Sizer", "Status", "Result", "Capacity", "Room")


def add_wrappers(host: IdiomaticAda) -> None:
    made: dict[str, Subprogram] = {}
    for ref, wrapper in host.idiomatic.wrappers.items():
        unit, name = host.places[ref]
        package = host.packages[unit]
        made[ref.name] = _Builder(host, package, wrapper).subprogram(name)
        host.add(package, wrapper.function, [made[ref.name]])
        if form := host.idiomatic.boolean_form(wrapper):
            predicate = _Builder(host, package, wrapper).predicate(package.scope.claim(form[0]), form[1])
            package.items += [predicate, _renaming(predicate, name)]
    for ref in host.idiomatic.wrappers:
        package, alias = host.packages[host.places[ref][0]], host.idiomatic.alias(ref)
        if alias and alias not in package.scope and ada_identifier(alias) == alias:
            package.items.append(_renaming(made[ref.name], package.scope.claim(alias)))


def _renaming(target: Subprogram, name: str) -> Subprogram:
    return replace(target, name=name, renames=target.name, body=None, expression="", aspects=[], doc="")


class _Builder:
    def __init__(self, host: IdiomaticAda, package: Package, wrapper: Wrapper) -> None:
        self._host, self._model, self._package, self._wrapper = host, host.model, package, wrapper
        self._c_name = wrapper.function.name
        wanted = [host.idiomatic.member(wrapper.function.ref, a.name) for a in wrapper.arguments]
        self._names = dict(zip((a.name for a in wrapper.arguments), ada_members(wanted), strict=True))
        scope = Scope(True, self._names.values())
        self._local = {word: scope.claim(word, f"C_{word}") for word in _LOCALS}
        self._texts = {
            a.name: scope.claim(f"{self._names[a.name]}_Text") for a in wrapper.arguments if self._has_text(a)
        }
        hidden = [*self._names.values(), *self._local.values(), *self._texts.values()]
        self._spec = Marks(host, package, hidden)
        self._inner = Marks(host, package, hidden, in_body=True)
        self._body = Body()
        self._after: list[Statement] = []

    def _has_text(self, argument: Argument) -> bool:
        return argument.role == "string" or (
            argument.role in ("out", "result") and is_text(self._model, argument.item)
        )

    def _standard(self, name: str) -> str:
        return self._spec.entity("Standard", name)

    def _helper(self, name: str) -> str:
        return self._inner.entity(f"{self._host.context.ada_root}.Marshalling", name)

    def subprogram(self, name: str) -> Subprogram:
        function = self._wrapper.function
        item = Subprogram(name=name, params=self._profile(), result=None)
        if function.builds is not None:
            record = self._model.record(function.signature.result)
            assert record
            names = list(self._names.values())
            item.result = self._spec.of(function.signature.result)
            item.expression = aggregate(
                self._host.component_names(record), [names[i] for i in function.builds]
            )
            return item
        item.aspects, item.body = ["Inline"], self._body
        actuals = self._prepare()
        if filled := self._wrapper.with_role("count-then-fill"):
            item.result = self._count_then_fill(name, filled, actuals)
        elif buffers := self._wrapper.with_role("string buffer"):
            item.result = self._string_buffer(buffers[0], actuals)
        else:
            item.result = self._plain_call(actuals)
        return item

    def predicate(self, name: str, false_code: int) -> Subprogram:
        params, actuals, status = self._profile(), self._prepare(), self._local["Status"]
        self._body.locals.append(
            Object(name=status, type=self._inner.of(self._wrapper.function.signature.result))
        )
        self._body.statements += [
            self._call(actuals, f"{status} := "),
            If(f"{status} in {false_code}", [f"return {self._standard('False')};"]),
            self._check(status),
            f"return {self._standard('True')};",
        ]
        return Subprogram(
            name=name, params=params, result=self._standard("Boolean"), aspects=["Inline"], body=self._body
        )

    def _profile(self) -> list[Parameter]:
        params = [
            Parameter(self._names[argument.name], text)
            for argument in self._wrapper.arguments
            if (text := self._parameter(argument))
        ]
        for buffer in self._wrapper.with_role("string buffer"):
            if buffer.length:
                params.append(
                    Parameter(self._local["Capacity"], f"{self._standard('Positive')} := {buffer.capacity}")
                )
        return params

    def _parameter(self, argument: Argument) -> str | None:
        role, mode = argument.role, "" if argument.direction == "in" else f"{argument.direction} "
        if argument.is_returned or role == "length":
            return None
        if role == "filled":
            hidden = any(user.is_returned for user in self._wrapper.counted_by(argument.name))
            return None if hidden else f"out {self._spec.of(argument.item)}"
        if role == "string":
            return self._standard("String") + ' := ""' * argument.optional
        if role in SEQUENCES:
            return f"{mode}{self._array_type(argument.item)}{' := (1 .. 0 => <>)' * argument.optional}"
        mark = self._value_type(argument, self._spec)
        if argument.optional and role == "in":
            return f"access constant {mark} := null"
        default = (
            ""
            if argument.default is None or mode
            else f" := {self._literal(argument.item, argument.default)}"
        )
        return f"{mode}{mark}{default}"

    def _value_type(self, argument: Argument, marks: Marks) -> str:
        item = argument.item
        if argument.role in ("raw", "memory") and not self._model.scalar(item):
            return marks.address
        if argument.role == "value":
            return marks.parameter(item, self._names[argument.name])
        is_address = isinstance(item, Pointer) and marks.of(item).startswith("access ")
        return marks.address if is_address else marks.of(item, self._names[argument.name])

    def _literal(self, ctype: CType, value: int) -> str:
        if isinstance(self._model.resolve(ctype), Pointer):
            return (
                "null"
                if self._is_access(ctype)
                else f"{self._spec.named(ctype, '')} ({self._null(self._spec)})"
            )
        scalar = self._model.scalar(ctype)
        if (scalar and scalar.kind in ("bool", "char")) or self._host.is_enumeration(ctype):
            return f"{self._spec.of(ctype)}'Enum_Val ({value})"
        return f"{value}.0" if scalar and scalar.kind == "float" else str(value)

    def _is_access(self, ctype: CType) -> bool:
        pointer = self._model.resolve(ctype)
        assert isinstance(pointer, Pointer)
        target = self._model.resolve(pointer.target)
        return isinstance(target, Signature) or self._model.record(target) is not None

    def _null(self, marks: Marks) -> str:
        return marks.entity("System", "Null_Address")

    def _array_type(self, element: CType) -> str:
        marks = Marks(self._host, self._package)
        mark = marks.of(element, "Element")
        mark = marks.address if mark.startswith("access ") else mark
        key = ("open array", mark)
        if key not in self._package.hoisted:
            stem = self._host.spell_hoisted(mark.rpartition(".")[2])
            # A number's name keeps its mark: Device_Array would read as an array on the device.
            stem = (
                mark.rpartition(".")[2]
                if self._model.scalar(element) and mark.endswith("_T")
                else stem.removesuffix("_T")
            )
            name = self._package.hoisted[key] = self._package.scope.claim(f"{stem}_Array", f"{stem}_List")
            definition = f"array ({marks.entity('Standard', 'Natural')} range <>) of aliased {mark}"
            self._package.items.append(
                TypeDeclaration(name=name, definition=definition, aspects=["Convention => C"])
            )
        return self._spec.entity(self._package.name, self._package.hoisted[key])

    def _prepare(self) -> dict[str, str]:
        """Declares the import and the locals, and returns each argument of the C call."""
        function = self._wrapper.function
        assert function.symbol
        imported = Subprogram(
            name=self._local["Call"],
            params=[Parameter(self._names[a.name], self._import_type(a)) for a in self._wrapper.arguments],
            result=self._inner.result(function.signature.result, self._c_name),
            aspects=import_aspects(function.symbol),
        )
        self._body.locals.append(imported)
        return {argument.name: self._actual(argument) for argument in self._wrapper.arguments}

    def _import_type(self, argument: Argument) -> str:
        if argument.role == "in" and argument.optional:
            return f"access constant {self._value_type(argument, self._inner)}"
        by_value = argument.role in ("value", "raw", "memory", "length")
        return self._value_type(argument, self._inner) if by_value else self._inner.address

    def _actual(self, argument: Argument) -> str:
        name, role = self._names[argument.name], argument.role
        if role in ("value", "raw", "memory") or (role == "in" and argument.optional):
            return name
        if role in ("length", "filled"):
            return self._count(argument)
        if role == "string":
            text = self._texts[argument.name]
            value = f"{self._helper('Terminated')} ({name})"
            self._body.locals.append(
                Object(name=text, type=f"constant {self._standard('String')}", value=value)
            )
            return self._address_or_null(name, text) if argument.optional else f"{text}'Address"
        if role in ("array", "arguments"):
            self._check_length(argument)
            return self._address_or_null(name, name)
        if role in ("out", "result"):
            self._output(argument)
        return name if role == "string buffer" else f"{name}'Address"

    def _address_or_null(self, array: str, storage: str) -> str:
        return f"(if {array}'Length = 0 then {self._null(self._inner)} else {storage}'Address)"

    def _output(self, argument: Argument) -> None:
        """C may leave an output unwritten, and may answer with a value that this header does not name."""
        name, mark = self._names[argument.name], self._value_type(argument, self._inner)
        if argument.role == "result":
            self._body.locals.append(Object(name=name, type=f"aliased {mark}"))
        size = self._model.storage(argument.item)[0]
        self._body.statements.append(Call(self._helper("Clear"), [f"{name}'Address", str(size)]))
        if self._host.is_enumeration(argument.item):
            self._after.append(
                If(f"not {name}'Valid", [Call(self._helper("Unnamed_Value"), [f'"{self._c_name}"'])])
            )

    def _reference_array(self, count: str) -> Argument:
        users = self._wrapper.counted_by(count)
        return next((user for user in users if not user.optional), users[0])

    def _check_length(self, array: Argument) -> None:
        name, expected = self._names[array.name], str(array.extra)
        if array.length:
            first = self._reference_array(array.length)
            if first is array:
                return
            expected = f"{self._names[first.name]}'Length{_offset(array.extra - first.extra)}"
        elif not array.extra:
            return
        wrong = f"{name}'Length /= {expected}" + f" and then {name}'Length /= 0" * array.optional
        report = Call(self._helper("Wrong_Length"), [f'"{self._c_name}: {name}"', f"{name}'Length", expected])
        self._body.statements.append(If(wrong, [report]))

    def _count(self, count: Argument) -> str:
        name, mark, first = (
            self._names[count.name],
            self._inner.of(count.item),
            self._reference_array(count.name),
        )
        if first.role == "count-then-fill":
            value = "0"
        elif first.role == "string buffer":
            value = f"{mark} ({self._local['Capacity']})"
        else:
            length = f"{self._names[first.name]}'Length"
            value = (
                f"{mark} ({self._standard('Natural')}'({length}{_offset(-first.extra)}))"
                if first.extra
                else length
            )
        if count.role == "length":
            return value
        if first.is_returned:
            self._body.locals.append(Object(name=name, type=f"aliased {mark}", value=value))
        else:
            self._body.statements.append(f"{name} := {value};")
        return f"{name}'Address"

    def _call(self, actuals: dict[str, str], before: str = "") -> Call:
        return Call(self._local["Call"], list(actuals.values()), before)

    def _check(self, status: str) -> Call:
        assert self._wrapper.status
        home = self._host.main_package(self._wrapper.status.first_user)
        return Call(self._inner.entity(home.name, "Check"), [status, f'"{self._c_name}"'])

    def _checked_call(
        self, actuals: dict[str, str], cleanup: list[Statement] | None = None
    ) -> list[Statement]:
        if not self._wrapper.status:
            return [self._call(actuals)]
        status = self._local["Status"]
        if not any(local.name == status for local in self._body.locals):
            self._body.locals.append(Object(name=status, type=self._inner.of(self._wrapper.status.type)))
        failed = f"{status} not in {' | '.join(map(str, self._wrapper.status.success))}"
        return [
            self._call(actuals, f"{status} := "),
            *([If(failed, cleanup)] if cleanup else []),
            self._check(status),
        ]

    def _plain_call(self, actuals: dict[str, str]) -> str | None:
        wrapper, statements = self._wrapper, self._body.statements
        returned = wrapper.function.signature.result
        if not wrapper.status and not self._model.is_void(returned):
            result = self._local["Result"]
            self._body.locals.append(
                Object(name=result, type=self._inner.of(returned, f"{self._c_name}_result"))
            )
            statements += [self._call(actuals, f"{result} := "), *self._after]
            return self._return(result, returned) or self._spec.of(returned, f"{self._c_name}_result")
        statements += [*self._checked_call(actuals), *self._after]
        for argument in wrapper.with_role("result"):
            text = self._return(self._names[argument.name], argument.item)
            return text or self._value_type(argument, self._spec)
        return None

    def _return(self, name: str, ctype: CType) -> str | None:
        """Adds the return statement. Gives the result's type if that is String."""
        pointer = self._model.resolve(ctype)
        # Only a const string is surely not the caller's to free.
        if isinstance(pointer, Pointer) and pointer.const and is_text(self._model, ctype):
            self._body.statements.append(f"return {self._helper('Text_At')} ({name}'Address);")
            return self._standard("String")
        self._body.statements.append(f"return {name};")
        return None

    def _string_buffer(self, buffer: Argument, actuals: dict[str, str]) -> str:
        name, room, size = (
            self._names[buffer.name],
            self._local["Room"],
            self._inner.entity("Interfaces.C", "size_t"),
        )
        value = f"{size} ({self._local['Capacity']})" if buffer.length else str(buffer.extra)
        self._body.locals += [
            Object(name=room, type=f"{'aliased' if buffer.size_from else 'constant'} {size}", value=value),
            Object(name=name, type=self._inner.address),
        ]
        if buffer.size_from:
            imported = self._body.locals[0]
            assert isinstance(imported, Subprogram) and buffer.size_from.symbol
            count = len(buffer.size_from.signature.params)
            sizer = replace(imported, name=self._local["Sizer"], params=imported.params[:count])
            self._body.locals.append(replace(sizer, aspects=import_aspects(buffer.size_from.symbol)))
            asking, *checking = self._checked_call(actuals)
            assert isinstance(asking, Call)
            leading = [*asking.arguments[: count - 1], f"{room}'Address"]
            self._body.statements += [replace(asking, name=sizer.name, arguments=leading), *checking]
        self._body.statements += [
            f"{name} := {self._helper('Allocate')} ({room});",
            *self._checked_call(actuals, [Call(self._helper("Free"), [name])]),
            *self._after,
            Call(self._helper("Take_Bytes" if buffer.binary else "Take_Text"), [name, room], "return "),
        ]
        return self._standard("String")

    def _count_then_fill(self, name: str, arrays: list[Argument], actuals: dict[str, str]) -> str:
        assert arrays[0].length
        natural, count = self._standard("Natural"), self._names[arrays[0].length]
        names = [self._names[array.name] for array in arrays]
        types = [self._array_type(array.item) for array in arrays]
        self._body.statements += self._checked_call(
            {**actuals, **{a.name: self._null(self._inner) for a in arrays}}
        )
        locals_: list[Item] = [
            Object(name=array, type=f"{mark} (1 .. {natural} ({count}))")
            for array, mark in zip(names, types, strict=True)
        ]
        room = self._local["Room"]
        locals_.append(Object(name=room, type=natural, value=f"{names[0]}'Length"))
        fill = If(
            f"{room} /= 0",
            [*self._checked_call(actuals), f"{room} := {natural}'Min ({room}, {natural} ({count}));"],
        )
        slices = [f"{array} (1 .. {room})" for array in names]
        if len(arrays) == 1:
            self._body.statements.append(Block(locals_, [fill, *self._after, f"return {slices[0]};"]))
            return types[0]
        result = self._package.scope.claim(f"{name}_Result")
        length = Scope(True, names).claim("Count")
        components = [
            Component(n, f"{mark} (1 .. {length})", (0, 0, 0)) for n, mark in zip(names, types, strict=True)
        ]
        self._package.items.append(
            RecordType(name=result, components=components, discriminant=(length, natural))
        )
        self._body.statements.append(Block(locals_, [fill, *self._after, Call("return", [room, *slices])]))
        return result


def _offset(amount: int) -> str:
    return f" {'+' if amount > 0 else '-'} {abs(amount)}" if amount else ""
