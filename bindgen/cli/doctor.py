"""The command that examines this machine, and completes it: doctor."""

import sys
from pathlib import Path

import click

from bindgen.cli.options import cuda_root


@click.command()
@click.option("--install", is_flag=True, help="Install what is missing, with apt. Uses sudo unless root.")
@cuda_root
def doctor(install: bool, cuda_root: Path | None) -> None:
    """Say what is installed, and how to get the rest."""
    from bindgen.kernels.toolchain.doctor import examine
    from bindgen.kernels.toolchain.needs import install_missing

    lines, is_ready = examine(cuda_root)
    if install and not is_ready:
        install_missing()
        lines, is_ready = examine(cuda_root)
    click.echo("\n".join(lines))
    sys.exit(0 if is_ready else 1)
