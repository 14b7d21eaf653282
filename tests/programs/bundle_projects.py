"""The part of the bundle that plain gprbuild builds."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
STATIC_RUNTIME = ("-bargs", "-static")


class Builder:
    def __init__(self, bundle, work, architecture):
        self.programs = bundle / "programs"
        self.libraries = bundle / "libraries"
        self.work = work
        self.snapshot = self.copy(ROOT / "generated/cuda-13.0")
        driver = work / "bindgen"
        driver.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m bindgen "$@"\n')
        driver.chmod(0o755)
        self.switches = [
            f"-XBINDGEN={driver}",
            f"-XCUDA_KERNELS_ARCH={architecture}",
            f"-aP{self.snapshot}/ada",
        ]

    def copy(self, folder):
        built = shutil.ignore_patterns(".bindgen", "obj", "lib", "bin")
        return shutil.copytree(folder, self.work / folder.name, ignore=built)

    def gprbuild(self, project, *switches):
        command = ["gprbuild", "-q", "-p", "-j0", "-P", project, *self.switches, *switches]
        subprocess.run(command, check=True)

    def add(self, executable, name):
        """With the shared libraries that a machine without GNAT lacks."""
        shutil.copy(executable, self.programs / name)
        self.libraries.mkdir(exist_ok=True)
        listed = subprocess.run(["ldd", executable], check=True, capture_output=True, text=True).stdout
        for file, path in re.findall(r"(\S+) => (/.*) \(", listed):
            if file.startswith("libgnat") or Path(path).resolve().is_relative_to(self.work.resolve()):
                shutil.copy(path, self.libraries / file)


def add_projects(bundle, work, architecture):
    builder = Builder(bundle, work, architecture)

    example = builder.copy(ROOT / "examples/two_mains")
    builder.gprbuild(example / "tools.gpr", *STATIC_RUNTIME)
    for main in ("count_peaks", "smooth_ramp"):
        builder.add(example / "bin" / main, main)

    tree = builder.copy(HERE / "libraries")
    for kind, switches in {"static": STATIC_RUNTIME, "relocatable": ()}.items():
        for project, main in {"plain.gpr": "two_libraries", "with_kernel.gpr": "three_modules"}.items():
            builder.gprbuild(tree / project, f"-XLIBRARY_TYPE={kind}", *switches)
            builder.add(tree / "bin" / kind / main, f"{main}_{kind}")

    for name, packages in {
        "plain_gprbuild": ("Compiler", "Linker"),
        "without_kernels": (),
    }.items():
        lines = "".join(f"package {each} renames CUDA_Kernels.{each};\n" for each in packages)
        project = work / name / "app.gpr"
        shutil.copytree(
            ROOT / "examples/vector_add", project.parent, ignore=shutil.ignore_patterns(".bindgen", "main")
        )
        project.write_text(
            f'with "cuda_kernels.gpr"; project App is for Main use ("main.adb");\n{lines}end App;'
        )
        builder.gprbuild(project, *STATIC_RUNTIME)
        builder.add(project.with_name("main"), name)
