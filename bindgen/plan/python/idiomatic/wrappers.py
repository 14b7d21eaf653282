"""Checked Python functions, from the same roles as the Ada wrappers."""

from typing import NamedTuple

from bindgen.model.types import CType, Pointer, Ref, Signature
from bindgen.plan.idiomatic.roles import Argument, Wrapper, is_handle, is_text
from bindgen.plan.names import Scope, python_identifier, python_members
from bindgen.plan.python import items
from bindgen.plan.python.idiomatic.layer import IdiomaticPython
from bindgen.plan.python.items import Def, Module, text_literal


def add_wrappers(checked: IdiomaticPython) -> None:
    for ref, wrapper in checked.idiomatic.wrappers.items():
        module = checked.module_of(wrapper.function)
        module.items.append(_Builder(checked, module, wrapper).function(checked.places[ref][1]))
        if form := checked.idiomatic.boolean_form(wrapper):
            name = module.scope.claim(python_identifier(form[0].lower()))
            module.items.append(_Builder(checked, module, wrapper).predicate(name, form[1]))


class _Conversion(NamedTuple):
    """How one value goes to C and comes back. `{}` stands for the value."""

    accepted: str
    inward: str
    given: str
    outward: str = "{}"


class _Builder:
    def __init__(self, checked: IdiomaticPython, module: Module, wrapper: Wrapper) -> None:
        self._checked, self._module, self._wrapper, self._model = checked, module, wrapper, checked.model
        self._text = checked.text(module)
        ref = wrapper.function.ref
        wanted = [checked.idiomatic.member(ref, a.name, styled=False).lower() for a in wrapper.arguments]
        names = python_members(wanted, ("errors", "int", "float"))
        self._names = dict(zip((a.name for a in wrapper.arguments), names, strict=True))
        self._scope = Scope(False, names)
        self._capacity = self._scope.claim("capacity")
        self._held: dict[str, str] = {}
        self._lines: list[str] = []
        self._results: list[tuple[str, str]] = []

    def _conversion(self, argument: Argument, ctype: CType, stored: CType) -> _Conversion:
        model, text, label = self._model, self._text, text_literal(self._names.get(argument.name, ""))
        resolved, scalar = model.resolve(ctype), model.scalar(ctype)
        if argument.role in ("memory", "raw") or self._is_address(stored):
            return self._address(argument, stored)
        if scalar and scalar.kind in ("signed", "unsigned"):
            inward = f"_in.integer({{}}, {8 * scalar.size}, {scalar.signed}, {label})"
            if enum := self._checked.enum_of(ctype):
                name = self._checked.own_name(enum, self._module)
                return _Conversion(f"{name} | int", inward, name, f"{name}({{}})")
            return _Conversion("int", inward, "int")
        if not isinstance(resolved, Pointer):
            annotation = text.value_annotation(ctype)
            inward = "{}" if scalar else f"_in.record({{}}, {text.of(ctype)}, {label})"
            return _Conversion(annotation, inward, annotation)
        own = text.class_annotation(ctype)
        if is_handle(model, ctype):
            return _Conversion(f"{own} | int | None", f"_in.handle({{}}, {text.of(ctype)}, {label})", own)
        if isinstance(target := model.resolve(resolved.target), Signature) and text.is_callable(target):
            params = ", ".join(map(text.value_annotation, target.params))
            result = "_b.object" if model.is_void(target.result) else text.value_annotation(target.result)
            accepted = f"_t.Callable[[{params}], {result}] | _rt.FunctionPointer"
            return _Conversion(accepted, f"_in.callback({{}}, {text.of(ctype)})", own)
        if is_text(model, ctype) and resolved.const:
            return _Conversion("_in.Text", f"_in.string({{}}, {label})", "_b.str", "_in.decoded({})")
        return self._address(argument, stored)

    def _is_address(self, ctype: CType) -> bool:
        return isinstance(ctype, Ref) and bool(self._checked.context.decisions.get(ctype, "address"))

    def _address(self, argument: Argument, stored: CType) -> _Conversion:
        options = ", write=True" * argument.written
        if argument.role == "memory" and argument.length:
            options += f", size={self._names[argument.length]}"
        inward = f"_in.address({{}}, {text_literal(self._names.get(argument.name, ''))}{options})"
        if isinstance(plain := self._model.resolve(stored), Pointer) and not self._model.is_void(
            plain.target
        ):
            inward = f"_ct.cast({inward}, {self._text.of(stored)})"
        return _Conversion("_in.Memory", inward, "int", "_in.number({})")

    def function(self, name: str) -> Def:
        wrapper = self._wrapper
        if wrapper.function.deprecated:
            self._lines.append(f"_in.deprecated({text_literal(name)})")
        params, actuals = self._parameters(), self._prepare()
        returned = wrapper.function.signature.result
        if filled := wrapper.with_role("count-then-fill"):
            self._count_first(filled, actuals)
        elif wrapper.status or self._model.is_void(returned):
            self._lines.append(self._checked_call(actuals))
        else:
            result = self._scope.claim("result")
            conversion = self._conversion(
                Argument("", returned, "value", returned, returned), returned, returned
            )
            self._lines.append(f"{result} = {self._call(actuals)}")
            self._results.insert(0, (conversion.given, conversion.outward.format(result)))
        annotations, values = [r[0] for r in self._results], [r[1] for r in self._results]
        if values:
            self._lines.append(f"return {values[0]}" if len(values) == 1 else f"return ({', '.join(values)})")
        result = (
            "None"
            if not values
            else annotations[0]
            if len(values) == 1
            else f"_b.tuple[{', '.join(annotations)}]"
        )
        return Def(
            name=name, signature=items.Signature(params, result), lines=self._lines, doc=wrapper.function.doc
        )

    def predicate(self, name: str, false_code: int) -> Def:
        assert self._wrapper.status
        params, actuals, status = self._parameters(), self._prepare(), self._scope.claim("status")
        self._lines += [
            f"{status} = {self._call(actuals)}",
            f"if {status} == {false_code}:",
            "    return False",
            self._check(status),
            "return True",
        ]
        return Def(name=name, signature=items.Signature(params, "_b.bool"), lines=self._lines)

    def _call(self, actuals: dict[str, str]) -> str:
        return (
            f"{self._checked.thin(self._wrapper.function.ref, self._module)}({', '.join(actuals.values())})"
        )

    def _check(self, status: str) -> str:
        if not self._wrapper.status:
            return status
        check = self._checked.check_name(self._wrapper.status)
        return f"{check}({status}, {text_literal(self._wrapper.function.name)})"

    def _checked_call(self, actuals: dict[str, str]) -> str:
        return self._check(self._call(actuals))

    def _inputs(self, count: str) -> list[Argument]:
        users = [user for user in self._wrapper.counted_by(count) if user.direction != "out"]
        return sorted(users, key=lambda user: user.optional)

    def _parameters(self) -> list[str]:
        listed = [(a, text) for a in self._wrapper.arguments if (text := self._annotation(a))]
        params = [
            f"{self._capacity}: int = {b.capacity}"
            for b in self._wrapper.with_role("string buffer")
            if b.length
        ]
        may_default = True
        for argument, annotation in reversed(listed):
            default = (
                "None" if argument.optional else None if argument.default is None else str(argument.default)
            )
            if default == "0" and isinstance(self._model.resolve(argument.item), Pointer):
                default = "None"
            may_default = may_default and default is not None
            params.insert(0, f"{self._names[argument.name]}: {annotation}{f' = {default}' * may_default}")
        return params

    def _annotation(self, argument: Argument) -> str | None:
        if argument.role in ("length", "filled"):
            supplied = self._inputs(argument.name) or any(
                a.is_returned for a in self._wrapper.counted_by(argument.name)
            )
            return None if supplied else "int"
        if argument.direction == "out":
            return None
        if argument.role == "string":
            accepted = "_in.Text"
        elif argument.role == "arguments":
            accepted = "_t.Sequence[_in.Argument]"
        else:
            accepted = self._conversion(argument, argument.item, argument.stored).accepted
            accepted = f"_t.Sequence[{accepted}]" if argument.role == "array" else accepted
        return accepted + " | None" * (argument.optional and not accepted.endswith("None"))

    def _prepare(self) -> dict[str, str]:
        arguments = self._wrapper.arguments
        counts = {a.name: self._count(a) for a in arguments if a.role in ("length", "filled")}
        return {a.name: counts[a.name] if a.name in counts else self._actual(a) for a in arguments}

    def _hold(self, argument: Argument, value: str) -> str:
        name = self._held[argument.name] = self._scope.claim(f"c_{self._names[argument.name]}")
        self._lines.append(f"{name} = {value}")
        return name

    def _count(self, count: Argument) -> str:
        name, users = self._names[count.name], self._wrapper.counted_by(count.name)
        if inputs := self._inputs(count.name):
            listed = (
                f"({text_literal(self._names[a.name])}, {self._names[a.name]}, {a.extra})" for a in inputs
            )
            self._lines.append(f"{name} = _in.count([{', '.join(listed)}])")
        elif users[0].is_returned:
            self._lines.append(f"{name} = {self._capacity if users[0].role == 'string buffer' else 0}")
        value = self._conversion(count, count.item, count.stored).inward.format(name)
        return (
            value
            if count.role == "length"
            else f"_ct.byref({self._hold(count, f'{self._text.of(count.stored)}({value})')})"
        )

    def _actual(self, argument: Argument) -> str:
        name, role = self._names[argument.name], argument.role
        label = text_literal(name)
        if role == "string":
            value = f"_in.string({name}, {label})"
            return f"None if {name} is None else {value}" if argument.optional else value
        if role == "string buffer":
            return self._string_buffer(argument)
        if role == "arguments":
            return self._hold(argument, f"_in.arguments({name}, {label})")
        conversion = self._conversion(argument, argument.item, argument.stored)
        if role in ("value", "memory", "raw"):
            return conversion.inward.format(name)
        stored = self._text.of(argument.stored)
        if role in ("array", "count-then-fill"):
            return self._array(argument, conversion, stored)
        is_simple = self._text.value_annotation(argument.stored) != self._text.class_annotation(
            argument.stored
        )
        if argument.direction == "out":
            held = self._hold(argument, f"{stored}()")
        else:
            value = (
                f"{stored}({conversion.inward.format(name)})" if is_simple else conversion.inward.format(name)
            )
            held = self._hold(
                argument, f"None if {name} is None else {value}" if argument.optional else value
            )
        changed_in_place = argument.direction == "in out" and self._model.record(argument.stored)
        if argument.direction != "in" and not changed_in_place:
            self._results.append(
                (conversion.given, conversion.outward.format(f"{held}.value" if is_simple else held))
            )
        return f"_in.reference({held})" if argument.optional else f"_ct.byref({held})"

    def _array(self, array: Argument, conversion: _Conversion, stored: str) -> str:
        name = self._names[array.name]
        length = (
            f"{self._names[array.length]}{f' - {-array.extra}' * bool(array.extra)}"
            if array.length
            else str(array.extra)
        )
        if array.direction == "out":
            held = self._hold(array, f"_in.room({stored}, {length})")
        else:
            if not array.length and array.extra:
                self._lines.append(f"_in.count([({text_literal(name)}, {name}, 0)], {array.extra})")
            item = self._scope.claim("item")
            held = self._hold(
                array, f"_in.array({stored}, [{conversion.inward.format(item)} for {item} in {name} or ()])"
            )
        if array.direction != "in":
            counter = self._held.get(array.length or "")
            elements = f"_in.items({held}{f', {counter}.value' * bool(counter)})"
            converted = (
                elements
                if conversion.outward == "{}"
                else f"[{conversion.outward.format('each')} for each in {elements}]"
            )
            is_bytes = conversion.given == "_b.bytes"
            self._results.append(
                ("_b.bytes", f'b"".join({elements})')
                if is_bytes
                else (f"_b.list[{conversion.given}]", converted)
            )
        return held

    def _count_first(self, arrays: list[Argument], actuals: dict[str, str]) -> None:
        counter = self._held[arrays[0].length or ""]
        self._lines.append(self._checked_call(actuals))
        self._lines.append(f"if {counter}.value:")
        for array in arrays:
            self._lines.append(
                f"    {self._held[array.name]} = _in.room({self._text.of(array.stored)}, {counter}.value)"
            )
        self._lines.append(f"    {self._checked_call(actuals)}")

    def _string_buffer(self, buffer: Argument) -> str:
        size = self._capacity if buffer.length else str(buffer.extra)
        if buffer.size_from:
            size = self._scope.claim("size")
            leading = self._wrapper.arguments[: len(buffer.size_from.signature.params) - 1]
            actuals = [*map(self._actual, leading), f"_ct.byref({size})"]
            call = f"{self._checked.thin(buffer.size_from.ref, self._module)}({', '.join(actuals)})"
            self._lines += [f"{size} = _ct.c_size_t()", self._check(call)]
            size += ".value"
        held = self._hold(buffer, f"_ct.create_string_buffer({size} + 1)")
        self._results.append(
            ("_b.bytes", f"{held}.raw[:-1]") if buffer.binary else ("_b.str", f"_in.decoded({held}.value)")
        )
        return held
