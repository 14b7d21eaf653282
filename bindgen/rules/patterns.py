"""Patterns that match whole names, and a time limit for the ones that backtrack without end."""

import contextlib
import functools
import re
import signal
import threading
from collections.abc import Collection, Iterator

from bindgen.support.errors import InputError

RULE_SECONDS = 2
_LITERAL = re.compile(r"[\w ]*")


class Pattern:
    """One regular expression, or a list of which any may match."""

    def __init__(self, written: str | list[str]) -> None:
        options = [written] if isinstance(written, str) else written
        self._literals = [option for option in options if _LITERAL.fullmatch(option)]
        self._expressions = [_compile(option) for option in options if not _LITERAL.fullmatch(option)]

    def among(self, names: Collection[str]) -> list[str]:
        found = [literal for literal in self._literals if literal in names]
        for expression in self._expressions:
            found += filter(expression.fullmatch, names)
        return found

    def matches(self, name: str) -> bool:
        return name in self._literals or any(expression.fullmatch(name) for expression in self._expressions)

    def expand(self, template: str, name: str) -> str:
        """The template with \\1 and the like replaced by the groups that the name matched."""
        found = next(filter(None, (expression.fullmatch(name) for expression in self._expressions)), None)
        return found.expand(template) if found and "\\" in template else template


_compile = functools.cache(re.compile)


@contextlib.contextmanager
def matching(origin: str) -> Iterator[None]:
    """Reports a pattern that is malformed or too slow as an error of the rule at `origin`."""

    def give_up(_signal: int, _frame: object) -> None:
        raise InputError(
            f"{origin}: a pattern took more than {RULE_SECONDS} s to match. "
            "Remove nested repetition such as (a+)+ from it."
        )

    timed = threading.current_thread() is threading.main_thread()
    if timed:
        previous = signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, RULE_SECONDS)
    try:
        yield
    except (re.error, OverflowError) as error:
        raise InputError(f"{origin}: a pattern is not a valid regular expression: {error}.") from error
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)
