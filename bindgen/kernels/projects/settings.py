"""The switches --kernels-NAME=VALUE, by which a project's scenario reaches the drivers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bindgen.kernels.options import HEAP_BYTES, THREAD_BYTES, Options
from bindgen.kernels.projects.roles import SETTINGS_PREFIX
from bindgen.support.errors import InputError

_SWITCH_BY_VARIABLE = {
    "CUDA_KERNELS_ARCH": "arch",
    "CUDA_KERNELS_CHECKS": "checks",
    "CUDA_KERNELS_SIMULATE": "simulate",
    "CUDA_KERNELS_DEBUG": "debug",
}
_ANSWERS = {"yes": True, "no": False}


@dataclass(frozen=True)
class _Choice:
    field: str  # Of Options.
    values: Mapping[str, bool | None]


@dataclass(frozen=True)
class _Size:
    field: str  # Of Options.
    allowed: range


_CHOICES = {
    "checks": _Choice("checks", {"project": None, "on": True, "off": False}),
    "simulate": _Choice("simulate", _ANSWERS),
    "debug": _Choice("debug", _ANSWERS),
    "survive-failures": _Choice("survives_failures", _ANSWERS),
}
_SIZES = {
    "stack-size": _Size("stack_size", THREAD_BYTES),
    "secondary-stack-size": _Size("secondary_stack_size", THREAD_BYTES),
    "heap-size": _Size("heap_size", HEAP_BYTES),
}
_FOR_USERS = ("arch", *_CHOICES, *_SIZES)
_PLACES = ("snapshot", "cuda-root")  # cuda_kernels.gpr sets these.


@dataclass(frozen=True)
class Settings:
    snapshot: Path | None
    cuda_root: Path | None
    options: dict[str, Any]  # Fields of Options.

    def options_with(self, of_command_line: dict[str, Any]) -> Options:
        """The command line's beat these."""
        return Options(**(self.options | of_command_line))


def without_settings(arguments: Iterable[str]) -> list[str]:
    return [each for each in arguments if not each.startswith(SETTINGS_PREFIX)]


def switches_for(variables: Mapping[str, str]) -> list[str]:
    """As cuda_kernels.gpr makes them of the scenario variables."""
    switches = []
    for variable, name in _SWITCH_BY_VARIABLE.items():
        if value := variables.get(variable):
            switches.append(f"{SETTINGS_PREFIX}{name}={value}")
    return switches


def read_settings(arguments: Iterable[str]) -> Settings:
    places = {}
    options: dict[str, Any] = {}
    for name, value in _values_by_name(arguments).items():
        if name in _PLACES:
            places[name] = Path(value).resolve()
        elif name in _CHOICES:
            options[_CHOICES[name].field] = _chosen(name, value)
        elif name in _SIZES:
            options[_SIZES[name].field] = _size(name, value)
        elif name == "arch":
            options["architectures"] = tuple(value.replace(",", " ").split())
    return Settings(snapshot=places.get("snapshot"), cuda_root=places.get("cuda-root"), options=options)


def _values_by_name(arguments: Iterable[str]) -> dict[str, str]:
    """Of two with one name the later counts, and an empty one says nothing."""
    values = {}
    for argument in arguments:
        if not argument.startswith(SETTINGS_PREFIX):
            continue
        name, has_value, value = argument.removeprefix(SETTINGS_PREFIX).partition("=")
        if name not in (*_FOR_USERS, *_PLACES) or not has_value:
            known = ", ".join(_FOR_USERS)
            raise InputError(
                f"{argument} is no setting. Write {SETTINGS_PREFIX}NAME=VALUE with one of: {known}."
            )
        if value:
            values[name] = value
    return values


def _chosen(name: str, value: str) -> bool | None:
    choices = _CHOICES[name].values
    if value not in choices:
        raise InputError(f"the kernels' setting {name} is '{value}'. Give one of: {', '.join(choices)}.")
    return choices[value]


def _size(name: str, value: str) -> int:
    allowed = _SIZES[name].allowed
    if not value.isdecimal() or int(value) not in allowed:
        raise InputError(
            f"the kernels' setting {name} is '{value}'. "
            f"Give a number of bytes from {allowed[0]} to {allowed[-1]}."
        )
    return int(value)
