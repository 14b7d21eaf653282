"""Tells the user what is going on, apart from a command's result."""

import sys


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
