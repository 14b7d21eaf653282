"""Writes prototypes in C from gcc's description of them. Only how their values travel matters."""

from bindgen.verify.c_types import CDeclarations, spelling_of
from bindgen.verify.described import (
    C_CONVENTION,
    Array,
    Complex,
    Function,
    Number,
    Pointer,
    Record,
    Storage,
    Type,
    Void,
    size_of,
)
from bindgen.verify.findings import Entry

_INTEGERS = {1: "char", 2: "short", 4: "int", 8: "long", 16: "__int128"}
_FLOATS = {4: "float", 8: "double", 16: "long double"}


class CSpelling:
    def __init__(self, entries: list[Entry], in_c: CDeclarations) -> None:
        self._records: dict[Type, str] = {}
        for kind in ("record", "typedef"):
            for index, entry in enumerate(entries):
                described = in_c.types.get(index)
                is_complete_record = isinstance(described, Record) and described.size is not None
                if entry["kind"] == kind and is_complete_record and (spelling := spelling_of(entry)):
                    self._records.setdefault(in_c.types[index], spelling)

    def can_write(self, function: Function) -> bool:
        return all(self.of(part) for part in (function.result, *function.params))

    def prototype(self, function: Function, name: str) -> str:
        params = [f"{self.of(param)} bindgen_{position}" for position, param in enumerate(function.params)]
        if function.is_variadic:
            params.append("...")
        attribute = (
            "" if function.convention == C_CONVENTION else f"__attribute__((__{function.convention}__)) "
        )
        return f"{attribute}{self.of(function.result)} {name}({', '.join(params) or 'void'})"

    def of(self, described: Type) -> str | None:
        match described:
            case Void():
                return "void"
            case Pointer():
                return "void *"
            case Number(kind="bool"):
                return "_Bool"
            case Number(kind="char"):
                return "char"
            case Number(kind="float"):
                return _FLOATS[described.size]
            case Number():
                return f"{described.kind} {_INTEGERS[described.size]}"
            case Complex():
                return f"_Complex {self.of(described.part)}"
            case Array(is_vector=True):
                vector = f"__attribute__((__vector_size__({size_of(described)})))"
                return f"__typeof__({self.of(described.element)} {vector})"
            case Storage():
                return self.of(described.plain) if described.plain else described.name
            case Record():
                return self._records.get(described)
            case _:
                return None
