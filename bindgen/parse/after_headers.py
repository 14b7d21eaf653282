"""What comes between the headers and the probes that ask clang about their macros."""

from collections.abc import Iterable
from dataclasses import dataclass

from bindgen.parse.inputs import Sources
from bindgen.parse.macro_text import MacroTexts

# An error in a probe has a meaning, so the headers' pragmas must neither add any nor take any away.
_OWN_DIAGNOSTICS = """
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wimplicit-int"
#pragma clang diagnostic error "-Wshift-count-overflow"
"""
_LONGEST_HARMLESS_CHAIN = 16


@dataclass(frozen=True)
class _SourcesForProbes(Sources):
    ending: str = ""

    def main_text(self) -> str:
        return super().main_text() + self.ending


def for_probes(sources: Sources, names: Iterable[str], texts: MacroTexts) -> Sources:
    """`names` are those of the macros that the probes will use."""
    return _SourcesForProbes(**vars(sources), ending=_OWN_DIAGNOSTICS + _shortcuts(names, texts))


def _shortcuts(names: Iterable[str], texts: MacroTexts) -> str:
    """Where each macro only names the next, defines each as the last. Or clang would take quadratic time.

    A macro keeps its definition if the headers have undefined one on its way.
    """
    lasts: dict[str, str] = {}
    lengths: dict[str, int] = {}
    lines = []
    for name in names:
        links = []
        current = name
        while current not in lasts and (following := texts.only_macro_in(current)):
            links.append((current, following))
            current = following
        for link, following in reversed(links):
            is_whole = f"defined bindgen_whole_{following}" if following in lasts else "1"
            lasts[link] = lasts.get(following, following)
            lengths[link] = lengths.get(following, 0) + 1
            lines += [f"#if defined {link} && {is_whole}", f"#define bindgen_whole_{link}"]
            lines += [f"#undef {link}", f"#define {link} {lasts[link]}", "#endif"]
    if max(lengths.values(), default=0) <= _LONGEST_HARMLESS_CHAIN:
        return ""
    return "\n".join(lines) + "\n"
