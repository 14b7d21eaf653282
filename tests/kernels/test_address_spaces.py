"""An access may name a space only where every way to it proves that space."""

import re

import pytest

from bindgen.kernels.device.ptx.spaces import Pointer, name_spaces

START = """.entry k ()
{
.reg.u64 %r1;
.reg.u64 %r2;
.reg.u64 %r3;
.reg.u64 %r4;
.reg.u64 %r9;
cvta.shared.u64 %r1, tile;
ld.u64 %r2, [%r8];
cvt.s64.s32 %r3, %r7;
"""


@pytest.mark.parametrize(
    ("steps", "space"),
    [
        ("add.u64 %r9, %r1, %r3;", "shared"),
        ("shl.b64 %r4, %r2, 2;\nadd.u64 %r9, %r4, %r1;", "shared"),
        ("mov.u64 %r9, %r1;\nadd.u64 %r9, %r9, 4;", "shared"),
        ("add.u64 %r4, %r1, 8;\nselp.u64 %r9, %r1, %r4, %r5;", "shared"),
        ("cvta.param.u64 %r4, k_param_0;\nld.u64 %r9, [%r4];", "global"),
        ("cvta.param.u64 %r4, k_param_0;\nld.u64 %r9, [%r4+8];", "global.nc"),
        ("mov.u64 %r9, %r2;", None),
        ("selp.u64 %r9, %r1, %r2, %r5;", None),
        ("mov.u64 %r9, %r1;\n@%r5 mov.u64 %r9, %r2;", None),
        ("mov.u64 %r9, %r1;\nld.u64 %r9, [%r9];", None),
        ("cvta.global.u64 %r4, table;\nmov.u64 %r9, %r1;\nmov.u64 %r9, %r4;", None),
        # The loaded value may be the distance from the tile to anywhere.
        ("add.u64 %r9, %r1, %r2;", None),
        ("sub.u64 %r4, %r2, %r1;\nadd.u64 %r9, %r1, %r4;", None),
        ("mov.u64 %r9, %r1;\nalloca.u64 %r9, %r3, 16; cvta.local.u64 %r9, %r9;", None),
    ],
)
def test_spaces(steps, space):
    text, _ = name_spaces(
        f"{START}{steps}\nld.f32 %r6, [%r9+4];\n}}", {("k_param_0", 8): Pointer(is_bounds=True)}
    )
    assert re.search(r"ld\.(?:([\w.]+)\.)?f32", text)[1] == space


def test_an_address_that_escapes_stays_generic():
    text, _ = name_spaces(f"{START}st.u64 [%r1], %r1;\n}}", {})
    assert "cvta.shared.u64 %r1, tile;" in text and "st.shared.u64 [%r1_in], %r1;" in text
