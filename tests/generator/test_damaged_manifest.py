import json

import pytest
from helpers import bind, error_of, manifest


@pytest.mark.parametrize(
    ("command", "damage"), [(["verify"], {"params": [1]}), (["diff", "out"], {"fields": None})]
)
def test_a_declaration_in_pieces(tmp_path, command, damage):
    out = bind(tmp_path, "int f(int);\n")
    damaged = manifest(out)
    damaged["declarations"][0] |= damage
    (out / "manifest.json").write_text(json.dumps(damaged))
    assert error_of(*command, "out", cwd=tmp_path) == (
        "out/manifest.json is damaged (declaration 1). Restore it, or move the folder away and regenerate."
    )
