"""Reads the debugging information of object files, in which gcc and GNAT say what they made of each type.

It is a tree of nodes, each with a tag and attributes. binutils' readelf decodes it, for any target.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bindgen.support.programs import need_program, run_program

# With these, a compiler describes every type of a unit, whether it is used or not.
DESCRIBING_SWITCHES = ("-gdwarf-5", "-fno-eliminate-unused-debug-types", "-gno-column-info")

_ATTRIBUTES = (
    "name|linkage_name|type|byte_size|encoding|alignment|artificial|declaration|prototyped|decl_line"
    "|lower_bound|upper_bound|count|ordering|GNU_vector|const_value"
    "|data_member_location|data_bit_offset|bit_size"
)
# " <1><2e>: Abbrev Number: 8 (DW_TAG_variable)", or
# "    <2f>   DW_AT_name        : (indirect string, offset: 0x2e4): count"
_LINE = re.compile(
    r"^ <(\d+)><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)"
    rf"|^    <\w+> +DW_AT_({_ATTRIBUTES}) *: (?:\(indirect [^)]*\): )?(.*)",
    re.MULTILINE,
)
_NUMBER = re.compile(r"(-?\d+|0x[0-9a-f]+)(?:\t.*)?")  # The meaning of a code follows a tab.


@dataclass(eq=False, slots=True)
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    type: Node | None = None

    @property
    def name(self) -> str:
        return self.attributes.get("name", "")

    def has(self, attribute: str) -> bool:
        return attribute in self.attributes

    def number(self, attribute: str) -> int | None:
        """None if it is absent, or known only at run time."""
        found = _NUMBER.fullmatch(self.attributes.get(attribute, "").strip())
        return int(found[1], 0) if found else None

    def tagged(self, tag: str) -> list[Node]:
        return [child for child in self.children if child.tag == tag]

    def locals(self) -> Iterator[Node]:
        """Of a subprogram: its children, and those of its blocks."""
        for child in self.children:
            if child.tag == "lexical_block":
                yield from child.locals()
            else:
                yield child


def declarations_in(objects: Sequence[Path]) -> Iterator[list[Node]]:
    """The outermost nodes of each unit."""
    readelf = need_program("readelf", package="binutils")
    text = run_program([readelf, "--debug-dump=info", *objects]).stdout
    for unit in text.split("Compilation Unit @")[1:]:
        yield _read_unit(unit)


def _read_unit(text: str) -> list[Node]:
    by_offset: dict[str, Node] = {}
    ancestors: list[Node] = []
    for depth, offset, tag, attribute, value in _LINE.findall(text):
        if attribute:
            ancestors[-1].attributes[attribute] = value
            continue
        node = Node(tag)
        by_offset[f"<0x{offset}>"] = node
        del ancestors[int(depth) :]
        if ancestors:
            ancestors[-1].children.append(node)
        ancestors.append(node)
    for node in by_offset.values():
        if reference := node.attributes.get("type"):
            node.type = by_offset[reference]
    return ancestors[0].children
