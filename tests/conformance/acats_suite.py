"""Finds the tests of ACATS, Ada's conformance suite, that a kernel could run.

The suite comes from Debian's package gcc-N-source, and is unpacked into bindgen's cache.
"""

import hashlib
import re
import subprocess
from pathlib import Path

from bindgen.kernels.steps import make_in_cache, short_hash
from bindgen.support.files import cache_folder

TESTS_IN_THE_ARCHIVE = Path("*/gcc/testsuite/ada/acats/tests")
# The files of a test that has several carry longer names.
TEST_OF_ONE_FILE = "???????.ada"

# The executable tests of the core language, without those of tasks (c9) and of separate compilation (ca).
CHAPTERS = ("c2", "c3", "c4", "c5", "c6", "c7", "c8", "cb", "cc", "cd")
STRING_OR_COMMENT = re.compile(r'"[^"\n]*"|--.*')
NEEDS_A_HOST = re.compile(r"\b(task|delay|protected|calendar|\w+_io)\b", re.IGNORECASE)
NEEDS_MORE_FILES = re.compile(r"\b(separate|spprt13|length_check|enum_check)\b", re.IGNORECASE)


def unpacked():
    archives = sorted(Path("/usr/src").glob("gcc-*/gcc-*.tar.xz"))
    if not archives:
        raise SystemExit(
            "ACATS is missing. Install it with: sudo apt-get install gcc-$(gcc -dumpversion)-source"
        )
    archive = archives[0]
    cache = cache_folder("acats", short_hash(archive))
    tests = cache / "tests"
    mark = cache / "complete"

    def unpack_and_mark():
        tests.mkdir(exist_ok=True)
        without_folders = f"--strip-components={len(TESTS_IN_THE_ARCHIVE.parts)}"
        subprocess.run(
            ["tar", "xf", archive, "-C", tests, without_folders, "--wildcards", TESTS_IN_THE_ARCHIVE],
            check=True,
        )
        mark.touch()

    make_in_cache(mark, unpack_and_mark)
    return tests


def candidates():
    """The tests of one file that need no task, clock or file."""
    folder = unpacked()
    found = []
    for chapter in CHAPTERS:
        for path in sorted((folder / chapter).glob(TEST_OF_ONE_FILE)):
            code = STRING_OR_COMMENT.sub("", path.read_text("latin-1"))
            if not NEEDS_A_HOST.search(code) and not NEEDS_MORE_FILES.search(code):
                found.append(path)
    return found


def sample(count, salt=""):
    """The same for the same salt. All of them if the count is None."""

    def place_in_the_shuffle(path):
        return hashlib.sha256(f"{salt}{path.name}".encode()).digest()

    return sorted(candidates(), key=place_in_the_shuffle)[:count]
