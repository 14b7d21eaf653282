"""Finds the macros that the constants' pass has left, and has those bound that a C shim can call."""

from dataclasses import replace

from bindgen.model.declarations import Unbound
from bindgen.model.types import Ref
from bindgen.parse import libclang as clang
from bindgen.parse.after_headers import for_probes
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.macro_text import MacroTexts, takes_arguments
from bindgen.parse.macros.request import MacroRequest
from bindgen.parse.type_reader import TypeReader
from bindgen.parse.values import AT_RUN_TIME, UNDEFINED_VALUE


class MacroBinder:
    """Adds to the type reader's declarations, after the constants."""

    def __init__(self, request: MacroRequest, sources: Sources, files: Files, types: TypeReader) -> None:
        self._request = request
        self._sources = sources
        self._files = files
        self._types = types

    def bind(
        self,
        unbound: dict[Ref, Unbound],
        macros: dict[str, list[clang.Cursor]],
        static_constants: dict[str, clang.Cursor],
    ) -> dict[Ref, Unbound]:
        """Takes the macros and the static constants among `unbound`, and returns what is still unbound."""
        with_shim = self._headers_with_shim()
        remaining = dict(unbound)
        names = []
        for ref, left in unbound.items():
            if ref.kind != "constant" or (ref.name not in macros and ref.name not in static_constants):
                continue
            if left.reason == UNDEFINED_VALUE:
                continue
            if left.header in with_shim:
                names.append(ref.name)
            elif self._would_need_shim(left, macros):
                remaining[ref] = replace(left, reason=f"{left.reason}, and these bindings have no C shim")
        if names:
            # A plain CUDA snapshot has no shim, and is spared the time of this import.
            from bindgen.parse.macros.passes import Passes

            sources = for_probes(self._sources, names, MacroTexts(self._files, macros))
            passes = Passes(self._request, sources, self._types, unbound=remaining)
            passes.run(names, self._files, macros, static_constants)
        return remaining

    def _headers_with_shim(self) -> set[str]:
        if not self._request.entries:
            return set()
        headers = self._files.headers().values()
        return {header.name for header in headers if header.entry in self._request.entries}

    def _would_need_shim(self, unbound: Unbound, macros: dict[str, list[clang.Cursor]]) -> bool:
        if unbound.reason == AT_RUN_TIME:
            return True
        name = unbound.name
        return name in macros and takes_arguments(name, self._files.text_of(macros[name][-1]))
