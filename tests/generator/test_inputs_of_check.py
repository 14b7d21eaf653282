"""`check` and `verify` find their inputs as a new run would, and need no network for those that are here."""

import shlex
import shutil

import pytest
import small_toolkit
from helpers import bindgen, error_of, manifest, run, write
from stand_in_driver import BINDGEN_WITHOUT_TOOLKIT

EXTRA_LIBRARY = '[library]\nname = "extra"\nheader = "extra.h"\nfiles = ["libextra.so"]\n'


def causes(*arguments, **options):
    """Why `check` finds the snapshot out of date."""
    report = bindgen("check", *arguments, status=1, **options).stdout
    verdict, *lines = report.partition("\n\n")[0].splitlines()
    assert verdict.endswith(" is out of date.")
    return [line for line in lines if not line.startswith("Regenerating")]


def assert_current(*arguments, **options):
    assert bindgen("check", *arguments, **options).stdout.endswith(" is up to date.\n")


# Paths


def test_links_are_recorded_and_followed_anew_wherever_the_project_moves(tmp_path):
    project = tmp_path / "project"
    for version in ("v1", "v2"):
        files = {
            "lib/lib.h": "#include <part.h>",
            "inc/part.h": "",
            "first.h": "",
            "my.toml": "",
            "libx.so": "",
        }
        write(project / version, {name: f"{text}\n" * int(version[1]) for name, text in files.items()})
    (project / "cur").symlink_to("v1")
    (project / "lib").symlink_to("cur/lib")
    (tmp_path / "home").symlink_to(tmp_path)  # This one is no part of the project.
    paths = [
        "--header",
        tmp_path / "home/project/cur/lib/lib.h",
        "-I",
        "lib/../inc",
        "-include",
        "cur/first.h",
    ]
    bindgen(*paths, "--rules", "v1/../cur/my.toml", "--library", "cur/libx.so", "-o", "out", cwd=project)
    assert manifest(project / "out")["request"] == {
        "headers": ["../cur/lib/lib.h"],
        "include_dirs": ["../lib/../inc"],
        "forced_includes": ["../cur/first.h"],
        "library": "../cur/libx.so",
        "rules": ["../cur/my.toml"],
    }

    moved = project.rename(tmp_path / "moved")
    (tmp_path / "shortcut").symlink_to(moved / "out")
    assert_current(tmp_path / "shortcut")
    (moved / "cur").unlink()
    (moved / "cur").symlink_to("v2")
    assert causes(moved / "out") == [
        "The headers changed: lib.h, part.h.",
        "The rules changed: ../v1/my.toml, ../v2/my.toml.",
    ]


def test_a_header_is_looked_up_anew(tmp_path):
    for version in (1, 2):
        description = (
            f"Name: thing\nDescription: thing\nVersion: {version}\nCflags: -I{tmp_path}/v{version}\n"
        )
        write(tmp_path, {f"v{version}/thing.h": f"#define V {version}", f"v{version}/thing.pc": description})
    (tmp_path / "mine").mkdir()
    first, second = ({"PKG_CONFIG_PATH": tmp_path / name} for name in ("v1", "v2"))
    bindgen("--header", "thing.h", "-Imine", "--pkg-config", "thing", "-o", "out", cwd=tmp_path, env=first)

    assert causes(tmp_path / "out", env=second) == ["The headers changed: thing.h."]
    write(tmp_path, {"mine/thing.h": "#define V 3"})
    assert causes(tmp_path / "out", env=first) == ["The headers changed: thing.h."]


def test_a_system_header_that_is_named_by_its_path_is_not_shadowed(tmp_path):
    write(tmp_path, {"mine/alloca.h": "#error not this one"})
    bindgen("--header", "/usr/include/alloca.h", "-Imine", "-o", "out", cwd=tmp_path)
    assert_current(tmp_path / "out")


def test_a_loop_of_links(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);"})
    (tmp_path / "out").symlink_to("out")
    assert error_of("--header", "lib.h", "-o", "out", cwd=tmp_path) == (
        f"{tmp_path}/out is a loop of links. Remove one of them."
    )


# Settings and files


def test_settings_that_moved_on_count_when_their_snapshot_is_named(tmp_path):
    settings = 'headers = ["lib.h"]\noutput = "out"\n'
    project = write(tmp_path / "project", {"lib.h": "int f(void);", "bindgen.toml": settings})
    bindgen(cwd=project)
    write(project, {"bindgen.toml": f'{settings}defines = ["X"]'})
    assert causes(project / "out", cwd=tmp_path) == [
        'The settings changed: {"headers": ["../lib.h"]} is now {"headers": ["../lib.h"], "defines": ["X"]}.'
    ]


def test_a_generated_file_that_is_left_over(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);", "out/ada/thin/mine.ads": "package Mine is end;"})
    bindgen("--header", "lib.h", "-o", "out", cwd=tmp_path)
    thin = tmp_path / "out/ada/thin"
    shutil.copy(thin / "lib_h.ads", thin / "lib_h.ads.orig")
    (thin / "lib_h.ads").rename(thin / "old_h.ads")
    assert causes(tmp_path / "out") == [
        "Left over from another snapshot, and to be deleted by hand: ada/thin/old_h.ads.",
        "Deleted by hand: ada/thin/lib_h.ads.",
    ]


# The toolkit


@pytest.fixture
def offline(tmp_path):
    return small_toolkit.index_in(tmp_path / "no index", cache=tmp_path / "cache")


