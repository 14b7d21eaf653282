"""The commands that write a snapshot: generate and vendor."""

import keyword
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bindgen.cli.options import PATH, requested, snapshot_options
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
    from bindgen.snapshot.generate import default_output, generate
    from bindgen.snapshot.inputs import gather, places_searched
    from bindgen.snapshot.store import store

    inputs = gather(request, replaying)
    notes = [f"Using CUDA {inputs.toolkit.name}: {inputs.toolkit.origin}"] if inputs.toolkit else []
    for note in notes:
        progress(note)
    out = output or default_output(inputs)
    snapshot = generate(inputs, out)
    for warning in snapshot.warnings:
        notes.append(f"warning: {warning}")
        progress(notes[-1])
    changed = store(out, snapshot.files, keep_edits)
    click.echo(f"{snapshot.summary()}\n{f'Wrote {out}' if changed else f'{out} is up to date'}.")
    if stamp:
        answer = ("".join(f"{note}\n" for note in notes), f"{snapshot.summary()}\n{out} is up to date.")
        others = [*(str(out / name) for name in snapshot.files), *places_searched(inputs, snapshot.read)]
        stamp.remember(answer, list(map(str, snapshot.read)), others)


@click.command()
@snapshot_options
@click.option("-o", "--output", type=PATH, metavar="OUT", help="Where to write. Default: generated/cuda-X.Y.")
@click.argument("more_headers", nargs=-1, type=PATH, metavar="")
@click.pass_obj
def generate(stamp: Stamp, /, more_headers: tuple[Path, ...], **given: Any) -> None:
    """Write Ada and Python bindings for CUDA, or for any C header."""
    if more_headers and not given["headers"]:
        raise click.UsageError(f"unexpected argument '{more_headers[0]}'. Name a header with --header.")
    write_snapshot(*requested({**given, "headers": given["headers"] + more_headers}), stamp=stamp)


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--from", "source", type=PATH, metavar="SNAPSHOT", help="Copy what this snapshot binds.")
@click.option("--language", type=click.Choice(["ada", "python", "both"]), help="Default: both.")
@click.option("--python-name", metavar="NAME", help="The name of the Python package.")
@click.option("--subpackage", is_flag=True, help="Make DIR itself the Python package, inside one of yours.")
@click.option("--force", is_flag=True, help="Overwrite files that were edited by hand.")
@snapshot_options
def vendor(folder: Path, source: Path | None, force: bool, **given: Any) -> None:
    """Put a self-contained copy of the bindings into a project, or update one."""
    layout = {key: value for key in ("language", "python_name", "subpackage") if (value := given.pop(key))}
    named = {key for key, value in given.items() if value}
    request, _ = requested(given)
    earlier = manifest.read(folder) if (folder / manifest.NAME).exists() else None
    replaying = manifest.read(source) if source else earlier
    if replaying and (source or request == Request(target=request.target) or named):
        # What is not said again stays as it was.
        base = Request.replayed(replaying["request"], source or folder)
        if "cuda_root" in named or "cuda_version" in named:
            base, replaying = replace(base, cuda_root=None, cuda_version=None), None
        request = replace(base, **{key: getattr(request, key) for key in named})
    else:
        replaying = None
    kept = (
        {k: v for k, v in earlier["request"].items() if k in ("language", "python_name", "subpackage")}
        if earlier
        else {}
    )
    request = replace(request, vendored=True, **(kept | layout))
    if request.subpackage:
        if layout.get("language", "python") != "python":
            raise InputError("--subpackage holds Python alone. Vendor the Ada into another folder.")
        request = replace(request, language="python", python_name=folder.resolve().name)
    if (name := request.python_name) and (not name.isidentifier() or keyword.iskeyword(name)):
        raise InputError(f"'{name}' cannot be the name of a Python package. Use letters, digits and '_'.")
    write_snapshot(request, folder, replaying, keep_edits=not force)
