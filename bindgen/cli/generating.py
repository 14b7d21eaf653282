"""The commands that write a snapshot: generate and vendor."""

import keyword
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bindgen.cli.options import (
    LAYOUT_FIELDS,
    PATH,
    SNAPSHOT_OPTIONS,
    CompilerCommand,
    has_choices,
    requested,
    with_options,
)
from bindgen.snapshot import manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.support.progress import progress
from bindgen.support.unchanged import Stamp


def write_snapshot(
    request: Request,
    output: Path | None,
    replaying: manifest.Manifest | None = None,
    keep_edits: bool = False,
    stamp: Stamp | None = None,
) -> None:
    """`stamp` keeps what to say if the same command is given again, with nothing changed."""
    from bindgen.snapshot.generate import default_output, generate
    from bindgen.snapshot.inputs import gather
    from bindgen.snapshot.store import store
    from bindgen.snapshot.watched import places_searched

    notes = []

    def note(message: str) -> None:
        notes.append(f"{message}\n")
        progress(message)

    inputs = gather(request, replaying)
    if inputs.toolkit:
        note(f"Using CUDA {inputs.toolkit.name}: {inputs.toolkit.origin}")
    out = output or default_output(inputs)
    snapshot = generate(inputs, out)
    for warning in snapshot.warnings:
        note(f"warning: {warning}")
    has_changed = store(out, snapshot.files, keep_edits)
    summary = snapshot.summary()
    if_unchanged = f"{summary}\n{out} is up to date."
    click.echo(f"{summary}\nWrote {out}." if has_changed else if_unchanged)
    if stamp:
        read = [str(path) for path in snapshot.read]
        written = [str(out / name) for name in snapshot.files]
        searched = places_searched(inputs, snapshot.read)
        stamp.remember(("".join(notes), if_unchanged), read, written + searched)


@click.command(cls=CompilerCommand)
@with_options(SNAPSHOT_OPTIONS)
@click.option("-o", "--output", type=PATH, metavar="OUT", help="Where to write. Default: generated/cuda-X.Y.")
@click.argument("more_headers", nargs=-1, type=PATH, metavar="")
@click.pass_obj
def generate(stamp: Stamp, /, more_headers: tuple[Path, ...], **given: Any) -> None:
    """Write Ada and Python bindings for CUDA, or for any C header."""
    if more_headers and not given["headers"]:
        raise click.UsageError(f"unexpected argument '{more_headers[0]}'. Name a header with --header.")
    given["headers"] += more_headers
    request, output = requested(given)
    write_snapshot(request, output, stamp=stamp)


@click.command(cls=CompilerCommand)
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--from", "source", type=PATH, metavar="SNAPSHOT", help="Copy what this snapshot binds.")
@click.option("--language", type=click.Choice(["ada", "python", "both"]), help="Default: both.")
@click.option("--python-name", metavar="NAME", help="The name of the Python package.")
@click.option("--subpackage", is_flag=True, help="Make DIR itself the Python package, inside one of yours.")
@click.option("--force", is_flag=True, help="Overwrite files that were edited by hand.")
@with_options(SNAPSHOT_OPTIONS)
def vendor(folder: Path, source: Path | None, force: bool, **given: Any) -> None:
    """Put a self-contained copy of the bindings into a project, or update one."""
    layout = {}
    for field in LAYOUT_FIELDS:
        if value := given.pop(field):
            layout[field] = value
    named_fields = {field for field, value in given.items() if value}
    request = requested(given).request
    earlier = manifest.read(folder) if (folder / manifest.NAME).exists() else None
    # Settings alone say all that there is to bind. Options only change what an earlier copy binds.
    is_from_settings_alone = has_choices(request) and not named_fields
    if source:
        replaying = manifest.read(source)
    elif is_from_settings_alone:
        replaying = None
    else:
        replaying = earlier
    if replaying:
        recorded = Request.replayed(replaying["request"], source or folder)
        if named_fields & {"cuda_root", "cuda_version"}:  # The recorded toolkit is no longer wanted.
            recorded = replace(recorded, cuda_root=None, cuda_version=None)
            replaying = None
        # What is not said again stays as it was.
        request = replace(recorded, **{field: getattr(request, field) for field in named_fields})
    request = _laid_out(request, folder, layout, earlier)
    write_snapshot(request, folder, replaying, keep_edits=not force)


def _laid_out(
    request: Request, folder: Path, layout: dict[str, Any], earlier: manifest.Manifest | None
) -> Request:
    """The request for a copy in that folder. Where `layout` is silent, it lies as the earlier copy did."""
    recorded = earlier["request"] if earlier else {}
    earlier_layout = {field: recorded[field] for field in LAYOUT_FIELDS if field in recorded}
    request = replace(request, vendored=True, **(earlier_layout | layout))
    if request.subpackage:
        if layout.get("language", "python") != "python":
            raise InputError("--subpackage holds Python alone. Vendor the Ada into another folder.")
        request = replace(request, language="python", python_name=folder.resolve().name)
    name = request.python_name
    if name and (not name.isidentifier() or keyword.iskeyword(name)):
        raise InputError(f"'{name}' cannot be the name of a Python package. Use letters, digits and '_'.")
    return request
