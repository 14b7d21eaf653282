"""The file names of a `[library]` table."""

import re

from bindgen.model.declarations import Constant, Model
from bindgen.model.types import Ref
from bindgen.rules.origins import RuleError
from bindgen.rules.rule_set import Table


def header_names(table: Table) -> tuple[str, ...]:
    return (table["header"], *table.get("more_headers", ()))


def file_names(table: Table, model: Model, major: int | None) -> tuple[str, ...]:
    """With values in the place of {major} and {MACRO}."""

    def value_of(placeholder: re.Match[str]) -> str:
        name = placeholder["name"]
        constant = model.declarations.get(Ref("constant", name))
        if isinstance(constant, Constant):
            return str(constant.value)
        if name == "major" and major is not None:
            return str(major)
        raise RuleError(
            table["origin"], f"{{{name}}} is neither CUDA's {{major}} nor a macro of the headers."
        )

    patterns = table.get("files_by_major", {}).get(str(major), table.get("files", ()))
    return tuple(re.sub(r"\{(?P<name>\w+)\}", value_of, pattern) for pattern in patterns)
