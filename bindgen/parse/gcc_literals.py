"""Numbers that gcc reads differently from clang, and spellings that mean to clang what they do to gcc."""

import re

from bindgen.parse.inputs import Sources

_QUOTED = r"\"(?:\\.|[^\"\\])*\"|'(?:\\.|[^'\\])*'"
_NUMBER = r"(?P<number>\.?\d(?:[eEpP][+-]|[\w.])*)"
_TOKEN = re.compile(rf"{_QUOTED}|{_NUMBER}|[\w$]+")

_DECIMAL_REAL = r"[\d.]+(?:[eE][+-]?\d+)?"
_HEXADECIMAL_REAL = r"0[xX][\da-fA-F.]+[pP][+-]?\d+"
_SIZED_REAL = re.compile(
    rf"(?P<digits>{_HEXADECIMAL_REAL}|{_DECIMAL_REAL})(?P<before>[ij]?)[fF](?P<size>\d+x?)(?P<after>[ij]?)"
)
# gcc computes with a _Float16 as with a float, until it is cast or stored.
_SUFFIXES_BY_SIZE = {"16": "f", "32": "f", "64": "", "32x": "", "64x": "L", "128": "L"}

_SIZED_BUILT_IN = re.compile(r"(?P<stem>__builtin_(?:huge_val|inf|nans?))f(?P<size>32x?|64x?)")

_LONG_SIGNED_DECIMAL = re.compile(r"(?P<digits>[1-9]\d{18,19})[lL]*")
_STANDARDS_WITHOUT_LONG_LONG = ("c89", "c90", "gnu89", "gnu90", "iso9899:1990", "iso9899:199409")


def respelled(expression: str, sources: Sources) -> str:
    def respell(token: re.Match[str]) -> str:
        if token["number"]:
            return _number(token["number"], sources)
        if built_in := _SIZED_BUILT_IN.fullmatch(token[0]):
            return built_in["stem"] + _SUFFIXES_BY_SIZE[built_in["size"]].lower()
        return token[0]

    return _TOKEN.sub(respell, expression)


def _number(number: str, sources: Sources) -> str:
    real = _SIZED_REAL.fullmatch(number)
    if real and real["size"] in _SUFFIXES_BY_SIZE:
        is_wider_than_long_double = real["size"] == "128" and sources.machine == "x86_64"
        suffix = "Q" if is_wider_than_long_double else _SUFFIXES_BY_SIZE[real["size"]]
        return f"{real['digits']}{suffix}{real['before']}{real['after']}"

    # clang makes 9223372036854775808 unsigned, so that a minus before it has no effect. gcc widens it.
    decimal = _LONG_SIGNED_DECIMAL.fullmatch(number)
    is_too_large_for_long = decimal and 2**63 <= int(decimal["digits"]) < 2**64
    if decimal and is_too_large_for_long and sources.standard not in _STANDARDS_WITHOUT_LONG_LONG:
        return f"((__int128){decimal['digits']}U)"
    return number
