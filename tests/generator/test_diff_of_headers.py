"""What `bindgen diff` says of small edits to a header."""

import json

import pytest
from helpers import bind, bindgen


def change_of(name, old_header, new_header, folder):
    old = bind(folder / "old", old_header)
    new = bind(folder / "new", new_header)
    report = json.loads(bindgen("diff", old, new, "--format", "json").stdout)
    changes = {change["name"]: change for change in report["changes"]}
    return changes[name]


@pytest.mark.parametrize(("new_value", "breaks"), [("int", ["source"]), ("float", ["source", "abi"])])
def test_a_renamed_record_that_points_to_itself(tmp_path, new_value, breaks):
    old = "struct item { struct item *next; int value; }; void walk(struct item *list);"
    new = f"struct node {{ struct node *next; {new_value} value; }}; void walk(struct node *list);"
    change = change_of("walk", old, new, tmp_path)
    assert change["breaks"] == breaks
    assert change["details"] == ["parameter list: struct item * -> struct node *"]


def test_a_name_that_one_language_loses(tmp_path):
    change = change_of("TENTH", "#define TENTH 0.1\n", "#define TENTH 0.1L\n", tmp_path)
    assert "its Python name lib.TENTH is now gone" in change["details"]
