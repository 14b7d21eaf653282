"""The commands that read a snapshot: verify, check, diff and explain."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import click

from bindgen.cli.options import PATH, cuda_root, requested
from bindgen.snapshot import manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.support.progress import progress

_MOST_MISMATCHES = 50


def _configured_output() -> tuple[Request, Path]:
    """The project's request and its snapshot's folder."""
    request, output = requested({})
    if output:
        return request, output
    from bindgen.cli import settings

    file, _ = settings.find(Path.cwd())
    folder = (file.parent if file else Path()) / "generated"
    name = (
        request.headers[0].stem
        if request.headers
        else f"cuda-{'.'.join((request.cuda_version or '*').split('.')[:2])}"
    )
    found = sorted(path.parent for path in folder.glob(f"{name}/{manifest.NAME}"))
    if len(found) != 1:
        several = f" There are {', '.join(map(str, found))}." if found else ""
        raise InputError(f"name the snapshot's folder, or set `output` in bindgen.toml.{several}")
    return request, found[0]


def _replayed(out: Path, stored: manifest.Manifest, root: Path | None) -> Request:
    return replace(Request.replayed(stored["request"], out), cuda_root=root)


@click.command()
@click.argument("out", type=PATH, required=False)
@cuda_root
def verify(out: Path | None, cuda_root: Path | None) -> None:
    """Hold every layout, value, symbol and parameter of a snapshot against the C compiler."""
    from bindgen.snapshot.inputs import gather
    from bindgen.verify import compare

    out = out or _configured_output()[1]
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

    wanted, out = (None, out) if out else _configured_output()
    stored = manifest.read(out)
    request = _replayed(out, stored, cuda_root)
    replay = True
    if wanted and wanted != Request(target=wanted.target):  # The project's settings may have moved on.
        replay = (wanted.cuda_version or request.cuda_version or "").startswith(request.cuda_version or "")
        layout = {key: getattr(request, key) for key in ("vendored", "language", "python_name", "subpackage")}
        request = replace(wanted, cuda_root=cuda_root or wanted.cuda_root, **layout)
    lines = differences(out, stored, generate(gather(request, stored if replay else None), out))
    cure = f"To regenerate, run {'bindgen' if wanted else f'in {out}: ' + stored.get('command', 'bindgen')}"
    click.echo("\n".join([f"{out} is out of date.", *lines, "", cure]) if lines else f"{out} is up to date.")
    sys.exit(1 if lines else 0)


def _in_memory(request: Request) -> dict[str, bytes]:
    from bindgen.snapshot.generate import generate
    from bindgen.snapshot.inputs import gather

    return generate(gather(request), Path.cwd()).files


def _manifest_of(name: str) -> manifest.Manifest:
    if re.fullmatch(r"\d+\.\d+(\.\d+)?", name) and not Path(name, manifest.NAME).exists():
        made: manifest.Manifest = json.loads(_in_memory(Request(cuda_version=name))[manifest.NAME])
        return made
    return manifest.read(Path(name).parent if Path(name).name == manifest.NAME else Path(name))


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
    met = {
        word for change in changes for word in ("any", *change.breaks, *["breaking"] * bool(change.breaks))
    }
    sys.exit(1 if met.intersection(fail_on) else 0)


@click.command()
@click.argument("name", metavar="C_NAME")
@click.argument("out", type=PATH, required=False)
@click.option("-o", "--snapshot", type=PATH, metavar="OUT", help="Explain from this snapshot.")
@click.option("--cuda-version", metavar="X.Y", help="Explain for this release.")
@click.option("--with", "libraries", multiple=True, metavar="LIBRARY")
@click.option("--rules", multiple=True, type=PATH, metavar="FILE", help="Apply this rule file too.")
@click.option("--header", "headers", multiple=True, type=PATH, metavar="FILE")
@cuda_root
def explain(name: str, out: Path | None, snapshot: Path | None, **given: object) -> None:
    """Show what a declaration became, and which rule said so.

    With no snapshot named, it explains what `bindgen` would generate here.
    """
    from bindgen.snapshot.explain import explain as explained

    if folder := out or snapshot:
        stored = manifest.read(folder)
        click.echo(explained(name, stored, lambda path: (folder / path).read_text(errors="replace")))
    else:
        files = _in_memory(requested(dict(given))[0])
        click.echo(explained(name, json.loads(files[manifest.NAME]), lambda path: files[path].decode()))
