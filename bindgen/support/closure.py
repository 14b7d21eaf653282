"""Follows a relation, such as "calls" or "depends on", as far as it goes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")


def closure(roots: Iterable[Item], uses: Callable[[Item], Iterable[Item]]) -> list[Item]:
    """The roots and all that they use, directly or not, in the order in which they are found."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for user in found:  # The list grows meanwhile.
        for used in uses(user):
            if used not in seen:
                seen.add(used)
                found.append(used)
    return found
