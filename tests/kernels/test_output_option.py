"""`bindgen build -o` of a project, which may have several mains."""

import pytest
from helpers import bindgen, refusal, run, write

FILES = {
    "app.gpr": 'project App is for Main use ("one.adb", "other.adb"); for Object_Dir use "obj"; end App;',
    "one.adb": 'with Ada.Text_IO; procedure One is begin Ada.Text_IO.Put_Line ("one"); end One;',
    "other.adb": "procedure Other is begin null; end Other;",
    "result": "from before",
}


@pytest.mark.parametrize("mains", [[], ["--main", "one.adb", "--main", "other.adb"]])
def test_several_mains_are_refused_before_the_file_is_touched(tmp_path, mains):
    write(tmp_path, FILES)
    message = refusal("build", "-o", "result", *mains, cwd=tmp_path)
    assert message == "bindgen: error: app.gpr has several mains, and -o names one. Choose with --main.\n"
    assert (tmp_path / "result").read_text() == "from before"
    assert not list(tmp_path.glob("obj/*.o"))


def test_a_chosen_main_replaces_the_file(tmp_path):
    write(tmp_path, FILES)
    assert bindgen("build", "-o", "result", "--main", "one.adb", cwd=tmp_path).stdout == "Built result\n"
    assert run(tmp_path / "result").stdout == "one\n"
