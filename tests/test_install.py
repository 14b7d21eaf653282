"""bindgen outside the checkout, bind.sh, and the thin examples where there is no GPU."""

import shutil
import sys

import bundle
from helpers import CUDA_13, ROOT, contents, entries, left_out_of_ci, run

from bindgen.kernels.toolchain.cuda_tools import local_architectures

NO_DRIVER = "cudaErrorInsufficientDriver: CUDA driver version is insufficient for CUDA runtime version\n"


def copy_of_the_checkout(folder):
    for name in ("bindgen", "rules"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "bind.sh"):
        shutil.copy(ROOT / name, folder)
    return folder


def test_from_a_wheel(tmp_path, toolkit):
    """It must hold the rules, the templates, and the sources of the plugin and the runtimes."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    source = copy_of_the_checkout(tmp_path / "source")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python", "install", "-q", source)
    shutil.rmtree(source)
    installed = tmp_path / "env/bin/bindgen"

    run(installed, "--cuda-root", toolkit, cwd=tmp_path)
    assert contents(tmp_path / "generated/cuda-13.0") == contents(CUDA_13)

    run(installed, "new", "starter", cwd=tmp_path)
    done = run(installed, "run", "--simulate", "starter", cwd=tmp_path)
    assert done.stdout == "The kernel doubled every value.\n"


@left_out_of_ci
def test_bind_sh_from_another_folder(tmp_path, toolkit):
    checkout = copy_of_the_checkout(tmp_path / "a checkout")
    done = run(
        checkout / "bind.sh", "--only", "cuInit", "-o", "my out", cwd=tmp_path, env={"CUDA_ROOT": toolkit}
    )
    # Between these two, pip may have something to say.
    progress = done.stderr.splitlines()
    assert progress[0] == f"Setting up {checkout}/.venv"
    assert progress[-1] == f"Using CUDA 13.0: {toolkit} (from CUDA_ROOT)"
    assert entries(tmp_path / "my out")["cuInit"]["ada"] == "cuda_h.cuInit"


def assert_succeeds_or_names_the_error(command, success, env=None):
    if local_architectures():
        assert run(*command, env=env).output == success
    else:
        assert run(*command, env=env, status=1).output == NO_DRIVER


def test_the_thin_ada_example(tmp_path):
    executable = bundle.build_thin_ada(tmp_path, tmp_path / "thin_ada")
    assert_succeeds_or_names_the_error([executable], success="thin Ada: ok\n")


def test_the_thin_python_example(toolkit):
    command = [sys.executable, ROOT / "examples/thin_python/main.py"]
    environment = {"CUDA_ROOT": toolkit, "PYTHONDONTWRITEBYTECODE": 1}
    assert_succeeds_or_names_the_error(command, success="thin Python: ok\n", env=environment)
