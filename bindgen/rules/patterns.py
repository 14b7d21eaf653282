"""Patterns that match whole names, and a time limit for the ones that backtrack without end."""

import contextlib
import re
import signal
import threading
from collections.abc import Collection, Iterator

from bindgen.rules.origins import Origin, RuleError

RULE_SECONDS = 2
# Most patterns are plain names, which need neither compiling nor a search.
_PLAIN_NAME = re.compile(r"[\w ]*")


class Pattern:
    """One regular expression, or a list of which any may match."""

    def __init__(self, written: str | list[str]) -> None:
        options = [written] if isinstance(written, str) else written
        self._plain_names: list[str] = []
        self._expressions: list[re.Pattern[str]] = []
        for option in options:
            if _PLAIN_NAME.fullmatch(option):
                self._plain_names.append(option)
            else:
                self._expressions.append(re.compile(option))

    def among(self, names: Collection[str]) -> list[str]:
        found = [name for name in self._plain_names if name in names]
        for expression in self._expressions:
            found += filter(expression.fullmatch, names)
        return found

    def matches(self, name: str) -> bool:
        if name in self._plain_names:
            return True
        return any(expression.fullmatch(name) for expression in self._expressions)

    def expand(self, template: str, name: str) -> str:
        """The template with \\1 and the like replaced by the groups that the name matched."""
        if "\\" not in template:
            return template
        for expression in self._expressions:
            if found := expression.fullmatch(name):
                return found.expand(template)
        return template


@contextlib.contextmanager
def matching(origin: Origin) -> Iterator[None]:
    """Reports a pattern that is malformed or too slow as an error of the rule at `origin`."""

    def give_up(_signal: int, _frame: object) -> None:
        raise RuleError(
            origin,
            f"a pattern took more than {RULE_SECONDS} s to match. "
            "Remove nested repetition such as (a+)+ from it.",
        )

    # Only a signal stops the matcher, and only the main thread takes signals.
    is_timed = threading.current_thread() is threading.main_thread()
    if is_timed:
        previous_handler = signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, RULE_SECONDS)
    try:
        yield
    except (re.error, OverflowError) as error:
        raise RuleError(origin, f"a pattern is not a valid regular expression: {error}.") from error
    finally:
        if is_timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous_handler)
