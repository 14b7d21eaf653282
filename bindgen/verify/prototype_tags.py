"""Tags that a header first names inside a prototype, as in `void draw(struct shape *)`.

To C each such prototype has a type of its own, which no other code can name. A binding has one type for the
tag. So gcc's descriptions are joined, and they answer the questions that no probe can ask.
"""

from bindgen.verify.dwarf import Node

_TAGGED = ("structure_type", "union_type", "enumeration_type")


def join_tags(nodes: list[Node]) -> dict[Node, Node]:
    """For each incomplete type, the one that stands for its tag: a complete one, if there is any."""
    tagged = [node for node in nodes if node.tag in _TAGGED and node.name]
    chosen: dict[tuple[str, str], Node] = {}
    for node in sorted(tagged, key=lambda node: node.has("declaration")):
        chosen.setdefault((node.tag, node.name), node)
    return {node: chosen[node.tag, node.name] for node in tagged if node.has("declaration")}


def definition_in_prototype(typedef: Node, joined: dict[Node, Node]) -> Node | None:
    """If the type that it names is complete only there."""
    definition = joined.get(typedef.type) if typedef.type else None
    return definition if definition and not definition.has("declaration") else None


def enumerators_of(definition: Node) -> dict[str, int]:
    return {node.name: node.number("const_value") or 0 for node in definition.tagged("enumerator")}
