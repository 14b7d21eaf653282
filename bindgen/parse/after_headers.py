"""What comes between the headers and the probes that ask clang about their macros."""

from dataclasses import dataclass
from typing import NamedTuple

from bindgen.parse.inputs import Sources
from bindgen.parse.limits import allow_more_time
from bindgen.parse.macro_text import MacroTexts

# An error in a probe has a meaning, so the headers' pragmas must neither add any nor take any away.
_OWN_DIAGNOSTICS = """
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wimplicit-int"
#pragma clang diagnostic error "-Wshift-count-overflow"
"""
_LONGEST_HARMLESS_CHAIN = 16
_TOKENS_PER_SECOND = 50_000  # Of expansions, which can be far longer than the headers.
_MOST_SECONDS = 60


@dataclass(frozen=True)
class _SourcesForProbes(Sources):
    ending: str = ""

    def main_text(self) -> str:
        return super().main_text() + self.ending


class _Chain(NamedTuple):
    """Of macros that each only name the next, with or without parentheses."""

    last: str
    length: int = 0
    parentheses: int = 0


def for_probes(sources: Sources, names: list[str], texts: MacroTexts) -> Sources:
    """`names` are those of the macros that the probes will use."""
    allow_more_time(min(sum(map(texts.token_count, names)) // _TOKENS_PER_SECOND, _MOST_SECONDS))
    return _SourcesForProbes(**vars(sources), ending=_OWN_DIAGNOSTICS + _shortcuts(names, texts))


def _shortcuts(names: list[str], texts: MacroTexts) -> str:
    """Defines each macro of a long chain as the last. Or clang would take quadratic time.

    A macro keeps its definition if the headers have undefined one on its way.
    """
    chains: dict[str, _Chain] = {}
    lines = []
    for name in names:
        links = []
        current = name
        while current not in chains and (following := texts.only_macro_in(current)):
            links.append((current, following))
            current = following
        for link, following in reversed(links):
            rest = chains.get(following, _Chain(last=following))
            parentheses = min(rest.parentheses + texts.tokens(link).count("("), _LONGEST_HARMLESS_CHAIN)
            chains[link] = _Chain(rest.last, rest.length + 1, parentheses)
            is_whole = f"defined bindgen_whole_{following}" if rest.length else "1"
            lines += [f"#if defined {link} && {is_whole}", f"#define bindgen_whole_{link}"]
            if rest.length >= _LONGEST_HARMLESS_CHAIN:
                body = "(" * parentheses + rest.last + ")" * parentheses
                lines += [f"#undef {link}", f"#define {link} {body}"]
            lines.append("#endif")
    if all(chain.length <= _LONGEST_HARMLESS_CHAIN for chain in chains.values()):
        return ""
    return "\n".join(lines) + "\n"
