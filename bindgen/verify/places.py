"""A wrapper's callers can name their arguments, while real calls go by position."""

from bindgen.verify.call_plan import Call
from bindgen.verify.findings import Findings, Layer
from bindgen.verify.second_names import letters_of


def check_places(findings: Findings, layer: Layer, call: Call, names: list[str]) -> None:
    """No name of a parameter in C may stand at another's place. `names` are the wrapper's."""
    if any("rename" in param.get("rules", ()) for param in call.entry["params"]):
        return
    given = [each for each in call.arguments if (each.is_in_ada if layer.is_ada else each.is_in_python)]
    in_c = [letters_of(argument.name) for argument in given]
    bound = [letters_of(name) for name in names]
    for argument, due, name in zip(given, in_c, names, strict=False):
        is_elsewhere = due in bound and letters_of(name) != due
        if is_elsewhere and in_c.count(due) == 1 and letters_of(name) in in_c:
            findings.differ(layer, f"{call.subject}, {argument.name}", "place", "this parameter", name)
