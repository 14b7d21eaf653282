"""Findings on the type of a parameter, a result, a field, a typedef, a variable or a constant."""

import re
from collections.abc import Iterator

from bindgen.snapshot.changes.differences import Difference
from bindgen.snapshot.changes.findings import ABI, COMPATIBLE, SOURCE, Entry, Finding, breaking_both

# Earlier manifests spell no convention.
_CONVENTION = re.compile(r"__attribute__\(\(\w+\)\)")
_CONST_OR_PUNCTUATION = re.compile(r"\bconst\b|[ ()]")


def findings_on_type(
    subject: str, old: Entry, new: Entry, difference: Difference, breaks_abi: bool
) -> Iterator[Finding]:
    """`breaks_abi` is that of the difference, once the layouts of its records have been compared."""
    old_name, new_name = old.get("ada_callback"), new.get("ada_callback")
    if old_name and new_name and old_name != new_name:
        yield Finding(SOURCE, f"{subject}: its Ada type {old_name} is now {new_name}")

    was = old["type"] if "type" in old else old["c"]
    now = new["type"] if "type" in new else new["c"]
    if was != now:
        text = f"{subject}: {was} -> {now}"
    elif difference.remark:
        text = f"{subject}: {difference.remark}"
    elif old["abi"] != new["abi"]:
        text = f"{subject}: {was} was {old['abi']}, is {new['abi']}"
    else:
        text = f"{subject}: {was} has changed"

    if difference.is_unsure and not breaks_abi and _essence(was) != _essence(now):
        yield from breaking_both(f"{text} (the manifest of an earlier bindgen cannot show that this is safe)")
        return
    if breaks_abi:
        yield Finding(ABI, text)
    if difference.breaks_source:
        yield Finding(SOURCE, text)
    if was != now and not difference.is_unsure:
        yield Finding(COMPATIBLE, text)


def _essence(spelling: str) -> str:
    return _CONST_OR_PUNCTUATION.sub("", _CONVENTION.sub("", spelling))
