"""Which records a language lays out as C does without being told."""

from collections.abc import Iterator
from dataclasses import replace

from bindgen.model.declarations import Field, Model, Record, Typedef
from bindgen.model.types import Array, CType, Ref, references


def round_up(size: int, align: int) -> int:
    return -(-size // align) * align


def natural_alignment(model: Model, record: Record) -> int | None:
    """The alignment of a record whose fields lie where plain rules put them; None for any other."""
    end, most = 0, 1
    for field in record.fields:
        size, align = model.storage(field.type)
        offset = 0 if record.union else round_up(end, align)
        if field.bit_width is not None or size == 0 or field.bit_offset != 8 * offset:
            return None
        end, most = max(end, offset + size), max(most, align)
    return most if most <= record.align and record.size == round_up(end, record.align) else None


def ends_in_unnamed_bits(model: Model, record: Record) -> bool:
    """Whether it is larger than its members need. GNAT would pass only the members' part by value."""
    members = (record.fields[index] for index in member_names(record))
    ends = (field.bit_offset + (field.bit_width or 8 * model.storage(field.type)[0]) for field in members)
    return 8 * record.size > round_up(max(ends, default=0), 8 * record.align)


def is_placed_loosely(model: Model, record: Record, field: Field) -> bool:
    align = model.storage(field.type)[1]
    return field.bit_width is not None or align > record.align or field.bit_offset % (8 * align) != 0


def loosely_placed_types(model: Model) -> set[Ref]:
    """Types that some packed record holds off their alignment. Ada allows them no aliased part."""
    pending: list[CType] = []
    for declaration in model.declarations.values():
        if isinstance(declaration, Record):
            pending += (f.type for f in declaration.fields if is_placed_loosely(model, declaration, f))
        elif (
            isinstance(declaration, Typedef)
            and 0 < (declaration.align or 0) < model.storage(declaration.type)[1]
        ):
            pending.append(declaration.ref)
    found: set[Ref] = set()
    while pending:
        for ref, by_value in references(pending.pop()):
            if by_value and ref not in found:
                found.add(ref)
                pending += model.declarations[ref].used_types()
    return found


def reachable_fields(model: Model, record: Record) -> Iterator[tuple[tuple[int, ...], Field]]:
    """Each field that C code can name, with the way to it through anonymous members."""
    for index, field in enumerate(record.fields):
        if field.name:
            yield (index,), field
        elif field.bit_width is None and (inner := model.record(field.type)):
            for path, leaf in reachable_fields(model, inner):
                yield (index, *path), replace(leaf, bit_offset=field.bit_offset + leaf.bit_offset)


def member_names(record: Record) -> dict[int, str]:
    """The C name of each field by its index, and anon1, anon2 for anonymous members."""
    names, anonymous = {}, 0
    for index, field in enumerate(record.fields):
        if field.name or field.bit_width is None:
            anonymous += not field.name
            names[index] = field.name or f"anon{anonymous}"
    return names


def dimensions(ctype: Array) -> tuple[list[int], CType]:
    lengths: list[int] = []
    element: CType = ctype
    while isinstance(element, Array):
        lengths.append(element.length or 0)
        element = element.element
    return lengths, element
