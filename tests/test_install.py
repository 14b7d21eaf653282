"""bindgen outside the checkout, bind.sh, and the thin examples where there is no GPU."""

import shutil
import sys

import bundle
from helpers import CUDA_13, ROOT, contents, run

from bindgen.kernels.toolchain.cuda_tools import local_architectures


def copy_of_the_checkout(folder):
    for name in ("bindgen", "rules"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "bind.sh"):
        shutil.copy(ROOT / name, folder)
    return folder


def test_from_a_wheel(tmp_path, toolkit):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    source = copy_of_the_checkout(tmp_path / "source")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python", "install", "-q", source)
    shutil.rmtree(source)
    installed = tmp_path / "env/bin/bindgen"
    run(installed, "--cuda-root", toolkit, cwd=tmp_path)
    assert contents(tmp_path / "generated/cuda-13.0") == contents(CUDA_13)
    run(installed, "new", "starter", cwd=tmp_path)
    assert "doubled" in run(installed, "run", "--simulate", "starter", cwd=tmp_path).stdout


def test_bind_sh_from_another_folder(tmp_path, toolkit):
    script = copy_of_the_checkout(tmp_path / "a checkout") / "bind.sh"
    done = run(script, "--only", "cuInit", "-o", "my out", cwd=tmp_path, env={"CUDA_ROOT": toolkit})
    assert "from CUDA_ROOT" in done.stderr and (tmp_path / "my out/manifest.json").is_file()


def test_the_thin_examples(tmp_path, toolkit):
    status, text = (0, ": ok") if local_architectures() else (1, "cudaErrorInsufficientDriver: ")
    assert text in run(bundle.build_thin_ada(tmp_path, tmp_path / "thin_ada"), status=status).output
    environment = {"CUDA_ROOT": toolkit, "PYTHONDONTWRITEBYTECODE": 1}
    assert (
        text
        in run(sys.executable, ROOT / "examples/thin_python/main.py", env=environment, status=status).output
    )
