"""Runs work in a forked process, which starts with all that the parent has computed."""

import contextlib
import multiprocessing
import traceback
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import TypeVar

from bindgen.support.errors import BindgenError

Result = TypeVar("Result")


class ChildDiedError(BindgenError):
    """The child ended without an answer."""


@contextlib.contextmanager
def in_child_process(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Starts the work, and gives a function that waits for its result or raises its exception.

    Leaving the `with` block ends a child that still runs. A pool can neither do that nor take a closure.
    """
    forking = multiprocessing.get_context("fork")
    receiver, sender = forking.Pipe(duplex=False)
    child = forking.Process(target=_answer, args=(work, sender, receiver))
    child.start()
    sender.close()  # Else the child's death would not end the wait.

    def wait_for_result() -> Result:
        try:
            outcome: Result | Exception = receiver.recv()
        except (EOFError, OSError) as error:
            raise ChildDiedError("a helper process died. Free some memory and try again.") from error
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    try:
        yield wait_for_result
    finally:
        child.kill()
        child.join()
        receiver.close()


def _answer(work: Callable[[], object], sender: Connection, parents_end: Connection) -> None:
    parents_end.close()  # Else it would wait for ever to send, once the parent is killed.
    # An interrupt reaches the parent too, which alone reports it.
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        sender.send(_outcome(work))


def _outcome(work: Callable[[], Result]) -> Result | Exception:
    try:
        return work()
    except (BindgenError, MemoryError, RecursionError, OSError) as error:
        return error
    except Exception:
        # A fault of bindgen's own. Pickling would lose its traceback.
        return RuntimeError(traceback.format_exc())
