"""Dispatches to a command, and turns failures into one message and an exit status."""

import contextlib
import errno
import gc
import importlib
import sys
from collections.abc import Iterator

import click

from bindgen import __version__
from bindgen.support.errors import BindgenError, InputError
from bindgen.support.unchanged import Stamp

# Each is loaded only when its command runs.
_MODULE_BY_COMMAND = {
    "generate": "generating",
    "vendor": "generating",
    "verify": "inspecting",
    "check": "inspecting",
    "diff": "inspecting",
    "explain": "inspecting",
    "build": "building",
    "run": "building",
    "new": "building",
    "doctor": "doctor",
}
_OPTIONS_OF_GROUP = ("-h", "--help", "--version")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_BY_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_BY_COMMAND:
            return None
        module = importlib.import_module(f"bindgen.cli.{_MODULE_BY_COMMAND[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = not args or (args[0].startswith("-") and args[0] not in _OPTIONS_OF_GROUP)
        if names_no_command:
            args = ["generate", *args]
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        generate = self.get_command(ctx, "generate")
        assert generate
        rows = [option.get_help_record(ctx) for option in generate.params]
        with formatter.section("Options of generate, which runs when no command is named"):
            formatter.write_dl([row for row in rows if row])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="bindgen")
def commands() -> None:
    """CUDA and C bindings for Ada and Python, and Ada kernels with stock GNAT."""


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """A run is short, and needs nearly all that it makes until its end. On CUDA this saves a tenth of it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # Else Python would still collect as it exits.


def run(arguments: list[str], stamp: Stamp) -> int:
    sys.setrecursionlimit(20_000)  # Room for the deepest type that the parser admits.
    try:
        with _without_collecting():
            commands.main(arguments, prog_name="bindgen", obj=stamp)
    except BindgenError as error:
        click.echo(f"bindgen: error: {error}", err=True)
        return error.exit_status
    except OSError as error:
        click.echo(f"bindgen: error: {error}", err=True)
        return 1
    except RuntimeError as error:
        # So pathlib reports a loop of links, before Python 3.13.
        cause = error.__context__
        if not isinstance(cause, OSError) or cause.errno != errno.ELOOP:
            raise
        click.echo(f"bindgen: error: {cause.filename} is a loop of links. Remove one of them.", err=True)
        return InputError.exit_status
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0
