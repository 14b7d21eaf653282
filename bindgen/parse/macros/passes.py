"""Makes functions of the macros that are no constants: those with parameters, and those that run code.

clang does the work, in a few parses for all of them together:

1. It expands each, which shows what no function could hold, such as a `return` (expansions.py).
2. It shows what is done with each argument, which may decide its type (inference.py).
3. It checks the macro with those types, and gives the result's (checking.py).
"""

import os
from dataclasses import replace
from typing import TypeVar

from bindgen.model.declarations import Function, Unbound
from bindgen.model.types import Ref, Signature
from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.limits import allow_more_time
from bindgen.parse.macros.checking import Checked, Checker
from bindgen.parse.macros.definitions import Definitions, Macro
from bindgen.parse.macros.expansions import Expansion, expand
from bindgen.parse.macros.inference import Profile, infer, read_signatures
from bindgen.parse.macros.probe_types import ProbeTypes
from bindgen.parse.macros.probes import Refusal
from bindgen.parse.macros.request import MacroRequest
from bindgen.parse.type_reader import TypeReader
from bindgen.support.errors import InputError
from bindgen.support.hashes import sha256

Answer = TypeVar("Answer")
_HASH_DIGITS = 12
_MACROS_PER_SECOND = 200  # A tenth of what a slow machine does.
# The starts of reasons that say more of a macro without parameters than that it is no constant.
_TELLING_REASONS = (
    "the macro does not compile in a function: call to undeclared",
    "the macro needs",
    "the macro's result",
)


class Passes:
    def __init__(
        self, request: MacroRequest, sources: Sources, types: TypeReader, unbound: dict[Ref, Unbound]
    ) -> None:
        """Each macro leaves `unbound` for the type reader's declarations, or gets a better reason there."""
        self._request = request
        self._sources = sources
        self._types = types
        self._unbound = unbound
        self._macros: dict[str, Macro] = {}

    def run(
        self,
        names: list[str],
        files: Files,
        macros: dict[str, list[clang.Cursor]],
        static_constants: dict[str, clang.Cursor],
    ) -> None:
        definitions = Definitions(files, macros)
        for name in names:
            if name in macros:
                self._macros[name] = definitions.as_it_is_used(name)
            else:
                cursor = static_constants[name]
                self._macros[name] = Macro.for_static_constant(name, cursor, files.text_of(cursor))
        candidates = self._accepted({name: self._screened(name, definitions) for name in names})
        allow_more_time(seconds=len(candidates) // _MACROS_PER_SECOND)
        if expansions := self._accepted(expand(candidates, self._sources)):
            self._declare_all(expansions, ProbeTypes(self._types))
            self._types.read_pending_records()

    def _screened(self, name: str, definitions: Definitions) -> Macro | Refusal:
        macro = self._macros[name]
        declared = self._types.declarations
        if Ref("function", name) in declared:
            return Refusal("the function of its name is bound in its place")
        is_hiding = Ref("constant", name) in declared or Ref("typedef", name) in declared
        if is_hiding and not macro.takes_arguments:
            return Refusal("something else of its name is bound")
        objection = None if macro.is_static_constant else definitions.objection(name)
        return Refusal(objection) if objection else macro

    def _declare_all(self, expansions: dict[str, Expansion], types: ProbeTypes) -> None:
        signatures = self._request.signatures
        texts = {name: signatures[name].text for name in expansions if name in signatures}
        others = {name: expansion for name, expansion in expansions.items() if name not in signatures}
        profiles = self._accepted(read_signatures(texts, expansions, self._sources, types))
        profiles |= self._accepted(infer(others, self._sources, types))
        checked = self._accepted(Checker(expansions, profiles, types).check(self._sources))
        for name, expansion in expansions.items():
            if name in checked:
                self._declare(expansion, profiles[name], checked[name])

    def _declare(self, expansion: Expansion, profile: Profile, checked: Checked) -> None:
        macro = expansion.macro
        unbound = self._unbound.pop(Ref("constant", macro.name))
        common = self._types.common(macro.cursor)
        common["header"] = unbound.header
        text = " ".join(macro.body if macro.is_static_constant else expansion.tokens)
        function = Function(
            name=macro.name,
            signature=Signature(checked.result, profile.params),
            param_names=profile.names,
            symbol=None,
            macro="call" if macro.takes_arguments else "value",
            is_static_constant=macro.is_static_constant,
            only_cast=profile.only_cast,
            needs=checked.needs,
            definition_hash=sha256(os.fsencode(text))[:_HASH_DIGITS],
            **common,
        )
        self._types.declarations[function.ref] = function

    def _accepted(self, answers: dict[str, Answer | Refusal]) -> dict[str, Answer]:
        """The others stay unbound."""
        accepted = {}
        for name, answer in answers.items():
            if isinstance(answer, Refusal):
                self._refuse(self._macros[name], answer.reason)
            else:
                accepted[name] = answer
        return accepted

    def _refuse(self, macro: Macro, reason: str) -> None:
        if given := self._request.signatures.get(macro.name):
            raise InputError(
                f'{given.origin}: the signature "{given.text}" cannot bind {macro.name}: {reason}. '
                "Correct the signature, or take the macro out of the rule."
            )
        if macro.takes_arguments or reason.startswith(_TELLING_REASONS):
            ref = Ref("constant", macro.name)
            self._unbound[ref] = replace(self._unbound[ref], reason=reason)
