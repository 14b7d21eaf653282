"""What has changed in the value of a constant or an enumerator."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bindgen.snapshot.changes.findings import ABI, COMPATIBLE, SOURCE, Entry, Finding

_MOST_CHARACTERS_SHOWN = 80
# A program can use either of a group as it used the other.
_INTERCHANGEABLE_FORMS = ({"integer", "enum"}, {"real", "long double"})
_NAN = re.compile(r"-?s?nan(\(\w+\))?")
_FORMS_OF_TEXT = ("string", "wide string")


def findings_on_constant(old: Entry, new: Entry) -> Iterator[Finding]:
    old_form, new_form = _form(old), _form(new)
    if old_form != new_form and {old_form, new_form} not in _INTERCHANGEABLE_FORMS:
        yield Finding(SOURCE, f"form {old_form} -> {new_form}")
    if old.get("unit", 1) != new.get("unit", 1) and {old_form, new_form} <= set(_FORMS_OF_TEXT):
        for impact in (SOURCE, ABI):
            yield Finding(impact, f"bytes in a character {old.get('unit', 1)} -> {new.get('unit', 1)}")
    if change := _first_change("value", old["value"], new["value"]):
        # A mark in either manifest counts, since the older one may have been made without the rule.
        is_sentinel = old.get("sentinel") or new.get("sentinel")
        yield Finding(COMPATIBLE if is_sentinel else ABI, change)


def _form(constant: Entry) -> str:
    return str(constant.get("form", "enum"))  # An enumerator has none.


def _first_change(place: str, old: Any, new: Any) -> str | None:
    """A value can have thousands of parts, so this names only one. Of a record, the fields that both have."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() & new.keys():
        parts = [(f"{place}.{name}", old[name], new[name]) for name in old if name in new]
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return f"{place}: length {len(old)} -> {len(new)}"
        parts = [(f"{place}[{index}]", *pair) for index, pair in enumerate(zip(old, new, strict=True))]
    elif _is_same(old, new):
        return None
    else:
        return f"{place} {_abridged(old)} -> {_abridged(new)}"
    for part in parts:
        if change := _first_change(*part):
            return change
    return None


def _is_same(old: Any, new: Any) -> bool:
    """1 and 1.0 are, and 0.0 and -0.0 are not."""
    if old == "nan" and isinstance(new, str):  # Earlier manifests have neither a NaN's sign nor its payload.
        return _NAN.fullmatch(new) is not None
    if type(old) is type(new):
        return json.dumps(old) == json.dumps(new)
    return bool(old == new)


def _abridged(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _MOST_CHARACTERS_SHOWN else f"{text[:_MOST_CHARACTERS_SHOWN]}..."
