"""Tells from the arguments which of its tools gprbuild takes bindgen for. It lets a project name no more."""

import importlib
import sys

C_COMPILER_SWITCH = "--kernels-compile-with="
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
    is_response_file = len(arguments) == 1 and first.startswith("@")
    has_objects = "-o" in arguments and any(each.endswith(".o") for each in arguments[:-1])
    if is_response_file or (has_objects and not first.isalpha()):
        return "linker"
    return None


def run(role: str, arguments: list[str]) -> int:
    from bindgen.errors import BindgenError

    sys.setrecursionlimit(20_000)  # Room for the longest chain of calls in a kernel.
    try:
        status: int = importlib.import_module(f"{__package__}.{role}").main(arguments)
    except (BindgenError, OSError) as error:
        print(f"{DRIVERS_ERROR}{error}", file=sys.stderr)
        return 1
    return status
