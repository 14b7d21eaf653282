"""What a C declaration became in each layer, and the rule behind each decision.

The manifest has the C facts and each layer's name. A declaration's text is cut out of the generated file.
"""

import re
from collections.abc import Callable
from typing import Any

from bindgen.model.types import C_CONVENTION
from bindgen.plan.ada.items import file_stem
from bindgen.snapshot.listing import abridged
from bindgen.snapshot.manifest import Manifest
from bindgen.support.errors import InputError
from bindgen.support.toml_files import nearest

Entry = dict[str, Any]

# A parameter gets these roles from the rule for another one.
_DERIVED_ROLES = ("length", "filled")
# Where a name goes in a C type that has more behind it: after the stars of `(*`, or before a `[`.
_PLACE_OF_NAME = re.compile(r"\(\*+|(?=\[)")
_ADA_INDENT = "   "
_MOST_HEADERS_LISTED = 5
_MOST_CHARACTERS_OF_A_VALUE = 200


def explain(name: str, manifest: Manifest, read: Callable[[str], str]) -> str:
    """`read` gives the text of a file of the snapshot, by its path in that."""
    entries = manifest["declarations"]
    matches = [entry for entry in entries if _is_named(entry, name)]
    if not matches:
        hint = nearest(name, [entry["name"] for entry in entries])
        if headers := manifest.get("unbound_headers"):
            hint += (
                " It may be in a header that is included but not bound "
                f"({abridged(list(headers), _MOST_HEADERS_LISTED)}): bind that with --bind-included."
            )
        raise InputError(f"the snapshot has no declaration '{name}'. Give its C name.{hint}")
    code = _GeneratedCode(manifest, read)
    return "\n\n".join(_explanation(entry, code) for entry in matches)


def _is_named(entry: Entry, name: str) -> bool:
    """`struct x` also answers to `x`."""
    _, _, tag = entry["name"].partition(" ")
    return name in (entry["name"], tag)


def _explanation(entry: Entry, code: "_GeneratedCode") -> str:
    remark = ", deprecated" if entry.get("deprecated") else ""
    lines = _section(f"{entry['kind']} {entry['name']} ({entry['header']}{remark})", _c_text(entry))

    if name := entry.get("ada"):
        lines += _section(f"Thin Ada: {name}", code.in_ada(name, folder="ada/thin"))
    if name := entry.get("python"):
        lines += _section(f"Python mirror: {name}", code.in_python(name, suffix=".pyi"))
    if name := entry.get("host"):
        lines += _section(f"Idiomatic Ada: {name}", code.in_ada(name, folder="ada/host"))
    if name := entry.get("checked"):
        lines += _section(f"Idiomatic Python: {name}", code.in_python(name, suffix=".py"))

    if reason := entry.get("skipped"):
        lines.append(f"Skipped: {reason}")
    if reason := entry.get("not_wrapped"):
        lines.append(f"Not in the idiomatic layer: {reason}")
    lines += _section("Decisions:", _decisions(entry) or ["no rule applies"])
    return "\n".join(lines)


def _section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"    {line}" for line in lines)]


def _decisions(entry: Entry) -> list[str]:
    decisions = [f"{key}: {origin}" for key, origin in entry.get("rules", {}).items()]
    for param in entry.get("params", ()):
        if "role" in param:
            decisions += [f"{param['name']}: {decision}" for decision in _decisions_on_parameter(param)]
    for field, origins in entry.get("field_rules", {}).items():
        decisions += [f"{field}: {key}: {origin}" for key, origin in origins.items()]
    return decisions


def _decisions_on_parameter(param: Entry) -> list[str]:
    origins = dict(param.get("rules", {}))
    origin_of_role = origins.pop("role", "no rule decides it")
    if param["role"] in _DERIVED_ROLES:
        origin_of_role = "it counts another parameter"
    decisions = [f"role {param['role']}: {origin_of_role}"]

    for key, origin in origins.items():
        # The entry's "type" is C's, and not the one that the rule has given.
        if key in param and key != "type":
            decisions.append(f"{key} {param[key]}: {origin}")
        else:
            decisions.append(f"{key}: {origin}")
    return decisions


