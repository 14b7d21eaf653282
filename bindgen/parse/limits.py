"""Limits far above real headers, and a guard for what only libclang itself can run into."""

import os
import resource
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bindgen.support.child_process import ChildDiedError, Forked
from bindgen.support.errors import InputError

MAX_INPUT_BYTES = 64 << 20
MAX_TYPE_DEPTH = 200
MAX_MACRO_TOKENS = 100_000
MAX_PARSE_BYTES = 1 << 30
_PARSE_SECONDS = 10
_PARSE_SECONDS_PER_MEGABYTE = 4

Result = TypeVar("Result")


def check_input_size(size: int) -> None:
    if size > MAX_INPUT_BYTES:
        raise InputError(
            f"the headers hold {size >> 20} MB, and the limit is {MAX_INPUT_BYTES >> 20} MB. "
            "Bind them in several runs."
        )
    # Larger input earns more time, if a guard is counting.
    seconds, most = resource.getrlimit(resource.RLIMIT_CPU)
    if _guarded and seconds != resource.RLIM_INFINITY:
        _lower(resource.RLIMIT_CPU, _PARSE_SECONDS + _PARSE_SECONDS_PER_MEGABYTE * (size >> 20), most)


_guarded = False


def _lower(limit: int, wanted: int, most: int) -> None:
    resource.setrlimit(limit, (wanted if most == resource.RLIM_INFINITY else min(wanted, most), most))


def guarded(work: Callable[[], Result], what: str) -> Result:
    """Runs a parse in a child process with bounded time and memory, where a crash harms nothing."""
    try:
        with Forked(lambda: _run_bounded(work)) as child:
            return child.result()
    except (ChildDiedError, MemoryError, RecursionError):
        raise InputError(
            f"{what} cannot be read within the parser's limits ({MAX_PARSE_BYTES >> 20} MB of memory, "
            f"{_PARSE_SECONDS} s, and the stack). Look for a macro that expands without bound, headers that "
            "include each other without guards, or extreme nesting."
        ) from None


def _run_bounded(work: Callable[[], Result]) -> Result:
    global _guarded
    _guarded = True
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # libclang reports its own crashes at length.
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for limit, wanted in (
        (resource.RLIMIT_AS, used + MAX_PARSE_BYTES),
        (resource.RLIMIT_CPU, _PARSE_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        _lower(limit, wanted, resource.getrlimit(limit)[1])
    return work()
