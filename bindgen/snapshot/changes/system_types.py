"""Types of system headers, which are bound only while a declaration needs them.

A program can name one, so its loss breaks the source. It seldom names the types behind that one, such as
`__uint32_t` behind `uint32_t`, and a report that listed them would bury the cause.
"""

import re
from collections.abc import Iterator
from typing import Any

from bindgen.snapshot.changes.side import Key, Side

_NAME_OF_TYPE = re.compile(r"(?:\b(?:struct|union|enum) )?[\w$.#]+")
_KEYS_WITH_SPELLINGS = ("type", "c")


def lost_behind_others(old: Side, lost: set[Key]) -> set[Key]:
    """Of the system types that are `lost`, those that were needed only by others of them."""
    if not lost:
        return set()
    keys_by_name = {key.name: key for key in lost}
    needs = {
        key: {keys_by_name[name] for name in _names_in(entry) if name in keys_by_name}
        for key, entry in old.bound.items()
    }
    foremost = {needed for key in needs.keys() - lost for needed in needs[key]}

    reached = set(foremost)
    pending = list(foremost)
    while pending:
        further = needs[pending.pop()] - reached
        reached |= further
        pending += further
    return reached - foremost


def _names_in(facts: Any) -> Iterator[str]:
    """The words of each type that is spelled in an entry, at any depth."""
    if isinstance(facts, list):
        for part in facts:
            yield from _names_in(part)
    elif isinstance(facts, dict):
        for key, part in facts.items():
            if key in _KEYS_WITH_SPELLINGS and isinstance(part, str):
                yield from _NAME_OF_TYPE.findall(part)
            else:
                yield from _names_in(part)
