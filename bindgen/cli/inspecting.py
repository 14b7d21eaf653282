"""The commands that read a snapshot: verify, check, diff and explain."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bindgen.cli import settings
from bindgen.cli.options import LAYOUT_FIELDS, PATH, cuda_root, has_choices, requested
from bindgen.snapshot import manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.support.progress import progress
from bindgen.toolkit.versions import is_version

_MOST_MISMATCHES = 50


def _configured_snapshot() -> tuple[Request, Path]:
    """The project's request and its snapshot's folder."""
    request, output = requested({})
    if output:
        return request, output
    settings_file = settings.find(Path.cwd()).file
    project = settings_file.parent if settings_file else Path()
    manifests = (project / "generated").glob(f"{_default_folder_pattern(request)}/{manifest.NAME}")
    folders = sorted(path.parent for path in manifests)
    if len(folders) == 1:
        return request, folders[0]
    message = "name the snapshot's folder, or set `output` in bindgen.toml."
    if folders:
        message += f" There are {', '.join(map(str, folders))}."
    raise InputError(message)


def _default_folder_pattern(request: Request) -> str:
    if request.headers:
        return request.headers[0].stem
    if not request.cuda_version:
        return "cuda-*"
    major_and_minor = request.cuda_version.split(".")[:2]
    return "cuda-" + ".".join(major_and_minor)


def _replayed(out: Path, stored: manifest.Manifest, root: Path | None) -> Request:
    return replace(Request.replayed(stored["request"], out), cuda_root=root)


@click.command()
@click.argument("out", type=PATH, required=False)
@cuda_root
def verify(out: Path | None, cuda_root: Path | None) -> None:
    """Hold every layout, value, symbol and parameter of a snapshot against the C compiler."""
    from bindgen.snapshot.inputs import gather
    from bindgen.verify import compare

    if out is None:
        _, out = _configured_snapshot()
    stored = manifest.read(out)
    inputs = gather(_replayed(out, stored, cuda_root), stored)
    if inputs.toolkit:
        progress(f"Using CUDA {inputs.toolkit.name}: {inputs.toolkit.origin}")
    report = compare.verify(out, stored, inputs.sources)
    for line in report.mismatches[:_MOST_MISMATCHES]:
        click.echo(line)
    counts = ", ".join(f"{count} in {layer}" for layer, count in report.compared.items()) or "none"
    click.echo(f"{len(report.mismatches)} mismatches. Facts compared with C: {counts}.")
    sys.exit(1 if report.mismatches else 0)


@click.command()
@click.argument("out", type=PATH, required=False)
@cuda_root
def check(out: Path | None, cuda_root: Path | None) -> None:
    """Exit with 1 and say what moved, if regenerating would change a snapshot. Writes nothing."""
    from bindgen.snapshot.check import differences
    from bindgen.snapshot.generate import generate
    from bindgen.snapshot.inputs import gather

    configured = None
    if out is None:
        configured, out = _configured_snapshot()
    stored = manifest.read(out)
    request = _replayed(out, stored, cuda_root)
    replaying: manifest.Manifest | None = stored
    if configured and has_choices(configured):  # The project's settings may have moved on.
        if configured.cuda_version and not configured.cuda_version.startswith(request.cuda_version or ""):
            replaying = None
        layout = {field: getattr(request, field) for field in ("vendored", *LAYOUT_FIELDS)}
        request = replace(configured, cuda_root=cuda_root or configured.cuda_root, **layout)
    regenerated = generate(gather(request, replaying), out)
    lines = differences(out, stored, regenerated)
    if not lines:
        click.echo(f"{out} is up to date.")
        return
    if configured:
        cure = "To regenerate, run bindgen"
    else:
        cure = f"To regenerate, run in {out}: {stored.get('command', 'bindgen')}"
    click.echo("\n".join([f"{out} is out of date.", *lines, "", cure]))
    sys.exit(1)


def _in_memory(request: Request) -> dict[str, bytes]:
    from bindgen.snapshot.generate import generate
    from bindgen.snapshot.inputs import gather

    return generate(gather(request), Path.cwd()).files


def _manifest_of(name: str) -> manifest.Manifest:
    """`name` is a snapshot's folder, its manifest, or a CUDA version."""
    path = Path(name)
    if is_version(name) and not (path / manifest.NAME).exists():
        files = _in_memory(Request(cuda_version=name))
        generated: manifest.Manifest = json.loads(files[manifest.NAME])
        return generated
    folder = path.parent if path.name == manifest.NAME else path
    return manifest.read(folder)


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--format", "form", type=click.Choice(["text", "markdown", "json"]), default="text")
@click.option(
    "--fail-on",
    type=click.Choice(["abi", "source", "breaking", "any"]),
    multiple=True,
    help="Exit with 1 on a change that breaks the ABI, the source, either, or on any change.",
)
def diff(old: str, new: str, form: str, fail_on: tuple[str, ...]) -> None:
    """List API and ABI changes. OLD and NEW are snapshots or CUDA versions."""
    from bindgen.snapshot.diff import compare
    from bindgen.snapshot.diff_report import report

    changes = compare(_manifest_of(old), _manifest_of(new))
    click.echo(report(changes, old, new, form))
    conditions_met: set[str] = set()
    for change in changes:
        conditions_met.add("any")
        if change.breaks:
            conditions_met.add("breaking")
            conditions_met.update(change.breaks)
    sys.exit(1 if conditions_met.intersection(fail_on) else 0)


@click.command()
@click.argument("name", metavar="C_NAME")
@click.argument("out", type=PATH, required=False)
@click.option("-o", "--snapshot", type=PATH, metavar="OUT", help="Explain from this snapshot.")
@click.option("--cuda-version", metavar="X.Y", help="Explain for this release.")
@click.option("--with", "libraries", multiple=True, metavar="LIBRARY")
@click.option("--rules", multiple=True, type=PATH, metavar="FILE", help="Apply this rule file too.")
@click.option("--header", "headers", multiple=True, type=PATH, metavar="FILE")
@cuda_root
def explain(name: str, out: Path | None, snapshot: Path | None, **given: Any) -> None:
    """Show what a declaration became, and which rule said so.

    With no snapshot named, it explains what `bindgen` would generate here.
    """
    from bindgen.snapshot.explain import explain as explained

    if folder := out or snapshot:
        stored = manifest.read(folder)
        text = explained(name, stored, lambda path: (folder / path).read_text(errors="replace"))
    else:
        files = _in_memory(requested(given).request)
        text = explained(name, json.loads(files[manifest.NAME]), lambda path: files[path].decode())
    click.echo(text)
