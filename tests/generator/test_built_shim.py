"""A `_shim.so` that the user has built, for machines with no compiler."""

from helpers import bind, python, run

NO_COMPILER = {"CC": "false"}


def test_it_is_used_only_with_the_bindings_that_it_was_built_for(tmp_path):
    out = bind(tmp_path, "static inline int answer(void) { return 1; }\n")
    package = out / "python/lib"
    run("gcc", "-shared", "-fPIC", f"-I{tmp_path}", "_shim.c", "-o", "_shim.so", cwd=package)
    python(out, "import lib; assert lib.answer() == 1", env=NO_COMPILER)

    bind(tmp_path, "static inline int answer(void) { return 2; }\n")
    python(out, "import lib; assert lib.answer() == 2")
    failure = python(out, "import lib; lib.answer()", env=NO_COMPILER, status=1).stderr
    assert failure.endswith("_shim.so was built for other bindings. Build it again from _shim.c.\n")
