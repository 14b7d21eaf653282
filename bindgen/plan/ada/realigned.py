"""Typedefs that give their type another alignment.

Ada has no second alignment for one type, so such a typedef is a derived type. Whatever uses the typedef takes
the plain type instead: a record's representation clause puts it where C has it, and Ada would pad the other.
"""

from bindgen.model.declarations import Model, Typedef, Variable
from bindgen.model.types import Array, CType, Pointer, Ref, Vector
from bindgen.plan.layouts import alignment_as_written, is_shorter_than_aligned

# Instructions that move so many bytes at once fault at an address that is no multiple of it.
_LEAST_ALIGNMENT_THAT_FAULTS = 16


def realigning_aspects(model: Model, typedef: Typedef) -> list[str]:
    aspects = [f"Alignment => {typedef.align}"]
    # GNAT would work out the padding at the end anew, where C keeps it.
    if model.record(typedef.type) or is_shorter_than_aligned(model, typedef):
        aspects.append(f"Size => {8 * model.storage(typedef.type).size}")
    if is_shorter_than_aligned(model, typedef):
        aspects.append("Warnings => Off")  # They say that GNAT pads the objects, which does no harm.
    return aspects


def realigned_records(model: Model) -> set[Ref]:
    """Each needs a representation clause. Without one to inherit, GNAT lays a derived type out anew."""
    records = set()
    for declaration in model.declarations.values():
        if (
            isinstance(declaration, Typedef)
            and declaration.align
            and (record := model.record(declaration.type))
        ):
            records.add(record.ref)
    return records


def may_fault(model: Model, ctype: CType) -> bool:
    """Whether GNAT's code for the plain type could fault on an object that is only aligned as C asks."""
    plain_align = model.storage(ctype).align
    return plain_align >= _LEAST_ALIGNMENT_THAT_FAULTS and alignment_as_written(model, ctype) < plain_align


def beyond_gnats_alignments(model: Model) -> dict[Ref, str]:
    """The declarations that Ada cannot align as C does, each with the reason. No other needs them."""
    reasons = {}
    for ref, declaration in model.declarations.items():
        if isinstance(declaration, Typedef) and declaration.align:
            least = _least_alignment(model, declaration.type)
            if declaration.align < least:
                reasons[ref] = (
                    f"it is aligned to {declaration.align}, and GNAT aligns such a type to at least {least}; "
                    "whatever uses it is bound with the plain type, at C's offsets"
                )
        elif isinstance(declaration, Variable) and may_fault(model, declaration.type):
            reasons[ref] = "it may lie off the alignment that GNAT relies on for its type"
    return reasons


def _least_alignment(model: Model, ctype: CType) -> int:
    """GNAT lowers that of a record or an integer. It does not for a float, an access or an array."""
    resolved = model.resolve(ctype)
    natural = model.storage(resolved).align
    if scalar := model.scalar(resolved):
        return natural if scalar.kind == "float" else 1
    if isinstance(resolved, Array | Vector):
        return model.storage(resolved.element).align
    if isinstance(resolved, Pointer):
        is_address = model.is_void(resolved.target)
        return 1 if is_address else natural
    if record := model.record(resolved):
        # A component without a size gives the record its alignment, whatever the clauses say.
        stored = [model.storage(field.type) for field in record.fields]
        return max([align for size, align in stored if size == 0 and align <= record.align], default=1)
    return 1
