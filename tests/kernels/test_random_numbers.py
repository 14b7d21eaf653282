"""CUDA.Random against cuRAND's own header, with both compiled for the host. On a GPU, the bundle does that."""

from helpers import CUDA_13, ROOT, run

from bindgen.toolkit.choose import choose

SOURCES = ROOT / "tests/programs/curand_stream"
ADA_FOLDERS = [SOURCES, ROOT / "rules/cuda/ada/host", CUDA_13 / "ada/host"]


def test_mixed_calls_give_the_stream_of_curand(tmp_path):
    toolkit = choose(root=None, version=None, libraries={"curand_kernel.h": "curand"})
    includes = [f"-I{folder}" for folder in toolkit.include_dirs]
    run("g++", "-c", "-xc++", *includes, SOURCES / "player.cu", "-o", tmp_path / "player.o")
    searched = [f"-I{folder}" for folder in ADA_FOLDERS]
    run("gnatmake", "-gnatX", *searched, SOURCES / "on_host/on_host.adb", "-largs", "player.o", cwd=tmp_path)
    assert run(tmp_path / "on_host").stdout == "on_host: ok\n"
