"""The commands that read a snapshot: verify, check, diff and explain."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from bindgen.cli.options import PATH, cuda_root, requested
from bindgen.snapshot import manifest
from bindgen.snapshot.request import Request
from bindgen.support.progress import progress
from bindgen.toolkit.choose import remarks_on
from bindgen.toolkit.versions import is_version

_cuda_version = click.option(
    "--cuda-version", metavar="X.Y", help="Take NVIDIA's wheels if the installed toolkit has other headers."
)


@click.command()
@click.argument("out", type=PATH, required=False)
@cuda_root
@_cuda_version
def verify(out: Path | None, cuda_root: Path | None, cuda_version: str | None) -> None:
    """Hold every type, layout, value, symbol and call of a snapshot against the C compiler."""
    from bindgen.cli.guarded import guarded
    from bindgen.verify import compare

    snapshot = guarded(out, cuda_root, cuda_version)
    out, stored = snapshot.out, snapshot.stored
    inputs = snapshot.recorded_inputs()
    for line in remarks_on(inputs.toolkit):
        progress(line)
    report = compare.verify(out, stored, inputs.sources, inputs.rules)
    click.echo(report.text())
    sys.exit(1 if report.mismatches else 0)


@click.command()
@click.argument("out", type=PATH, required=False)
@cuda_root
@_cuda_version
def check(out: Path | None, cuda_root: Path | None, cuda_version: str | None) -> None:
    """Exit with 1 and say what moved, if regenerating would change a snapshot. Writes nothing."""
    from bindgen.cli.guarded import guarded
    from bindgen.snapshot.check import differences
    from bindgen.snapshot.generate import generate
    from bindgen.snapshot.strays import complaint_of_strays

    snapshot = guarded(out, cuda_root, cuda_version)
    out, stored = snapshot.out, snapshot.stored
    inputs = snapshot.wanted_inputs()
    for line in remarks_on(inputs.toolkit):
        progress(line)
    regenerated = generate(inputs, out)
    lines = differences(out, stored, regenerated)
    if lines:
        lines += ["", snapshot.cure(inputs, regenerated.manifest)]
    if complaint := complaint_of_strays(out, known={*stored["files"], *regenerated.files}):
        lines.insert(0, complaint)
    if not lines:
        click.echo(f"{out} is up to date.")
        return
    click.echo("\n".join([f"{out} is out of date.", *lines]))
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
