"""Reads the profiles of subprograms from a thin spec, since Ada has no attribute that gives them.

It knows only the layout in which bindgen writes them.
"""

import re
from pathlib import Path
from typing import NamedTuple

from bindgen.support.errors import JobError

_COMMENT_LINE = re.compile(r"^\s*--.*\n", re.MULTILINE)
_SUBPROGRAM = re.compile(
    r"^   (?:function|procedure) (?P<name>\w+)(?P<profile>.*?)"
    r"(?:\n   with (?P<aspects>[^;]*);"  # It ends with its aspects,
    r"| is\n"  # or before its expression,
    r"|;\n(?![ ]{6}))",  # or with a semicolon that no further parameter follows.
    re.MULTILINE | re.DOTALL,
)
# The list in "access procedure (x : int)", if no other is inside it.
_PARAMS_OF_CALLBACK = re.compile(r"(?<=[a-z]) \([^()]*\)")
# As in "access constant int".
_ACCESS_TO_OBJECT = re.compile(r"access (?:constant )?(?!function\b|procedure\b)(?P<target>\S+)")


class Profile(NamedTuple):
    param_types: list[str]
    result_type: str | None
    variadic: bool


def profiles_in(spec: Path) -> dict[str, Profile]:
    try:
        text = spec.read_text(errors="replace")
    except OSError as error:
        raise JobError(f"cannot read {spec}: {error.strerror}. Generate the snapshot again.") from error
    profiles = {}
    for subprogram in _SUBPROGRAM.finditer(_COMMENT_LINE.sub("", text)):
        profiles[subprogram["name"]] = _profile(subprogram["profile"], aspects=subprogram["aspects"] or "")
    return profiles


def _profile(text: str, aspects: str) -> Profile:
    """From text like "(by : int; values : access double) return long"."""
    text = " ".join(text.split())
    while _PARAMS_OF_CALLBACK.search(text):
        text = _PARAMS_OF_CALLBACK.sub("", text)
    params = ""
    if text.startswith("("):
        params, _, text = text.removeprefix("(").partition(")")
    param_types = []
    for param in params.split(";"):
        if param:
            _name, _, param_type = param.partition(":")
            param_types.append(param_type.strip())
    result_type = text.strip().removeprefix("return ")
    return Profile(param_types, result_type=result_type or None, variadic="C_Variadic" in aspects)


def is_anonymous_access(ada_type: str) -> bool:
    return ada_type.startswith("access ")


def target_of(ada_type: str) -> str | None:
    """Of an anonymous access to an object."""
    access = _ACCESS_TO_OBJECT.fullmatch(ada_type)
    return access["target"] if access else None
