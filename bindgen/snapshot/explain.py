"""What a C declaration became in each layer, and the rule behind each decision."""

import re
from collections.abc import Callable
from typing import Any

from bindgen.snapshot.manifest import Manifest
from bindgen.support.errors import InputError
from bindgen.support.toml_files import nearest

Entry = dict[str, Any]
_LAYERS = {"ada": "Thin Ada", "python": "Python mirror", "host": "Idiomatic Ada", "checked": "Checked Python"}


def explain(name: str, manifest: Manifest, read: Callable[[str], str]) -> str:
    entries = manifest["declarations"]
    found = [entry for entry in entries if name in (entry["name"], entry["name"].partition(" ")[2])]
    if not found:
        hint = nearest(name, [entry["name"] for entry in entries])
        raise InputError(f"the snapshot has no declaration '{name}'. Give its C name.{hint}")
    return "\n\n".join("\n".join(_lines(entry, manifest, read)) for entry in found)


def _lines(entry: Entry, manifest: Manifest, read: Callable[[str], str]) -> list[str]:
    marks = "".join(f", {word}" for word in ("deprecated",) if entry.get(word))
    lines = [f"{entry['kind']} {entry['name']} ({entry['header']}{marks})", *_indented(_c_text(entry))]
    for key, title in _LAYERS.items():
        if entry.get(key):
            lines += [f"{title}: {entry[key]}", *_indented(_declaration(key, entry[key], manifest, read))]
    for key, title in (("skipped", "Skipped"), ("not_wrapped", "Not in the idiomatic layer")):
        if entry.get(key):
            lines.append(f"{title}: {entry[key]}")
    decisions = [f"{key}: {origin}" for key, origin in entry.get("rules", {}).items()]
    for param in entry.get("params", ()):
        if "role" in param:
            rules = dict(param.get("rules", {}))
            derived = param["role"] in ("length", "filled")
            origin = "it counts another parameter" if derived else rules.get("role", "no rule decides it")
            decisions.append(f"{param['name']}: role {param['role']}: {origin}")
            decisions += (
                f"{param['name']}: {key} {param.get(key, '') if key != 'type' else ''}".rstrip() + f": {at}"
                for key, at in rules.items()
                if key != "role"
            )
    for field, rules in entry.get("field_rules", {}).items():
        decisions += (f"{field}: {key}: {origin}" for key, origin in rules.items())
    return [*lines, "Decisions:", *_indented(decisions or ["no rule applies"])]


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _declared(ctype: str, name: str) -> str:
    spot = re.search(r"\(\*+|(?=\[)|$", ctype)
    assert spot
    head = ctype[: spot.end()]
    return f"{head}{'' if head.endswith(('*', ' ')) else ' '}{name}{ctype[spot.end() :]}"


def _c_text(entry: Entry) -> list[str]:
    if "params" in entry:
        params = [_declared(param["type"], param["name"]) for param in entry["params"]] + ["..."] * entry.get(
            "variadic", 0
        )
        text = _declared(entry["result"]["type"], f"{entry['name']}({', '.join(params) or 'void'})")
        return [f"{text};", f"symbol: {entry['symbol'] or 'none, it is defined in the header'}"]
    if "fields" in entry:
        fields = [f"  {_declared(f['type'], f['name'])};  /* at {f['bit'] / 8:g} */" for f in entry["fields"]]
        return [f"{entry['name']} {{  /* size {entry['size']}, alignment {entry['align']} */", *fields, "};"]
    if "value" in entry:
        return [f"{entry['name']} = {entry['value']!r}"]
    return [f"{'typedef ' * (entry['kind'] == 'typedef')}{entry['c']};"] if entry.get("c") else []


def _declaration(layer: str, full_name: str, manifest: Manifest, read: Callable[[str], str]) -> list[str]:
    unit, _, name = full_name.rpartition(".")
    if layer in ("ada", "host"):
        path = f"ada/{'thin' if layer == 'ada' else 'host'}/{unit.lower().replace('.', '-')}.ads"
        declared = rf"(?:(?:sub)?type|function|procedure) {name}\b(?!;).*?;(?=\n\n|\n   --|\n   pragma)"
        pattern = rf"^   ({declared}|{name} : [^\n]*)"
    else:
        module = unit.partition(".")[2] or "__init__"
        folder = "" if manifest["request"].get("subpackage") else f"python/{manifest['python_package']}/"
        path = f"{folder}{module}.py{'i' * (layer == 'python')}"
        pattern = rf"^(def {name}\(.*?\) -> [^\n]*|class {name}\([^\n]*|{name}:[^\n]*)"
    found = re.search(pattern, read(path), re.MULTILINE | re.DOTALL) if path in manifest["files"] else None
    return (
        [line.removeprefix("   " * (layer in ("ada", "host"))) for line in found[1].split("\n")]
        if found
        else []
    )
