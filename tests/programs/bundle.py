"""Builds the examples and the GPU tests into one archive: python3 tests/programs/bundle.py BUNDLE.tar.xz [sm_NN]

On a GPU machine, unpack it and run bundle/run_bundle.py.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
KERNEL_EXAMPLES = [
    "vector_add", "matrix_product", "reduction", "histogram", "image_filter", "two_streams", "elaborated_table",
]  # fmt: skip
# These run in the simulator too. Each has a name, its sources and more switches.
ADA_KERNELS = [
    *((name, EXAMPLES / name, []) for name in KERNEL_EXAMPLES),
    *((name, HERE / name, []) for name in ("suite", "language", "failures", "project")),
    *((f"{name}_unchecked", HERE / name, ["--no-checks"]) for name in ("suite", "language")),
]
OTHERS = [
    *((name, EXAMPLES / name, []) for name in ("cuda_c_kernel", "cublas_product")),
    ("tour", HERE / "tour", []),
]
SCRIPTS = {
    "thin_python": EXAMPLES / "thin_python/main.py",
    "nvrtc_launch": EXAMPLES / "nvrtc_launch/main.py",
    "from_python": EXAMPLES / "from_python/main.py",
    "launchers": HERE / "launchers/check.py",
    "tour_python": HERE / "tour/tour.py",
}


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)


def bindgen(*arguments):
    run(sys.executable, "-m", "bindgen", *arguments)


def build_thin_ada(folder, output, architecture="sm_75"):
    """As its project file says, in a copy that keeps the way to the snapshot."""
    example = shutil.copytree(EXAMPLES / "thin_ada", folder / "examples/thin_ada")
    shutil.copytree(EXAMPLES.parent / "generated/cuda-13.0/ada", folder / "generated/cuda-13.0/ada")
    run(nvcc(), "-c", f"-arch={architecture}", "vector_add.cu", cwd=example)
    root = f"-XCUDA_ROOT={nvcc().parents[1]}"
    run("gprbuild", "-q", "-p", root, "thin_ada.gpr", "-bargs", "-static", cwd=example)
    return shutil.copy(example / "main", output)


def nvcc():
    from bindgen.kernels.toolchain.cuda_tools import CudaTools
    from bindgen.toolkit.choose import choose

    return CudaTools(choose(None, None, {})).program("nvcc")


def build(bundle, work, architecture):
    programs = bundle / "programs"
    programs.mkdir(parents=True)

    def build_one(name, path, switches, output=None):
        bindgen(
            "build",
            path,
            "-o",
            output or programs / name,
            "--build-dir",
            work / name,
            "--arch",
            architecture,
            *switches,
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda each: build_one(*each), ADA_KERNELS + OTHERS))
    build_thin_ada(work / "thin", programs / "thin_ada", architecture)
    run("strip", *programs.iterdir())
    bindgen("vendor", work / "vendored", "--with", "nvrtc", "--language", "python")
    shutil.copytree(work / "vendored/python", bundle / "python")
    build_one("filters", EXAMPLES / "from_python/filters.ads", [], bundle / "python/filters")
    build_one("launchers", HERE / "launchers", [], bundle / "python/kernels")
    run(nvcc(), "-ptx", EXAMPLES / "thin_ada/vector_add.cu", "-o", programs / "thin_python.ptx")
    for name, script in SCRIPTS.items():
        shutil.copy(script, programs / f"{name}.py")
    shutil.copy(HERE / "run_bundle.py", bundle)


def main(archive, architecture="sm_90"):
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "bundle"), Path(scratch, "work"), architecture)
        with tarfile.open(archive, "w:xz", preset=2) as packed:
            packed.add(Path(scratch, "bundle"), "bundle")


if __name__ == "__main__":
    main(*sys.argv[1:])
