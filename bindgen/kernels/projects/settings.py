"""The switches --kernels-NAME=VALUE, by which a project's scenario reaches the drivers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bindgen.kernels.options import HEAP_BYTES, THREAD_BYTES
from bindgen.kernels.projects.roles import SETTINGS_PREFIX
from bindgen.support.errors import InputError

_SWITCH_BY_VARIABLE = {
    "CUDA_KERNELS_ARCH": "arch",
    "CUDA_KERNELS_CHECKS": "checks",
    "CUDA_KERNELS_SIMULATE": "simulate",
    "CUDA_KERNELS_DEBUG": "debug",
}
_ANSWERS = {"yes": True, "no": False}
_CHECKING = {"project": None, "on": True, "off": False}
# Each switch's field of Options, and its values.
_CHOICES: dict[str, tuple[str, Mapping[str, bool | None]]] = {
    "checks": ("checks", _CHECKING),
    "simulate": ("simulate", _ANSWERS),
    "debug": ("debug", _ANSWERS),
    "survive-failures": ("survives_failures", _ANSWERS),
}
_SIZES = {
    "stack-size": ("stack_size", THREAD_BYTES),
    "secondary-stack-size": ("secondary_stack_size", THREAD_BYTES),
    "heap-size": ("heap_size", HEAP_BYTES),
}
_PLACES = ("snapshot", "cuda-root")


@dataclass(frozen=True)
class Settings:
    snapshot: Path | None
    cuda_root: Path | None
    options: dict[str, Any]  # Fields of Options.


def without_settings(arguments: Iterable[str]) -> list[str]:
    return [each for each in arguments if not each.startswith(SETTINGS_PREFIX)]


def switches_for(variables: Mapping[str, str]) -> list[str]:
    """As cuda_kernels.gpr makes them of the scenario variables."""
    known = (name for name in _SWITCH_BY_VARIABLE if variables.get(name))
    return [f"{SETTINGS_PREFIX}{_SWITCH_BY_VARIABLE[name]}={variables[name]}" for name in known]


def read_settings(arguments: Iterable[str]) -> Settings:
    """Of two with one name the later counts, and an empty one says nothing."""
    written = {}
    for argument in arguments:
        if argument.startswith(SETTINGS_PREFIX):
            name, has_value, value = argument.removeprefix(SETTINGS_PREFIX).partition("=")
            if name not in ("arch", *_CHOICES, *_SIZES, *_PLACES) or not has_value:
                known = ", ".join(["arch", *_CHOICES, *_SIZES])
                raise InputError(
                    f"{argument} is no setting. Write {SETTINGS_PREFIX}NAME=VALUE with one of: {known}."
                )
            if value:
                written[name] = value
    places = {name: Path(written.pop(name)).resolve() for name in _PLACES if name in written}
    options = dict(_option(name, value) for name, value in written.items())
    return Settings(snapshot=places.get("snapshot"), cuda_root=places.get("cuda-root"), options=options)


def _option(name: str, value: str) -> tuple[str, object]:
    if name == "arch":
        return "architectures", tuple(value.replace(",", " ").split())
    if name in _CHOICES:
        field, choices = _CHOICES[name]
        if value not in choices:
            raise InputError(f"the kernels' setting {name} is '{value}'. Give one of: {', '.join(choices)}.")
        return field, choices[value]
    field, allowed = _SIZES[name]
    if not value.isdecimal() or int(value) not in allowed:
        raise InputError(
            f"the kernels' setting {name} is '{value}'. "
            f"Give a number of bytes from {allowed[0]} to {allowed[-1]}."
        )
    return field, int(value)
