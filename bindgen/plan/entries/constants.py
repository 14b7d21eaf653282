"""How the manifest gives a constant's value."""

import math
from fractions import Fraction
from typing import Any

from bindgen.model.declarations import Constant, Model
from bindgen.model.types import Pointer


def constant_facts(model: Model, constant: Constant) -> dict[str, Any]:
    value = constant.value
    if isinstance(value, bytes):
        return {"form": "string", "value": value.decode("latin-1")}  # One character for each byte.
    if isinstance(value, Fraction):
        return {"form": "long double", "value": str(value)}
    if isinstance(value, float):
        # JSON has no infinity and no NaN.
        return {"form": "real", "value": value if math.isfinite(value) else str(value)}
    if constant.type and isinstance(model.resolve(constant.type), Pointer):
        return {"form": "pointer", "value": value}
    if constant.character:
        return {"form": "character", "value": value}
    if constant.type:
        return {"form": "enum", "value": value}
    return {"form": "integer", "value": value}
