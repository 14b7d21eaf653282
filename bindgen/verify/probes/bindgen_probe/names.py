"""Finds things in the imported package by the names that the manifest has for them."""

import sys
from typing import Any


def module_and_rest(name: str) -> tuple[Any, list[str]]:
    """The rest has two steps for a member of an enum."""
    package, *rest = name.split(".")
    if len(rest) > 1 and f"{package}.{rest[0]}" in sys.modules:
        return sys.modules[f"{package}.{rest[0]}"], rest[1:]
    return sys.modules[package], rest


def look_up(name: str) -> Any:
    found, steps = module_and_rest(name)
    for step in steps:
        found = getattr(found, step)
    return found


def function_for_value(name: str) -> Any:
    """What evaluates a macro. Reading the attribute would call it. One without a result is a function."""
    module, [step] = module_and_rest(name)
    return module._library.values.get(step) or vars(module)[step]


def libraries_of(package: str) -> list[Any]:
    """Each thin module has one."""
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] == package]
    return [vars(module)["_library"] for module in modules if "_library" in vars(module)]


def files_of_each(library: Any) -> list[Any]:
    """The possible files of each shared library behind a module. An older snapshot has just one."""
    if hasattr(library, "_libraries"):
        return list(library._libraries._files_of_each)
    return [library._files]
