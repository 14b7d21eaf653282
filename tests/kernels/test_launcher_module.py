"""The text of the Python module for kernels, written here without any build."""

import ast
import builtins

from bindgen.kernels.launchers import pasting


def test_no_kernel_can_hide_a_built_in_name_that_the_runtime_uses():
    nodes = ast.walk(ast.parse(pasting.pasted_runtime()))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert used & set(dir(builtins)) <= pasting.RESERVED_BUILT_INS
