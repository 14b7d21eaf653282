"""Tells from the arguments which of its tools gprbuild takes bindgen for.

A project can name a tool only by one word. Every run of `bindgen` asks here first, so this imports little.
"""

import importlib
import os
import sys

SETTINGS_PREFIX = "--kernels-"
ORDERS_VARIABLE = "BINDGEN_ORDERS"
C_COMPILER_SWITCH = f"{SETTINGS_PREFIX}compile-with="


def role_of(arguments: list[str]) -> str | None:
    """The module that does the job. None for a command of the user's."""
    first = arguments[0] if arguments else ""
    if first.startswith(C_COMPILER_SWITCH):
        return "c_compiler"
    if arguments[:3] == ["-c", "-x", "ada"]:
        return "compiler"
    if len(arguments) == 1 and first.endswith(".lexch"):  # The file that describes a library.
        return "library_builder"
    return "linker" if _is_link(first, arguments) else None


def _is_link(first: str, arguments: list[str]) -> bool:
    if first.isalpha():
        return False  # A command's name.
    if ORDERS_VARIABLE in os.environ or any(each.startswith(SETTINGS_PREFIX) for each in arguments):
        return True
    # The settings may be in a response file, or the project may have forgotten them.
    has_response_file = any(each.startswith("@") for each in arguments)
    has_object = any(each.endswith(".o") for each in arguments)
    starts_as_link = first == "-shared" or first.startswith("@") or first.endswith(".o")
    return starts_as_link or (has_response_file and has_object)


def run(role: str, arguments: list[str]) -> int:
    from bindgen.support.errors import BindgenError

    sys.setrecursionlimit(20_000)  # Room for the longest chain of calls in a kernel.
    try:
        driver = importlib.import_module(f"{__package__}.drivers.{role}")
        status: int = driver.main(arguments)
    except (BindgenError, OSError) as error:
        from bindgen.kernels.projects import orders

        print(f"bindgen: error: {error}", file=sys.stderr)
        if orders.are_given():
            orders.report_failure(str(error))
        return 1
    return status
