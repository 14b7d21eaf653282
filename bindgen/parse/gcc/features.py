"""Makes __has_attribute and __has_builtin answer as GCC's do.

Each becomes a macro that pastes its argument into the name of another macro. Where that one is defined, it
expands to two arguments, of which the second is the answer. Where it is not, the second argument is 0.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from bindgen.parse.gcc.installed import Gcc

PREFIX = "__bindgen_"
_TESTS = {
    f"{PREFIX}second(first,second,...)": "second",
    f"{PREFIX}answer(...)": f"{PREFIX}second(__VA_ARGS__, 0, ~)",
    "__has_attribute(name)": f"{PREFIX}answer({PREFIX}attribute_ ## name)",
    "__has_cpp_attribute(name)": f"{PREFIX}answer({PREFIX}attribute_ ## name)",
    "__has_builtin(name)": f"{PREFIX}answer({PREFIX}builtin_ ## name)",
    # No name can be pasted from gnu::packed, so all of that form count as known.
    f"{PREFIX}attribute_gnu": "~, 1, ~",
    f"{PREFIX}attribute___gnu__": "~, 1, ~",
}
# For the attributes of standard C, the answer is a date.
_DATES_IN_GCC_12 = {"deprecated": 201904, "fallthrough": 201904, "maybe_unused": 201904, "nodiscard": 202003}
_ANSWER = re.compile(r'^"(?P<test>\w+) (?P<name>\w+)" (?P<value>[1-9]\d*)$', re.MULTILINE)

_Question = tuple[str, str]  # "attribute" or "builtin", and a name.


def feature_tests(machine: str, standard: str, gcc: Gcc | None) -> dict[str, str]:
    """Definitions of macros."""
    answers = _answers_of(gcc, standard) if gcc else _answers_of_gcc_12(machine)
    macros = dict(_TESTS)
    for (test, name), value in answers.items():
        macros[f"{PREFIX}{test}_{name}"] = f"~, {value}"
        if test == "attribute":
            macros[f"{PREFIX}{test}___{name}__"] = f"~, {value}"
    return macros


def _answers_of_gcc_12(machine: str) -> dict[_Question, int]:
    questions = _questions("all") + _questions(machine)
    return {(test, name): _DATES_IN_GCC_12.get(name, 1) for test, name in questions}


def _answers_of(gcc: Gcc, standard: str) -> dict[_Question, int]:
    lines = []
    for section in _sections():
        lines += [f'"{test} {name}" __has_{test}({name})\n' for test, name in _questions(section)]
    printed = gcc.run([f"-std={standard}", "-nostdinc", "-E", "-P"], "".join(lines)).stdout
    return {(found["test"], found["name"]): int(found["value"]) for found in _ANSWER.finditer(printed)}


def _questions(section: str) -> list[_Question]:
    def names(key: str) -> list[str]:
        return _sections()[section].get(key, "").split()

    builtins = names("library_builtins") + names("plain_builtins")
    builtins += [f"__builtin_{name}" for name in names("library_builtins") + names("prefixed_builtins")]
    return [("attribute", name) for name in names("attributes")] + [("builtin", name) for name in builtins]


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("features.toml").read_text())
