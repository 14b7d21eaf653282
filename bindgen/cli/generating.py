"""The commands that write a snapshot: generate and vendor."""

import keyword
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bindgen.cli import settings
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
from bindgen.toolkit.choose import remarks_on


def write_snapshot(
    request: Request,
    output: Path | None,
    replaying: manifest.Manifest | None = None,
    keep_edits: bool = False,
    stamp: Stamp | None = None,
) -> None:
    """`stamp` keeps what to say if the same command is given again, with nothing changed."""
    from bindgen.snapshot import watched
    from bindgen.snapshot.generate import default_output, generate
    from bindgen.snapshot.inputs import gather
    from bindgen.snapshot.store import EditedError, store
    from bindgen.snapshot.strays import complaint_of_strays

    notes = []

    def note(message: str) -> None:
        notes.append(f"{message}\n")
        progress(message)

    if stamp:
        watched.watch_search_for_toolkit(stamp, request)
    inputs = gather(request, replaying)
    for remark in remarks_on(inputs.toolkit):
        note(remark)
    out = output or default_output(inputs)
    if not request.vendored and (earlier := _vendored_copy_in(out)):
        note(f"{out} is a vendored copy, and stays one.")
        inputs = replace(inputs, request=_laid_out(inputs.request, out, layout={}, earlier=earlier))
        keep_edits = True
    snapshot = generate(inputs, out)
    for warning in snapshot.warnings:
        note(f"warning: {warning}")
    try:
        has_changed = store(out, snapshot.files, keep_edits)
    except EditedError as error:
        if request.vendored:
            raise
        raise InputError(f"{error} That is an option of: bindgen vendor {out}") from error
    if complaint := complaint_of_strays(out, known=snapshot.files):
        note(f"warning: {complaint}")
    summary = snapshot.summary()
    state = "is unchanged" if complaint else "is up to date"
    if_unchanged = f"{summary}\n{out} {state}."
    click.echo(f"{summary}\nWrote {out}." if has_changed else if_unchanged)
    if stamp:
        printed = {"notes": "".join(notes), "summary": if_unchanged}
        watched.remember_if_closed(stamp, printed, inputs, snapshot, out)


def _vendored_copy_in(out: Path) -> manifest.Manifest | None:
    """Its manifest. What is wrong with the folder is left for `store` to say."""
    try:
        earlier = manifest.read(out)
    except InputError:
        return None
    return earlier if earlier["request"].get("vendored") else None


def _watch_what_is_asked(stamp: Stamp, given: dict[str, Any]) -> None:
    """The search for settings, and each path in them and in the options."""
    files, marks = settings.places_searched(Path.cwd())
    stamp.watch(files)
    stamp.watch_ways(marks)
    for values in (given, settings.find(Path.cwd()).values):
        for key, value in values.items():
            items = value if isinstance(value, list | tuple) else [value]
            if key != "output":  # It may not be there yet.
                stamp.watch_ways(item for item in items if isinstance(item, Path))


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
    _watch_what_is_asked(stamp, given)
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
        recorded = Request.restored(replaying["request"], source or folder)
        if named_fields & {"cuda_root", "cuda_version"}:  # The recorded toolkit is no longer wanted.
            recorded = replace(recorded, cuda_root=None, cuda_version=None)
            replaying = None
        # What is not said again stays as it was.
        said_again = {field: getattr(request.as_written, field) for field in named_fields}
        request = replace(recorded, **said_again).resolved()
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
