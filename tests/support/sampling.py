"""CI runs a sample of the slow cases. With BINDGEN_EVERY_BUILD set, all of them run."""

import pytest
from helpers import BINDGEN_BY_GNAT, IS_EVERY_BUILD, gnats_in_turn


def sampled(cases, in_ci):
    """`cases` has each by its name, and `in_ci` names those that CI runs."""
    return cases if IS_EVERY_BUILD else {name: cases[name] for name in in_ci}


def commands_in_turn(turn):
    """Gives a test `command`: bindgen with the GNAT whose turn it is."""
    gnats = gnats_in_turn(turn)
    return pytest.mark.parametrize("command", [BINDGEN_BY_GNAT[gnat] for gnat in gnats], ids=gnats)
