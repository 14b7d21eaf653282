"""The Ada library against CUB, cuRAND and CUDA C. Each folder of library/ is a program that times itself."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = ("algorithms", "random", "tensor_product")


def prepare(folder: Path, architectures: list[str]) -> None:
    for name in PROGRAMS:
        command = [sys.executable, "-m", "bindgen", "build", HERE / "library" / name]
        command += ["-o", folder / "library" / name, "--build-dir", folder / "work" / name]
        command += [f"--arch={architecture}" for architecture in architectures]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def measures(folder: Path, failures: list[str]):
    """Each is a title, our milliseconds and the peer's."""
    for name in PROGRAMS:
        program = folder / "library" / name
        done = subprocess.run([program], capture_output=True, text=True)
        if done.returncode != 0:
            failures.append(f"{program}: status {done.returncode}: {done.stderr.strip()}")
            continue
        for line in done.stdout.splitlines():
            title, ours, peer = line.split("\t")
            yield f"{name}: {title}", float(ours), float(peer)
