"""Tags that a header first names inside a prototype, as in `void draw(struct shape *)`.

Each such prototype has a type of its own, which no other code can name. So no probe can ask about it, and it
is compared where it is used.
"""

import re
from collections import Counter

from bindgen.verify.dwarf import Node
from bindgen.verify.findings import Entry

_KEYWORDS = {"structure_type": "struct", "union_type": "union", "enumeration_type": "enum"}


def tags_of_several_types(nodes: list[Node]) -> set[str]:
    """The probe names each tag outside any prototype, so one that lies inside always has a second type."""
    tags = Counter(
        f"{_KEYWORDS[node.tag]} {node.name}" for node in nodes if node.tag in _KEYWORDS and node.name
    )
    return {tag for tag, count in tags.items() if count > 1}


def tag_of(entry: Entry) -> str:
    """The manifest numbers the later types of a tag, as in "struct shape.2"."""
    return re.sub(r"\.\d+$", "", entry["name"])


def enumerators_in(nodes: list[Node]) -> dict[str, int]:
    enums = [node for node in nodes if node.tag == "enumeration_type"]
    return {node.name: node.number("const_value") or 0 for enum in enums for node in enum.children}
