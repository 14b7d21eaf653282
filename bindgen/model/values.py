"""The values of constants."""

from fractions import Fraction
from typing import TypeAlias

# A Fraction is a long double that no double holds.
Value: TypeAlias = int | float | Fraction | bytes
