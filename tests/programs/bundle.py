"""Builds the examples and the GPU tests into one archive: python3 tests/programs/bundle.py BUNDLE.tar.xz [sm_NN]

With --libraries first, it has only the tests of NVIDIA's libraries.
On a GPU machine, unpack it and run bundle/run_bundle.py.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bundle_projects import add_projects

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXAMPLES = ROOT / "examples"
RELEASED_SNAPSHOT = ROOT / "tests/fixtures/release-8172990/snapshot"
RANDOM_KERNELS_SEED = 1
LARGER_STORAGE = ("--secondary-stack-size", "20000", "--heap-size", "40000000")
SURVIVING = ("--survive-failures",)


@dataclass(frozen=True)
class Program:
    name: str
    sources: Path
    switches: tuple = ()
    oldest_architecture: int = 0  # 80 for a program that needs sm_80.


def example(name):
    return Program(name, EXAMPLES / name)


def with_checks_on_and_off(name):
    return [Program(name, HERE / name), Program(f"{name}_unchecked", HERE / name, switches=("--no-checks",))]


# These run in the simulator too.
ADA_KERNELS = [
    example("vector_add"),
    example("matrix_product"),
    example("reduction"),
    example("histogram"),
    example("image_filter"),
    example("two_streams"),
    example("elaborated_table"),
    example("heat_3d"),
    example("conjugate_gradients"),
    Program("failures", HERE / "failures"),
    Program("project", HERE / "project"),
    *with_checks_on_and_off("suite"),
    *with_checks_on_and_off("language"),
    *with_checks_on_and_off("data_layout"),
    *with_checks_on_and_off("synchronization"),
    *with_checks_on_and_off("arithmetic"),
    *with_checks_on_and_off("compiler_faults"),
    Program("bounds", HERE / "bounds"),
    Program("moved_checks", HERE / "moved_checks"),
    Program("sequential", HERE / "sequential"),
    Program("beside_host", HERE / "beside_host"),
    Program("exhaustion", HERE / "exhaustion", switches=LARGER_STORAGE),
    Program("survival", HERE / "survival", switches=SURVIVING),
    Program("graphs", HERE / "graphs"),
    Program("model_graph", HERE / "model_graph"),
    Program("containers", HERE / "containers"),
    *with_checks_on_and_off("algorithms"),
    Program("algorithms_wide", HERE / "algorithms_wide"),
    *with_checks_on_and_off("numbers"),
    Program("half_precision", HERE / "half_precision"),
    Program("tensor_cores", HERE / "tensor_cores", oldest_architecture=80),
    Program("streams", HERE / "streams"),
    Program("capture_rules", HERE / "capture_rules"),
    Program("grids", HERE / "grids", switches=SURVIVING),
]
# Only a GPU runs these.
OTHERS = [
    example("cuda_c_kernel"),
    example("cublas_product"),
    example("pulse_compression"),
    Program("tour", HERE / "tour"),
    Program("uses", HERE / "uses"),
    Program("lifetimes", HERE / "lifetimes"),
    Program("imports", HERE / "imports"),
    Program("inline_ptx", HERE / "inline_ptx", oldest_architecture=80),
    Program("inline_ptx_unchecked", HERE / "inline_ptx", switches=("--no-checks",), oldest_architecture=80),
    Program("half_sweeps", HERE / "half_sweeps"),
    Program("typed_libraries", HERE / "typed_libraries"),
    Program("curand_stream", HERE / "curand_stream"),
]
ON_RELEASED_SNAPSHOT = Program(
    "released_library", HERE / "released_library", switches=("--snapshot", RELEASED_SNAPSHOT)
)
NVIDIA_LIBRARIES = Program("nvidia_libraries", HERE / "nvidia_libraries")
# The launchers that the scripts import, by these names.
PYTHON_MODULES = [
    Program("filters", EXAMPLES / "from_python/filters.ads"),
    Program("kernels", HERE / "launchers"),
    Program("ordered_kernels", HERE / "ordering"),
    Program("fatal_kernels", HERE / "python_failures"),
    Program("surviving_kernels", HERE / "python_failures", switches=SURVIVING),
    Program("captured_kernels", HERE / "graphs/kernels.ads"),
    Program("captured_surviving_kernels", HERE / "graphs/kernels.ads", switches=SURVIVING),
]
# By their names in the bundle.
SCRIPTS = {
    "thin_python": EXAMPLES / "thin_python/main.py",
    "nvrtc_launch": EXAMPLES / "nvrtc_launch/main.py",
    "from_python": EXAMPLES / "from_python/main.py",
    "launchers": HERE / "launchers/check.py",
    "launch_races": HERE / "ordering/races.py",
    "launch_inputs": HERE / "ordering/inputs.py",
    "graphs_python": HERE / "graphs/capture.py",
    "fatal_python": HERE / "python_failures/fatal.py",
    "survival_python": HERE / "python_failures/survival.py",
    "tour_python": HERE / "tour/tour.py",
}
# These need only the Python bindings, with NVIDIA's libraries.
SCRIPTS_OF_LIBRARIES = {
    "nvidia_libraries_python": HERE / "nvidia_libraries/check.py",
    "whole_bytes": HERE / "nvidia_libraries/whole_bytes.py",
    "loaded_libraries": HERE / "loaded_libraries/check.py",
    "memory_sizes": HERE / "checked_memory/sizes.py",
    "memory_inputs": HERE / "checked_memory/inputs.py",
    "lifetimes_python": HERE / "lifetimes/lifetimes.py",
    "uses_python": HERE / "uses/uses.py",
    "cublas_bounds": HERE / "numeric_arrays/cublas_bounds.py",
    "cufft_bounds": HERE / "numeric_arrays/cufft_bounds.py",
    "numeric_calls": HERE / "numeric_arrays/right_calls.py",
    "solver_arrays": HERE / "solver_arrays/check.py",
}


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL, **options)


def bindgen(*arguments, **options):
    run(sys.executable, "-m", "bindgen", *arguments, **options)


def nvcc():
    from bindgen.kernels.toolchain.cuda_tools import CudaTools
    from bindgen.toolkit.choose import choose

    return CudaTools(choose(None, None, {})).nvcc()


def build_program(program, output, work, architecture):
    places = ["-o", output, "--build-dir", work / program.name]
    bindgen("build", program.sources, *places, "--arch", architecture, *program.switches)


def build_thin_ada(folder, output, architecture="sm_75"):
    """As its project file says, in a copy that keeps the way to the snapshot."""
    copy = shutil.copytree(EXAMPLES / "thin_ada", folder / "examples/thin_ada")
    shutil.copytree(ROOT / "generated/cuda-13.0/ada", folder / "generated/cuda-13.0/ada")
    run(nvcc(), "-c", f"-arch={architecture}", "vector_add.cu", cwd=copy)
    cuda_root = f"-XCUDA_ROOT={nvcc().parents[1]}"
    run("gprbuild", "-q", "-p", cuda_root, "thin_ada.gpr", "-bargs", "-static", cwd=copy)
    return shutil.copy(copy / "main", output)


def write_random_kernels(work):
    """With --debug the host's Ada, which says what is right, is not optimized."""
    sources = work / "random_sources"
    run(sys.executable, "-m", "random_kernels", RANDOM_KERNELS_SEED, sources, cwd=ROOT / "tests/support")
    return Program("random_kernels", sources, switches=("--debug",))


