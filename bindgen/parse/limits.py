"""Limits far above real headers, and a guard for what only libclang itself can run into."""

import os
import resource
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bindgen.support.child_process import ChildDiedError, in_child_process
from bindgen.support.errors import InputError

_MEGABYTE = 2**20
MAX_INPUT_BYTES = 64 * _MEGABYTE
MAX_TYPE_DEPTH = 200
MAX_MACRO_TOKENS = 100_000
MAX_PARSE_BYTES = 1024 * _MEGABYTE
_STANDARD_ERROR = 2  # The descriptor to which C writes, whatever has become of sys.stderr.
_PARSE_SECONDS = 10
_PARSE_SECONDS_PER_MEGABYTE = 4

Result = TypeVar("Result")

_is_guarded = False  # True only in the child that `guarded` starts.


def check_input_size(size: int) -> None:
    megabytes = size // _MEGABYTE
    if size > MAX_INPUT_BYTES:
        raise InputError(
            f"the headers hold {megabytes} MB, and the limit is {MAX_INPUT_BYTES // _MEGABYTE} MB. "
            "Bind them in several runs."
        )
    if _is_guarded:  # Larger input earns more time.
        _set_limit(resource.RLIMIT_CPU, _PARSE_SECONDS + _PARSE_SECONDS_PER_MEGABYTE * megabytes)


def allow_more_time(seconds: int) -> None:
    """For work that grows with something other than the size of the input."""
    if _is_guarded:
        allowed, _hard = resource.getrlimit(resource.RLIMIT_CPU)
        _set_limit(resource.RLIMIT_CPU, allowed + seconds)


def guarded(work: Callable[[], Result], what: str) -> Result:
    """Runs a parse in a child process with bounded time and memory, where a crash harms nothing."""
    try:
        with in_child_process(lambda: _run_bounded(work)) as wait_for_result:
            return wait_for_result()
    except (ChildDiedError, MemoryError, RecursionError):
        raise InputError(
            f"{what} cannot be read within the parser's limits ({MAX_PARSE_BYTES // _MEGABYTE} MB of memory, "
            f"{_PARSE_SECONDS} s, and the stack). Look for a macro that expands without bound, headers that "
            "include each other without guards, or extreme nesting."
        ) from None


def _run_bounded(work: Callable[[], Result]) -> Result:
    global _is_guarded
    _is_guarded = True
    # libclang reports its own crashes at length.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
    _set_limit(resource.RLIMIT_AS, _address_space_in_use() + MAX_PARSE_BYTES)
    _set_limit(resource.RLIMIT_CPU, _PARSE_SECONDS)
    _set_limit(resource.RLIMIT_CORE, 0)
    return work()


def _address_space_in_use() -> int:
    pages, *_ = Path("/proc/self/statm").read_text().split()
    return int(pages) * resource.getpagesize()


def _set_limit(kind: int, wanted: int) -> None:
    """As far as the hard limit allows, which stays as it is."""
    _soft, hard = resource.getrlimit(kind)
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    resource.setrlimit(kind, (wanted, hard))
