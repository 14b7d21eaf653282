"""What a macro becomes, with the macros inside it expanded too, and whether a function could hold that."""

import codecs
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.macro_text import tokens_in
from bindgen.parse.macros.definitions import CLOSING, OPENING, Macro
from bindgen.parse.macros.probes import Parsed, Prober, Refusal, probe_name

_ARGUMENT = re.compile(r"bindgen_argument_(\d+)_")
_PLACE = "bindgen_place"
_TIME = "bindgen_time"
# clang would put their values in, and then nothing would show where they were.
_MARKED_MACROS = {
    **dict.fromkeys(("__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__LINE__", "__INCLUDE_LEVEL__"), _PLACE),
    **dict.fromkeys(("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"), _PLACE),
    **dict.fromkeys(("__COUNTER__", "__DATE__", "__TIME__", "__TIMESTAMP__"), _TIME),
}
_PRELUDE = """
#define BINDGEN_QUOTE(...) #__VA_ARGS__
#define BINDGEN_TEXT(...) BINDGEN_QUOTE(__VA_ARGS__)
""" + "".join(f"#undef {name}\n#define {name} {mark}\n" for name, mark in _MARKED_MACROS.items())

_DEPENDS_ON_USE = "the macro's value depends on where or when it is used"
_BUILT_INS_OF_PLACE = [f"__builtin_{what}" for what in ("COLUMN", "FILE", "FILE_NAME", "FUNCTION", "LINE")]
_OBJECTIONS_TO_WORDS = {
    **dict.fromkeys(("return", "goto"), "the macro jumps within its caller"),
    **dict.fromkeys(("asm", "__asm", "__asm__"), "the macro holds assembler code"),
    "static": "each use of the macro has a static declaration of its own",
    "_Pragma": "the macro holds a pragma",
    **dict.fromkeys((_TIME, *_BUILT_INS_OF_PLACE), _DEPENDS_ON_USE),
}
_STARTS_OF_STATEMENTS = ("{", "do", "for", "if", "switch", "while")
_TAKERS_OF_TYPES = ("typeof", "__typeof", "__typeof__", "_Generic")


@dataclass(frozen=True)
class Expansion:
    macro: Macro
    tokens: list[str]

    @property
    def is_statement(self) -> bool:
        return self.tokens[0] in _STARTS_OF_STATEMENTS or ";" in _outside_brackets(self.tokens)

    def positions_of_arguments(self) -> dict[int, list[int]]:
        """Among the tokens, by the index of the parameter."""
        positions: dict[int, list[int]] = {}
        for position, token in enumerate(self.tokens):
            if argument := _ARGUMENT.fullmatch(token):
                positions.setdefault(int(argument[1]), []).append(position)
        return positions

    def argument_whose_type_is_taken(self) -> int | None:
        for token, heads in _with_heads(self.tokens):
            argument = _ARGUMENT.fullmatch(token)
            if argument and any(head in _TAKERS_OF_TYPES for head in heads):
                return int(argument[1])
        return None

    def designator_before(self, position: int) -> str | None:
        """The `x` of `{ .x = (argument) }`."""
        while position > 0 and self.tokens[position] != "=":
            position -= 1
        match self.tokens[max(position - 3, 0) : position]:
            case ["{" | ",", ".", name]:
                return name
        return None


def argument_name(index: int) -> str:
    return f"bindgen_argument_{index}_"


def argument_index(name: str) -> int | None:
    argument = _ARGUMENT.fullmatch(name)
    return int(argument[1]) if argument else None


def expand(macros: dict[str, Macro], sources: Sources) -> dict[str, Expansion | Refusal]:
    def read(parsed: Parsed) -> Expansion | Refusal:
        macro = macros[parsed.macro]
        if parsed.errors or parsed.declaration is None:
            return Refusal("the macro pastes its arguments to other tokens, or misuses another macro")
        expansion = Expansion(macro, tokens_in(_quoted_text(parsed.declaration)))
        objection = _objection(expansion)
        return Refusal(objection) if objection else expansion

    probes = {}
    for name, macro in macros.items():
        use = macro.use([argument_name(index) for index in range(len(macro.params))])
        probes[name] = f"static char {probe_name(name)}[] = BINDGEN_TEXT({use});"
    static_constants = {name for name, macro in macros.items() if macro.is_static_constant}
    return Prober(sources, read, _PRELUDE, clang.SKIP_BODIES).ask(probes, macros.keys() - static_constants)


def _quoted_text(variable: clang.Cursor) -> bytes:
    literal = clang.spelling(clang.initializer(variable))
    return codecs.decode(literal[1:-1], "unicode_escape").encode("latin-1")


def _objection(expansion: Expansion) -> str | None:
    """What no signature would cure."""
    if not expansion.tokens:
        return "the macro is empty"
    for token, heads in _with_heads(expansion.tokens):
        if token in _OBJECTIONS_TO_WORDS:
            return _OBJECTIONS_TO_WORDS[token]
        if _PLACE in token and not any(map(_may_name_function, heads)):
            return _DEPENDS_ON_USE  # In a call, the place of the shim serves as well as any.
        argument = _ARGUMENT.search(token)
        if argument and argument[0] != token:
            param = expansion.macro.params[int(argument[1])]
            if token.endswith('"'):
                return f"the macro makes a string of the text of {param}"
            return f"the macro pastes {param} to another token"
    for pair in itertools.pairwise(expansion.tokens):
        for token, neighbour in (pair, pair[::-1]):
            if (argument := _ARGUMENT.fullmatch(token)) and neighbour.startswith('"'):
                return f"the macro needs a string literal for {expansion.macro.params[int(argument[1])]}"
    if not expansion.is_statement and "," in _outside_brackets(expansion.tokens):
        return "the macro expands to a list"
    return None


def _may_name_function(head: str) -> bool:
    return head.isidentifier() and head not in (*_STARTS_OF_STATEMENTS, "sizeof")


def _with_heads(tokens: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each token, with what stands before each parenthesis around it: `f` for the x of `f(x)`."""
    heads: list[str] = []
    previous = ""
    for token in tokens:
        if token == "(":
            heads.append(previous)
        elif token == ")" and heads:
            heads.pop()
        yield token, heads
        previous = token


def _outside_brackets(tokens: list[str]) -> Iterator[str]:
    depth = 0
    for token in tokens:
        if token in OPENING:
            depth += 1
        elif token in CLOSING:
            depth -= 1
        elif depth == 0:
            yield token
