"""Which named pieces of C, such as macros and functions, mention which names."""

import re
from collections.abc import Iterable, Mapping

_NAME = re.compile(r"[\w$]+")


class Mentions:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._users: dict[str, set[str]] = {}
        for name, text in texts.items():
            for word in _NAME.findall(text):
                self._users.setdefault(word, set()).add(name)

    def with_all_users(self, names: Iterable[str]) -> set[str]:
        """Also those that mention them only through others."""
        found = set(names)
        pending = list(found)
        while pending:
            new = self._users.get(pending.pop(), set()) - found
            found |= new
            pending += new
        return found