def write_random_loops(work):
    sources = work / "random_loop_sources"
    run(sys.executable, "-m", "random_loops", RANDOM_KERNELS_SEED, sources, cwd=ROOT / "tests/support")
    return Program("random_loops", sources, switches=("--debug", *SURVIVING))


def number_of(architecture):
    """90 for sm_90, and for sm_90a."""
    return int(re.search(r"\d+", architecture)[0])


def add_executables(folder, work, architecture):
    programs = [
        write_random_kernels(work),
        write_random_loops(work),
        *ADA_KERNELS,
        *OTHERS,
        ON_RELEASED_SNAPSHOT,
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = [
            pool.submit(build_program, program, folder / program.name, work, architecture)
            for program in programs
            if program.oldest_architecture <= number_of(architecture)
        ]
    for finished in builds:
        finished.result()
    build_thin_ada(work / "thin", folder / "thin_ada", architecture)


def make_smaller(executables):
    for copies in executables.glob("cuda-*-libraries"):
        shutil.rmtree(copies)  # They are large, and the GPU's machine has its own.
    run("strip", *(path for path in executables.iterdir() if not path.suffix))


def names_of_nvidias_libraries():
    settings = tomllib.loads((NVIDIA_LIBRARIES.sources / "bindgen.toml").read_text())
    return settings["with"]


def build_nvtx_tool(folder):
    from bindgen.toolkit.choose import choose

    toolkit = choose(None, None, {"nvtx3/nvToolsExt.h": "nvtx"})
    includes = [f"-I{each}" for each in toolkit.include_dirs]
    source = NVIDIA_LIBRARIES.sources / "nvtx_tool.c"
    folder.mkdir(exist_ok=True)
    run("gcc", "-shared", "-fPIC", *includes, source, "-o", folder / "libnvtx_tool.so")


def copy_scripts(scripts, folder):
    for name, script in scripts.items():
        shutil.copy(script, folder / f"{name}.py")


def add_nvidias_libraries(bundle, work, architecture):
    """With the Python bindings, which the other scripts use too."""
    programs = bundle / "programs"
    build_program(NVIDIA_LIBRARIES, programs / NVIDIA_LIBRARIES.name, work, architecture)
    copy_scripts(SCRIPTS_OF_LIBRARIES, programs)
    build_nvtx_tool(bundle / "libraries")
    libraries = ",".join(names_of_nvidias_libraries())
    bindgen("vendor", work / "vendored", "--with", libraries, "--language", "python")
    shutil.copytree(work / "vendored/python", bundle / "python")
    # What solver_arrays imports.
    ignored = shutil.ignore_patterns("check.py", "__pycache__")
    shutil.copytree(HERE / "solver_arrays", bundle / "python", ignore=ignored, dirs_exist_ok=True)


def add_python_modules(folder, work, architecture):
    for module in PYTHON_MODULES:
        build_program(module, folder / module.name, work, architecture)


def add_scripts(folder):
    run(nvcc(), "-ptx", EXAMPLES / "thin_ada/vector_add.cu", "-o", folder / "thin_python.ptx")
    copy_scripts(SCRIPTS, folder)


def build(bundle, work, architecture, only_libraries):
    (bundle / "programs").mkdir(parents=True)
    add_nvidias_libraries(bundle, work, architecture)
    if not only_libraries:
        add_executables(bundle / "programs", work, architecture)
        add_python_modules(bundle / "python", work, architecture)
        add_scripts(bundle / "programs")
        add_projects(bundle, work / "projects", architecture)
    make_smaller(bundle / "programs")
    shutil.copy(HERE / "run_bundle.py", bundle)


def main(archive, architecture="sm_90", only_libraries=False):
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "bundle"), Path(scratch, "work"), architecture, only_libraries)
        with tarfile.open(archive, "w:xz", preset=2) as packed:
            packed.add(Path(scratch, "bundle"), "bundle")


if __name__ == "__main__":
    arguments = [word for word in sys.argv[1:] if word != "--libraries"]
    main(*arguments, only_libraries="--libraries" in sys.argv)