def _c_text(entry: Entry) -> list[str]:
    if "params" in entry:
        return _c_function(entry)
    if "fields" in entry:
        return _c_record(entry)
    if "value" in entry:
        return [_c_value(entry)]
    if not entry.get("c"):
        return []
    if entry["kind"] == "typedef":
        return [f"typedef {entry['c']};"]
    return [f"{entry['c']};"]


def _c_value(entry: Entry) -> str:
    value = repr(entry["value"])
    if len(value) > _MOST_CHARACTERS_OF_A_VALUE:
        value = f"{value[:_MOST_CHARACTERS_OF_A_VALUE]}..."
    remark = "  /* a sentinel */" if entry.get("sentinel") else ""
    return f"{entry['name']} = {value}{remark}"


def _c_function(entry: Entry) -> list[str]:
    params = [_c_declaration(param["type"], param["name"]) for param in entry["params"]]
    if entry.get("variadic"):
        params.append("...")
    listed = ", ".join(params) or "void"
    prototype = _c_declaration(entry["result"]["type"], f"{entry['name']}({listed})")
    if entry.get("macro") == "value":
        prototype = _c_declaration(entry["result"]["type"], entry["name"])
    why_none = "it is a macro" if entry.get("macro") else "it is defined in the header"
    lines = [f"{prototype};", f"symbol: {entry['symbol'] or f'none, {why_none}'}"]
    if entry.get("convention", C_CONVENTION) != C_CONVENTION:
        lines.append(f"calling convention: {entry['convention']}")
    return lines


def _c_record(entry: Entry) -> list[str]:
    lines = [f"{entry['name']} {{  /* size {entry['size']}, alignment {entry['align']} */"]
    for field in entry["fields"]:
        offset = field["bit"] / 8
        remark = ", reserved" if field.get("reserved") else ""
        lines.append(f"  {_c_declaration(field['type'], field['name'])};  /* at {offset:g}{remark} */")
    return [*lines, "};"]


def _c_declaration(ctype: str, name: str) -> str:
    """Gives `int x`, `int x[3]` or `void (*x)(int)`."""
    match = _PLACE_OF_NAME.search(ctype)
    position = match.end() if match else len(ctype)
    before = ctype[:position]
    if not before.endswith(("*", " ")):
        before += " "
    return before + name + ctype[position:]


class _GeneratedCode:
    """Finds the lines that declare a full name. There are none if the snapshot lacks that language."""

    def __init__(self, manifest: Manifest, read: Callable[[str], str]) -> None:
        self._manifest = manifest
        self._read = read

    def in_ada(self, full_name: str, folder: str) -> list[str]:
        package, _, name = full_name.rpartition(".")
        stem = file_stem(package)
        # Not `type Name;`, which only announces it.
        start = rf"(?:type|subtype|function|procedure) {name}\b(?!;)"
        # Semicolons inside it have more of it on the next line.
        end = rf";(?=\n\n|\n{_ADA_INDENT}--|\n{_ADA_INDENT}pragma)"
        type_or_subprogram = rf"{start}.*?{end}"
        constant_or_variable = rf"{name} : [^\n]*"
        pattern = rf"^{_ADA_INDENT}(?:{type_or_subprogram}|{constant_or_variable})"
        return [line.removeprefix(_ADA_INDENT) for line in self._find(f"{folder}/{stem}.ads", pattern)]

    def in_python(self, full_name: str, suffix: str) -> list[str]:
        qualifier, _, name = full_name.rpartition(".")
        _package, _, module = qualifier.partition(".")
        path = (module or "__init__") + suffix
        if not self._manifest["request"].get("subpackage"):
            path = f"python/{self._manifest['python_package']}/{path}"
        function_heading = rf"def {name}\(.*?\) -> [^\n]*"
        class_heading = rf"class {name}\([^\n]*"
        annotated_name = rf"{name}:[^\n]*"
        return self._find(path, rf"^(?:{function_heading}|{class_heading}|{annotated_name})")

    def _find(self, path: str, pattern: str) -> list[str]:
        if path not in self._manifest["files"]:
            return []
        match = re.search(pattern, self._read(path), re.MULTILINE | re.DOTALL)
        return match.group().split("\n") if match else []
