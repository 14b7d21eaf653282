"""Turns the rules' roles into one description of each wrapper, which both languages read."""

import re
from dataclasses import dataclass, replace

from bindgen.model.declarations import Function, Model
from bindgen.model.types import VOID, Blob, CType, Pointer, Ref, Scalar, Signature, spell
from bindgen.plan.context import Context
from bindgen.plan.idiomatic.statuses import Status
from bindgen.rules.decide import Settings, parameter_names
from bindgen.support.errors import InputError
from bindgen.support.toml_files import nearest

SEQUENCES = ("array", "arguments", "count-then-fill")
_LENGTH = re.compile(r"(\w+)(?: *- *(\d+))?")
_NUMBERS = {
    scalar.name: scalar
    for size, name in ((4, "int"), (8, "long"), (8, "long long"))
    for scalar in (Scalar(name, "signed", size, True), Scalar(f"unsigned {name}", "unsigned", size))
}


@dataclass(frozen=True)
class Argument:
    """A role of `length` marks a count that the wrapper supplies; `filled` one that C also writes."""

    name: str
    ctype: CType
    role: str
    item: CType  # The value that the user sees: what is pointed to, an element, or the parameter itself.
    stored: CType  # The same before any rule retyped it.
    direction: str = "in"
    length: str | None = None  # The parameter that counts it.
    extra: int = 0  # Its length is that count plus this; with no such parameter, this alone.
    optional: bool = False
    default: int | None = None
    capacity: int = 256
    size_from: Function | None = None
    binary: bool = False
    written: bool = False  # For memory: C writes to it, so a read-only buffer will not do.

    @property
    def is_returned(self) -> bool:
        return self.role in ("result", "string buffer", "count-then-fill")


@dataclass(frozen=True)
class Wrapper:
    function: Function
    arguments: tuple[Argument, ...]
    status: Status | None  # None if the result is the caller's to look at.

    def argument(self, name: str | None) -> Argument:
        return next(argument for argument in self.arguments if argument.name == name)

    def counted_by(self, name: str) -> list[Argument]:
        return [a for a in self.arguments if a.length == name and a.role != "memory"]

    def with_role(self, *roles: str) -> list[Argument]:
        return [argument for argument in self.arguments if argument.role in roles]


def find_type(model: Model, name: str, origin: str) -> CType:
    if name.replace(" ", "") == "void*":
        return Pointer(VOID)
    for ref in (Ref(kind, f"{tag}{name}") for kind, tag in _TYPE_SPACES):
        if ref in model.declarations:
            return ref
    if name in _NUMBERS:
        return _NUMBERS[name]
    known = [ref.name for ref in model.declarations if ref.kind in ("typedef", "enum")]
    raise InputError(f"{origin}: the headers have no type '{name}'.{nearest(name, known)}")


_TYPE_SPACES = (("typedef", ""), ("enum", ""), ("enum", "enum "), ("record", ""), ("record", "struct "))


def retyped(model: Model, ctype: CType, settings: Settings, what: str) -> CType:
    if "type" not in settings:
        return ctype
    name, origin = settings["type"]
    new = find_type(model, name, origin)
    if not model.is_void(ctype) and _storage_class(model, new) != _storage_class(model, ctype):
        raise InputError(
            f"{origin}: {what} is {spell(ctype)}, which C stores and passes otherwise than {name}. "
            "Choose a type of the same size and kind."
        )
    return new


def _storage_class(model: Model, ctype: CType) -> tuple[object, int]:
    scalar = model.scalar(ctype)
    return (model.record(ctype) or bool(scalar and scalar.kind == "float"), model.storage(ctype)[0])


def is_handle(model: Model, ctype: CType) -> bool:
    resolved = model.resolve(ctype)
    record = model.record(resolved.target) if isinstance(resolved, Pointer) else None
    return record is not None and not record.complete


def is_text(model: Model, ctype: CType) -> bool:
    resolved = model.resolve(ctype)
    scalar = model.scalar(resolved.target) if isinstance(resolved, Pointer) else None
    return scalar is not None and scalar.kind == "char"


def wrap(context: Context, function: Function, status: Status | None) -> Wrapper:
    names = parameter_names(function)
    settings = {name: context.decisions.members[function.ref, name] for name in names}
    arguments = {
        name: _argument(context, function, name, ctype, settings[name])
        for name, ctype in zip(names, function.signature.params, strict=True)
    }
    for argument in list(arguments.values()):
        if argument.length:
            origin = settings[argument.name]["length"].origin
            arguments[argument.length] = _count(context.model, function, argument, arguments, origin)
    wrapper = Wrapper(function, tuple(arguments.values()), status)
    returned = [a for a in wrapper.arguments if a.is_returned]
    kinds = {a.length if a.role == "count-then-fill" else a.name for a in returned}
    if len(kinds) + (status is None and not context.model.is_void(function.signature.result)) > 1:
        raise InputError(
            f"{settings[returned[-1].name]['role'].origin}: {function.name} would have more than one result. "
            f"Give {returned[-1].name} the role 'out', or name the function's error type under [errors]."
        )
    return wrapper


