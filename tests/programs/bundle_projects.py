"""The part of the bundle that plain gprbuild builds."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
STATIC_RUNTIME = ("-bargs", "-static")

# As ldd prints it: "libm.so.6 => /lib/libm.so.6 (0x00007f)".
LOADED_LIBRARY = re.compile(r"(\S+) => (/.*) \(")

PROJECT_WITH_KERNELS = """
with "cuda_kernels.gpr";
project App is
   for Main use ("main.adb");
   package Compiler renames CUDA_Kernels.Compiler;
   package Linker renames CUDA_Kernels.Linker;
end App;
"""
# Its user has forgotten both lines. The program must say so when it launches.
PROJECT_WITHOUT_KERNELS = """
with "cuda_kernels.gpr";
project App is
   for Main use ("main.adb");
end App;
"""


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
        for file, path in LOADED_LIBRARY.findall(listed):
            is_built_here = Path(path).resolve().is_relative_to(self.work.resolve())
            if is_built_here or file.startswith(("libgnat", "libgnarl")):
                shutil.copy(path, self.libraries / file)


def add_two_mains(builder):
    example = builder.copy(ROOT / "examples/two_mains")
    builder.gprbuild(example / "tools.gpr", *STATIC_RUNTIME)
    for main in ("count_peaks", "smooth_ramp"):
        builder.add(example / "bin" / main, main)


def add_users_of_libraries(builder):
    tree = builder.copy(HERE / "libraries")
    switches_of_kind = {"static": STATIC_RUNTIME, "relocatable": ()}
    main_of_project = {"plain.gpr": "two_libraries", "with_kernel.gpr": "three_modules"}
    for kind, switches in switches_of_kind.items():
        for project, main in main_of_project.items():
            builder.gprbuild(tree / project, f"-XLIBRARY_TYPE={kind}", *switches)
            builder.add(tree / "bin" / kind / main, f"{main}_{kind}")


def add_vector_add(builder, name, project_text):
    folder = builder.work / name
    shutil.copytree(ROOT / "examples/vector_add", folder, ignore=shutil.ignore_patterns(".bindgen", "main"))
    (folder / "app.gpr").write_text(project_text)
    builder.gprbuild(folder / "app.gpr", *STATIC_RUNTIME)
    builder.add(folder / "main", name)


def add_projects(bundle, work, architecture):
    builder = Builder(bundle, work, architecture)
    add_two_mains(builder)
    add_users_of_libraries(builder)
    add_vector_add(builder, "plain_gprbuild", PROJECT_WITH_KERNELS)
    add_vector_add(builder, "without_kernels", PROJECT_WITHOUT_KERNELS)
