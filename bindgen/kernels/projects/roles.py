"""Tells from the arguments which of its tools gprbuild takes bindgen for.

A project can name a tool only by one word. Every run of `bindgen` asks here first, so this imports little.
"""

import importlib
import os
import sys

SETTINGS_PREFIX = "--kernels-"
ORDERS_VARIABLE = "BINDGEN_ORDERS"
C_COMPILER_SWITCH = f"{SETTINGS_PREFIX}compile-with="
DRIVERS_ERROR = "bindgen: error: "


def role_of(arguments: list[str]) -> str | None:
    """The module that does the job. None for a command of the user's."""
    first = arguments[0] if arguments else ""
    if first.startswith(C_COMPILER_SWITCH):
        return "c_compiler"
    if arguments[:3] == ["-c", "-x", "ada"]:
        return "compiler"
    if len(arguments) == 1 and first.endswith(".lexch"):
        return "library_builder"
    has_settings = any(each.startswith(SETTINGS_PREFIX) for each in arguments)
    ends_in_response_file = (
        len(arguments) > 1 and arguments[-1].startswith("@") and arguments[-2].endswith(".o")
    )
    looks_like_link = (
        first == "-shared" or first.startswith("@") or first.endswith(".o") or ends_in_response_file
    )
    if has_settings or looks_like_link or ORDERS_VARIABLE in os.environ:
        return "linker"
    return None


def run(role: str, arguments: list[str]) -> int:
    from bindgen.errors import BindgenError

    sys.setrecursionlimit(20_000)  # Room for the longest chain of calls in a kernel.
    try:
        status: int = importlib.import_module(f"{__package__}.drivers.{role}").main(arguments)
    except (BindgenError, OSError) as error:
        print(f"{DRIVERS_ERROR}{error}", file=sys.stderr)
        return 1
    return status