def _argument(context: Context, function: Function, name: str, ctype: CType, settings: Settings) -> Argument:
    model = context.model
    values = {key: setting.value for key, setting in settings.items()}
    pointer = model.resolve(ctype)
    is_data = (
        isinstance(pointer, Pointer)
        and not is_handle(model, pointer)
        and not isinstance(model.resolve(pointer.target), Signature)
    )
    role = values.get("role", "raw" if is_data or isinstance(pointer, Blob) else "value")
    optional = values.get("optional", False) or role == "optional"
    role = {"optional": "string" if is_text(model, ctype) else "in"}.get(role, role)
    what = f"parameter {name} of {function.name}"

    def refuse(problem: str) -> InputError:
        return InputError(
            f"{settings['role'].origin}: {what} is {spell(ctype)}, but role '{role}' {problem}."
        )

    stored = ctype
    if role not in ("value", "raw", "memory"):
        if not isinstance(pointer, Pointer) or not is_data:
            raise refuse("needs a pointer to data")
        stored = ctype if role.startswith("string") else pointer.target
    elif role == "memory" and model.storage(ctype)[0] != 8:
        raise refuse("needs an address")
    item = retyped(model, stored, settings, what)
    direction = values.get("direction", "in") if role == "array" else role if role == "in out" else "in"
    direction = "out" if role in ("out", "result", "string buffer", "count-then-fill") else direction
    if model.is_void(item):
        raise refuse("needs to know what it points to. Add a 'type', or use the role 'memory'")
    if direction != "in" and isinstance(pointer, Pointer) and pointer.const:
        raise refuse("writes to it")
    if role.startswith("string") and not is_text(model, ctype):
        raise refuse("needs a pointer to char")
    if direction == "in out" and is_text(model, item):
        raise refuse("cannot know who owns the string")
    if role == "arguments" and not isinstance(model.resolve(item), Pointer):
        raise refuse("needs an array of addresses")
    written = values.get("length") if role in (*SEQUENCES, "string buffer", "memory") else None
    counted = _LENGTH.fullmatch(written) if isinstance(written, str) else None
    if isinstance(written, str) and not counted:
        raise refuse(f"cannot read the length '{written}'. Write a number, NAME or NAME - NUMBER")
    sizer = None
    if role == "string buffer" and "size_from" in values:
        sizer = model.declarations.get(Ref("function", values["size_from"]))
        leading = function.signature.params[: parameter_names(function).index(name)]
        if not isinstance(sizer, Function) or sizer.signature.params[:-1] != leading:
            raise refuse("needs a 'size_from' function that takes the parameters before it, then a size_t *")
    if direction == "out" and role not in ("out", "result") and written is None and not sizer:
        raise refuse("needs a 'length'")
    if role == "count-then-fill" and not counted:
        raise refuse("needs a parameter as its 'length'")
    return Argument(
        name, ctype, role, item, item if model.is_void(stored) else stored, direction,
        counted[1] if counted else None,
        -int(counted[2] or 0) if counted else written or 0,
        optional and direction == "in", values.get("default"), values.get("capacity", 256),
        sizer if isinstance(sizer, Function) else None, values.get("binary", False),
        role == "memory" and values.get("direction", "in") != "in",
    )  # fmt: skip


def _count(
    model: Model, function: Function, user: Argument, found: dict[str, Argument], origin: str
) -> Argument:
    assert user.length
    if user.length not in found:
        hint = nearest(user.length, list(found))
        raise InputError(f"{origin}: {function.name} has no parameter '{user.length}'.{hint}")
    count = found[user.length]
    pointer = model.resolve(count.ctype)
    number = pointer.target if isinstance(pointer, Pointer) else count.ctype
    scalar = model.scalar(number)
    if not scalar or scalar.kind not in ("signed", "unsigned"):
        raise InputError(
            f"{origin}: {count.name} of {function.name} is no integer, so it cannot be a length."
        )
    written = isinstance(pointer, Pointer)
    if (written and (user.direction == "in" or user.role == "memory")) or (
        user.role == "count-then-fill" and not written
    ):
        raise InputError(
            f"{origin}: {count.name} of {function.name} is {spell(count.ctype)}, "
            f"which cannot count a parameter of role '{user.role}' and direction '{user.direction}'."
        )
    if user.role == "memory":
        return count
    return replace(count, role="filled" if written else "length", direction="in", item=number, stored=number)