def test_the_installed_toolkit_serves_offline_even_when_it_has_changed(tmp_path, offline):
    root = small_toolkit.install(tmp_path / "cuda", mark=1)
    write(tmp_path, {"inc/extra.h": "int note(int);", "extra.toml": EXTRA_LIBRARY})
    options = {"cwd": tmp_path, "env": offline | {"CUDA_ROOT": root}}
    bindgen("--rules", "extra.toml", "-Iinc", "-o", "out", **options)
    assert_current("out", **options)

    small_toolkit.install(root, mark=2)
    report = bindgen("check", "out", status=1, **options).stdout.splitlines()
    assert report[1] == "The headers changed: cuda.h."
    cure = report[-1].removeprefix("To regenerate, run in out: bindgen ")
    assert bindgen(*shlex.split(cure), cwd=tmp_path / "out", env=offline).stdout.endswith("Wrote ..\n")
    assert not (tmp_path / "cache/releases").exists()


def test_the_toolkit_of_the_settings(tmp_path, offline):
    root = small_toolkit.install(tmp_path / "cuda", mark=1, number=12070)
    write(tmp_path, {"bindgen.toml": 'cuda-root = "cuda"\noutput = "out"\n'})
    options = {"cwd": tmp_path, "env": offline}
    bindgen(**options)
    assert (
        bindgen("verify", **options).stderr.splitlines()[1] == f"Using CUDA 12.7: {root} (from --cuda-root)"
    )
    shutil.copytree(tmp_path / "out", tmp_path / "other")
    assert_current("other", **options)

    # With no choice left in the settings, a bare bindgen would take the toolkit that is installed now.
    write(tmp_path, {"bindgen.toml": 'output = "out"\n'})
    newer = small_toolkit.install(tmp_path / "newer", mark=1, number=12080)
    assert causes(cwd=tmp_path, env=offline | {"CUDA_ROOT": newer})[0] == (
        'The settings changed: {"cuda_version": "12.7"} is now {"cuda_version": "12.8"}.'
    )


def test_wheels_in_the_cache_serve_offline(tmp_path, offline):
    """The snapshot is from one update, so the cache does not know which is the newest."""
    index = tmp_path / "index"
    online = small_toolkit.index_in(index, cache=tmp_path / "cache")
    files = {f"nvidia/cu13/include/{name}": text for name, text in small_toolkit.headers(mark=1).items()}
    small_toolkit.write_wheel(index, "nvidia_cuda_runtime", "1.0", files=files)
    small_toolkit.write_wheel(index, "nvidia_cuda_crt", "1.0")
    small_toolkit.write_wheel(
        index, "nvidia_extra", "1.0", files={"nvidia/cu13/include/extra.h": "int f(void);"}
    )
    projects = {"cudart": "nvidia-cuda-runtime", "crt": "nvidia-cuda-crt", "extra": "nvidia-extra"}
    parts = [f"{project}==1.0; extra == '{part}'" for part, project in projects.items()]
    small_toolkit.write_wheel(index, "cuda_toolkit", "13.0.1", requirements=parts)
    write(tmp_path, {"extra.toml": f'{EXTRA_LIBRARY}wheel = "extra"'})
    bindgen("--cuda-version", "13.0.1", "--rules", "extra.toml", "-o", "out", cwd=tmp_path, env=online)

    checked = run(*BINDGEN_WITHOUT_TOOLKIT, "check", "out", cwd=tmp_path, env=offline)
    assert checked.output == "out is up to date.\nUsing CUDA 13.0: NVIDIA's wheels for release 13.0.1\n"
    without_the_library = {"CUDA_ROOT": small_toolkit.install(tmp_path / "cuda", mark=1)}
    assert_current("out", cwd=tmp_path, env=offline | without_the_library)
    of_another_update = {"CUDA_ROOT": small_toolkit.install(tmp_path / "cuda", mark=2)}
    assert_current("out", "--cuda-version", "13.0", cwd=tmp_path, env=offline | of_another_update)


# Releases


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        (
            "13.10",
            "CUDA 13.10 is too new: the package index has no wheels for it, and it is newer than 13.5, "
            "the newest release that this bindgen knows.",
        ),
        ("10.2", "CUDA 10.2 is too old: NVIDIA's wheels start with 11.8."),
        ("12.7", "the package index has no wheels for CUDA 12.7."),
    ],
    ids=["too new", "too old", "between"],
)
def test_a_release_with_no_wheels(tmp_path, version, cause):
    online = small_toolkit.index_in(tmp_path / "index", cache=tmp_path / "cache")
    small_toolkit.write_wheel(tmp_path / "index", "cuda_toolkit", "13.0.1")
    assert error_of("--cuda-version", version, cwd=tmp_path, env=online) == (
        f"{cause} Choose another version, or use an installed toolkit with --cuda-root."
    )


def test_a_toolkit_and_a_snapshot_that_are_newer_than_the_rules(tmp_path, offline):
    root = small_toolkit.install(tmp_path / "cuda", mark=1, number=99000)
    done = bindgen("--cuda-root", root, "-o", "out", cwd=tmp_path, env=offline)
    assert done.stderr.splitlines()[1] == (
        "warning: CUDA 99.0 is newer than 13.5, the newest release that this bindgen knows. It is bound all the "
        "same, but it may be too new for the built-in rules: run bindgen verify, or upgrade bindgen."
    )
    failure, _cure, doubt = error_of("check", tmp_path / "out", env=offline, status=1).splitlines()
    assert failure.startswith("CUDA 99.0 is neither installed nor in the cache, and bindgen cannot download")
    assert doubt == (
        "CUDA 99.0 may also be too new to exist: it is newer than 13.5, the newest release that this bindgen knows."
    )
