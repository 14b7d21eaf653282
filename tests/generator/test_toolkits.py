"""Finding a toolkit, refusing what is none, and fetching one."""

import os
import shutil
import zipfile

import pytest
from helpers import bindgen, entries, manifest, refusal, write

SMALL = ("--only", "cuInit|cudaMalloc")
PPCG = {"include/cuda.h": "#include <isl/ctx.h>\nint generate_cuda(isl_ctx *ctx);\n"}


@pytest.mark.parametrize(
    ("headers", "root"),
    [
        ("cuda/include", "cuda"),
        ("cuda/targets/x86_64-linux/include", "cuda"),
        ("usr/include", "usr"),
        ("usr/include", "usr/lib/cuda"),
        ("env/lib/python3.11/site-packages/nvidia/cu13/include", "env"),
        ("site/nvidia/cuda_runtime/include", "site/nvidia"),
    ],
)
def test_layouts(tmp_path, toolkit, headers, root):
    shutil.copytree(toolkit / "include", tmp_path / headers)
    (tmp_path / root).mkdir(parents=True, exist_ok=True)
    done = bindgen(*SMALL, cwd=tmp_path, env={"CUDA_ROOT": tmp_path / root})
    assert (
        "from CUDA_ROOT" in done.stderr
        and manifest(tmp_path / "generated/cuda-13.0")["cuda_version"] == "13.0"
    )


def test_generating_needs_no_compiler_and_ignores_another_cuda_h(tmp_path, toolkit):
    write(
        tmp_path,
        {
            "cuda.h": "#error not this one",
            "other/cuda.h": "#error nor this",
            "other/driver_types.h": "#error",
        },
    )
    bindgen(
        "--cuda-root",
        toolkit,
        *SMALL,
        "-o",
        "out",
        cwd=tmp_path,
        env={"CPATH": f"{tmp_path}/other:.", "PATH": ""},
    )
    assert entries(tmp_path / "out")["cuInit"]["ada"] == "cuda_h.cuInit"


def test_a_version_that_was_never_met(tmp_path, toolkit):
    header = shutil.copytree(toolkit / "include", tmp_path / "include") / "cuda.h"
    header.write_text(
        header.read_text().replace("CUDA_VERSION 13000", "CUDA_VERSION 15020") + "\nCUresult cuNovel(int *x);"
    )
    bindgen("--cuda-root", ".", cwd=tmp_path)
    assert manifest(tmp_path / "generated/cuda-15.2")["raw_pointers"] == {"cuNovel": ["x"]}


def test_bad_roots(tmp_path, toolkit):
    assert "is not a folder" in refusal("--cuda-root", tmp_path / "absent")
    assert "holds no cuda.h" in refusal("--cuda-root", tmp_path)
    assert "is not NVIDIA's cuda.h" in refusal("--cuda-root", write(tmp_path / "ppcg", PPCG))
    include = shutil.copytree(toolkit / "include", tmp_path / "cuda/include")
    (include / "vector_types.h").write_text("\n\nstruct { oops")
    assert "vector_types.h:3" in refusal("--cuda-root", include.parent, "-o", tmp_path / "out")
    shutil.rmtree(include / "crt")
    assert "lacks crt/host_config.h" in refusal("--cuda-root", include.parent)
    assert "no CUDA version" in refusal("--cuda-version", "thirteen").replace("not a", "no")
    assert not (tmp_path / "out").exists()


def _wheel(path, files):
    name = path.name.split("-py3")[0]
    with zipfile.ZipFile(path, "w") as archive:
        project, version = name.split("-")
        metadata = f"Metadata-Version: 2.1\nName: {project}\nVersion: {version}\n" + files.pop("METADATA", "")
        archive.writestr(f"{name}.dist-info/METADATA", metadata)
        archive.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        for member, data in files.items():
            archive.writestr(member, data)


def test_a_cut_download_leaves_a_usable_cache(tmp_path, toolkit):
    index = tmp_path / "index"
    index.mkdir()
    needs = "Requires-Dist: nvidia-cuda-runtime==1.0; extra == 'cudart'\nRequires-Dist: nvidia-cuda-crt==1.0; extra == 'crt'\n"
    headers = {
        f"nvidia/cu13/{p.relative_to(toolkit)}": p.read_bytes() for p in toolkit.glob("include/**/*.h*")
    }
    _wheel(index / "cuda_toolkit-13.0.0-py3-none-any.whl", {"METADATA": needs})
    _wheel(index / "nvidia_cuda_crt-1.0-py3-none-any.whl", {})
    _wheel(runtime := index / "nvidia_cuda_runtime-1.0-py3-none-any.whl", headers)
    whole = runtime.read_bytes()
    env = {
        "BINDGEN_CACHE": tmp_path / "cache",
        "PIP_NO_INDEX": 1,
        "PIP_FIND_LINKS": index,
        "PIP_CONFIG_FILE": os.devnull,
    }
    command = ("--cuda-version", "13.0", *SMALL, "-o", tmp_path / "out")
    runtime.write_bytes(whole[: len(whole) // 2])
    assert "cannot download nvidia-cuda-runtime" in refusal(*command, env=env, status=1)
    runtime.write_bytes(whole)
    assert "Fetching nvidia-cuda-runtime" in bindgen(*command, env=env).stderr
