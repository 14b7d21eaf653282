"""A file gives the same text in each way that an editor saves it."""

import codecs

import pytest
from helpers import bindgen, entries, write

RULES = '[[rule]]\nmatch = { name = "old" }\nexclude = "obsolète"\n'
SAVED = {
    "utf-8": RULES.encode(),
    "utf-8 with a mark": RULES.encode("utf-8-sig"),
    "utf-16 little-endian": codecs.BOM_UTF16_LE + RULES.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + RULES.encode("utf-16-be"),
    "latin-1": RULES.encode("latin-1"),
    "crlf": RULES.replace("\n", "\r\n").encode(),
    "cr": RULES.replace("\n", "\r").encode(),
}


def bind_with(folder, rules):
    write(folder, {"lib.h": "void old(void);", "my.toml": rules})
    done = bindgen("--header", "lib.h", "--rules", "my.toml", "-o", "out", cwd=folder)
    assert done.stderr == ""
    return entries(folder / "out")["old"]


@pytest.mark.parametrize("way", SAVED)
def test_a_string_keeps_its_letters(tmp_path, way):
    assert bind_with(tmp_path, SAVED[way])["skipped"] == "obsolète"


@pytest.mark.parametrize(
    "saved", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE], ids=["plain", "utf-8", "utf-16"]
)
def test_an_empty_file_has_no_rules(tmp_path, saved):
    assert bind_with(tmp_path, saved)["ada"] == "lib_h.old"
