"""A repeated `bindgen` never says "up to date" wrongly, and answers at once where it can know."""

import os
import shutil
import sys

import pytest
import small_toolkit
from helpers import bindgen, entries, python, run, write

EXCLUDING_MARK = '[[rule]]\nmatch = { name = "CU_MARK" }\nexclude = true\n'
WITH_TOOLKIT = ("--cuda-root", "cuda", "-o", "out")
PRINT_SNAPSHOT_OF_BUILD = """
from bindgen.cli.options import requested
from bindgen.snapshot.for_build import snapshot_for

folder, _manifest, _toolkit = snapshot_for(requested({}).request, configured=None, named=None)
print(folder)
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE", str(tmp_path_factory.mktemp("cache")))


def link(path, target):
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def mark_in(snapshot):
    """None if it is not bound."""
    entry = entries(snapshot)["CU_MARK"]
    return entry["value"] if entry["ada"] else None


def is_answered_at_once(*arguments, **options):
    """Such an answer comes before the command line is even parsed, and so imports no click."""
    done = run(sys.executable, "-X", "importtime", "-m", "bindgen", *arguments, **options)
    return "click" not in done.stderr


def assert_noticed(*arguments, **options):
    """The first run does the work, and the second need not."""
    assert not is_answered_at_once(*arguments, **options)
    assert is_answered_at_once(*arguments, **options)


# Runs that are answered at once


def test_settings_and_the_links_in_them(tmp_path):
    small_toolkit.install(tmp_path / "one", mark=1)
    small_toolkit.install(tmp_path / "two", mark=2)
    settings = 'cuda-root = "cuda"\nrules = ["my.toml"]\noutput = "out"\n'
    write(
        tmp_path, {"bindgen.toml": settings, "none.toml": "", "exclude.toml": EXCLUDING_MARK, "a/b/file": ""}
    )
    (tmp_path / "first").mkdir()
    for name, target in {"cuda": "one", "my.toml": "none.toml", "out": "first"}.items():
        link(tmp_path / name, target)
    here = tmp_path / "a/b"
    environment = {"CUDA_ROOT": small_toolkit.install(tmp_path / "three", mark=3)}

    def mark_after_run(out):
        assert_noticed(cwd=here, env=environment)
        return mark_in(out)

    assert mark_after_run(tmp_path / "first") == 1
    link(tmp_path / "cuda", "two")
    assert mark_after_run(tmp_path / "first") == 2
    link(tmp_path / "out", "second")
    assert mark_after_run(tmp_path / "second") == 2
    link(tmp_path / "my.toml", "exclude.toml")
    assert mark_after_run(tmp_path / "second") is None
    (tmp_path / "a/.git").mkdir()
    assert mark_after_run(here / "generated/cuda-13.0") == 3
    write(tmp_path, {"a/pyproject.toml": '[tool.bindgen]\noutput = "nearer"\n'})
    assert mark_after_run(tmp_path / "a/nearer") == 3


def test_changes_in_the_toolkit_and_in_the_snapshot(tmp_path):
    include = small_toolkit.install(tmp_path / "cuda", mark=1) / "include"
    redefining = "#undef CU_MARK\n#define CU_MARK {}\n"
    write(include, {"crt/host_config.h": '#include "mark.h"\n', "mark.h": redefining.format(2)})
    write(tmp_path, {"elsewhere/other.h": ""})
    link(include / "crt/mark.h", tmp_path / "elsewhere/mark.h")

    def mark_after_run():
        assert_noticed(*WITH_TOOLKIT, cwd=tmp_path)
        return mark_in(tmp_path / "out")

    assert mark_after_run() == 2
    edited = include / "mark.h"
    status = edited.stat()
    edited.write_text(redefining.format(3))
    os.utime(edited, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert mark_after_run() == 3

    spec = write(tmp_path / "out", {"ada/thin/cuda_h.ads": ""}) / "ada/thin/cuda_h.ads"
    assert mark_after_run() == 3
    assert "cuGetErrorString" in spec.read_text()

    shutil.copy(spec, spec.with_name("old_h.ads"))
    with_stray = bindgen(*WITH_TOOLKIT, cwd=tmp_path)
    assert with_stray.stdout.endswith("out is unchanged.\n")
    assert with_stray.stderr.splitlines()[-1] == (
        "warning: Left over from another snapshot, and to be deleted by hand: ada/thin/old_h.ads."
    )

    write(tmp_path, {"elsewhere/mark.h": redefining.format(4)})  # The link beside the includer now shadows.
    bindgen(*WITH_TOOLKIT, cwd=tmp_path)
    assert mark_in(tmp_path / "out") == 4


def test_a_toolkit_that_is_installed_before_the_one_in_use(tmp_path):
    root = tmp_path / "cuda"
    small_toolkit.install(root / "lib/python3.11/site-packages/nvidia/cu13", mark=1)
    (root / "targets/x86_64-linux").mkdir(parents=True)
    write(root, {"bin/nvcc": ""})
    (root / "bin/nvcc").chmod(0o755)
    (tmp_path / "bin").mkdir()
    environment = {"PATH": f"{tmp_path}/bin:{root}/bin", "CUDA_ROOT": "", "CUDA_HOME": "", "CUDA_PATH": ""}

    def mark_after_run():
        assert_noticed("-o", "out", cwd=tmp_path, env=environment)
        return mark_in(tmp_path / "out")

    assert mark_after_run() == 1
    small_toolkit.install(root / "targets/x86_64-linux", mark=2)
    assert mark_after_run() == 2
    other = small_toolkit.install(tmp_path / "other", mark=3)
    (other / "bin").mkdir()
    link(tmp_path / "bin/nvcc", shutil.copy(root / "bin/nvcc", other / "bin"))
    assert mark_after_run() == 3


def test_a_changed_generator(tmp_path):
    """A copy of bindgen, with one of its rules and then one of its libraries changed."""
    source = run(sys.executable, "-c", "import bindgen; print(bindgen.__path__[0])").stdout.strip()
    copy = tmp_path / "copy"
    shutil.copytree(source, copy / "bindgen", ignore=shutil.ignore_patterns("plugin", "device"))
    shutil.copytree(f"{source}/../rules", copy / "rules")
    write(copy, {"sitecustomize.py": ""})
    small_toolkit.install(tmp_path / "cuda", mark=1)
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": copy}}

    assert_noticed(*WITH_TOOLKIT, **options)
    with (copy / "rules/cuda.toml").open("a") as rules:
        rules.write(EXCLUDING_MARK)
    assert_noticed(*WITH_TOOLKIT, **options)
    assert mark_in(tmp_path / "out") is None
    write(copy, {"sitecustomize.py": "# Another version."})
    assert_noticed(*WITH_TOOLKIT, **options)


# Runs that generate again


def test_a_toolkit_that_looks_outside_itself(tmp_path):
    include = small_toolkit.install(tmp_path / "cuda", mark=1) / "include"
    asking = '#if __has_include("../../../local.h")\n#undef CU_MARK\n#define CU_MARK 2\n#endif\n'
    write(include, {"crt/host_config.h": asking})
    bindgen(*WITH_TOOLKIT, cwd=tmp_path)
    write(tmp_path, {"local.h": ""})
    bindgen(*WITH_TOOLKIT, cwd=tmp_path)
    assert mark_in(tmp_path / "out") == 2


def test_the_files_that_a_rule_file_names_in_a_run_and_in_a_build(tmp_path):
    small_toolkit.install(tmp_path / "cuda", mark=1)
    files = {
        "bindgen.toml": 'cuda-root = "cuda"\nrules = ["my.toml"]\noutput = "out"\n',
        "my.toml": 'include = ["current.toml"]\n[[support]]\nfiles = ["ada/host/*.ads"]\n',
        "ada/host/one.ads": "package One is end One;",
        "none.toml": "",
        "exclude.toml": EXCLUDING_MARK,
    }
    write(tmp_path, files)
    link(tmp_path / "current.toml", "none.toml")

    def snapshots():
        bindgen(cwd=tmp_path)
        of_build = run(sys.executable, "-c", PRINT_SNAPSHOT_OF_BUILD, cwd=tmp_path).stdout.strip()
        return [tmp_path / "out", tmp_path / of_build]

    assert [mark_in(each) for each in snapshots()] == [1, 1]
    link(tmp_path / "current.toml", "exclude.toml")
    write(tmp_path, {"ada/host/two.ads": "package Two is end Two;"})
    for snapshot in snapshots():
        assert mark_in(snapshot) is None
        assert (snapshot / "ada/host/two.ads").is_file()


def test_headers_that_appear(tmp_path):
    """None of the files that the first run has read changes."""
    header = """
        #include "sibling.h"
        #include <earlier.h>
        #include <next.h>
        #if __has_include("option.h")
        #define OPTION 2
        #else
        #define OPTION 1
        #endif
    """
    before = {
        "src/lib.h": header,
        "a/next.h": "#include_next <next.h>",
        "b/other.h": "",
        "c/sibling.h": "#define SIBLING 1",
        "c/earlier.h": "#define EARLIER 1",
        "c/next.h": "#define NEXT 1",
    }
    added = {
        "src/option.h": "",
        "src/sibling.h": "#define SIBLING 2",
        "a/earlier.h": "#define EARLIER 2",
        "b/next.h": "#define NEXT 2",
    }

    def values_after_run():
        bindgen("--header", "src/lib.h", "-Ia", "-Ib", "-Ic", "-o", "out", cwd=tmp_path)
        found = entries(tmp_path / "out")
        return [found[name]["value"] for name in ("OPTION", "SIBLING", "EARLIER", "NEXT")]

    write(tmp_path, before)
    assert values_after_run() == [1, 1, 1, 1]
    write(tmp_path, added)
    assert values_after_run() == [2, 2, 2, 2]


def test_python_does_not_keep_the_bytecode_of_the_earlier_snapshot(tmp_path):
    """It takes a source of the same size and the same second for the same."""
    out = tmp_path / "out"
    for value in (1, 2):
        write(tmp_path, {"lib.h": f"#define VALUE {value}"})
        bindgen("--header", "lib.h", "-o", out, cwd=tmp_path)
        os.utime(out / "python/lib/__init__.py", (1e9, 1e9))
        printed = python(out, "import lib; print(lib.VALUE)", env={"PYTHONDONTWRITEBYTECODE": ""}).stdout
        assert printed == f"{value}\n"
