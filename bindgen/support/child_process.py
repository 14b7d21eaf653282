"""Runs work in a child process, which starts with all that the parent has computed."""

import os
import pickle
import signal
import traceback
from collections.abc import Callable
from typing import Generic, TypeVar

from bindgen.support.errors import BindgenError

Result = TypeVar("Result")


class ChildDiedError(BindgenError):
    """The child ended without an answer."""


class Forked(Generic[Result]):
    """Starts at once. Leaving the `with` block ends a child that still runs."""

    def __init__(self, work: Callable[[], Result]) -> None:
        reading, writing = os.pipe()
        self._child = os.fork()
        if self._child == 0:
            try:
                os.close(reading)
                with open(writing, "wb") as pipe:
                    pipe.write(pickle.dumps(_outcome(work), pickle.HIGHEST_PROTOCOL))
                os._exit(0)
            finally:
                os._exit(1)
        os.close(writing)
        self._pipe = open(reading, "rb")  # noqa: SIM115

    def __enter__(self) -> "Forked[Result]":
        return self

    def __exit__(self, *_: object) -> None:
        self._pipe.close()
        os.kill(self._child, signal.SIGKILL)
        os.waitpid(self._child, 0)

    def result(self) -> Result:
        try:
            outcome: Result | Exception = pickle.loads(self._pipe.read())
        except (EOFError, pickle.UnpicklingError) as error:
            raise ChildDiedError("a helper process died. Free some memory and try again.") from error
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _outcome(work: Callable[[], Result]) -> Result | Exception:
    try:
        return work()
    except (BindgenError, MemoryError, RecursionError, OSError) as error:
        return error
    except Exception:
        return RuntimeError(traceback.format_exc())
