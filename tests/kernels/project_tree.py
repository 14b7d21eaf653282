"""What the main Show of tests/programs/project_tree prints. Each number comes from another part of the tree."""

from dataclasses import dataclass

from helpers import run


@dataclass
class Shown:
    """The defaults are those of the tree as it is committed."""

    third: str = "3.33333E-01"  # In the precision that the scenario chooses.
    own: str = "8"  # One more than a switch of the kernels' body says.
    factor: str = "2"  # From the project that extends another.
    average: str = "2147483647"  # It overflows without the global configuration pragma.
    answer: str = "42"  # From C.


def shown_by(*command):
    third, own, factor, average, answer = run(*command).stdout.split()
    return Shown(third, own, factor, average, answer)
