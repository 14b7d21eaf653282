"""The snapshot that is verified, and all that the probes need to know of it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.rules.rule_set import RuleSet
from bindgen.snapshot.manifest import Manifest
from bindgen.verify.findings import Entry
from bindgen.verify.toolchain import Line, Toolchain

TYPE_KINDS = ("record", "enum", "typedef")
# The probes need these. Headers define them for old compilers, or to change the types of their own text.
_KEYWORDS = (
    "_Bool _Complex __attribute__ __typeof__ char const double float int long short signed sizeof static"
    " typedef unsigned void volatile"
)
_IDENTIFIER = re.compile(r"[^\W\d][\w$]*")


@dataclass(frozen=True, kw_only=True)
class Subject:
    out: Path
    manifest: Manifest
    sources: Sources
    rules: RuleSet
    tools: Toolchain
    scratch: Path

    @cached_property
    def entries(self) -> list[Entry]:
        """The bound declarations. The probes know each by its index here."""
        return [entry for entry in self.manifest["declarations"] if entry["ada"] or entry["python"]]

    @property
    def has_ada(self) -> bool:
        return bool(self.manifest["request"].get("language") != "python")

    @property
    def has_python(self) -> bool:
        return bool(self.manifest["request"].get("language") != "ada")

    def folder(self, name: str) -> Path:
        """For the files of one probe."""
        folder = self.scratch / name
        folder.mkdir(exist_ok=True)
        return folder

    def shim_symbol(self, function: Entry) -> str:
        return f"{self.manifest['name']}_shim_{function['name']}"

    def is_flags(self, enum: Entry) -> bool:
        """The manifest names the rule that has decided it, by its file and line, but not the decision."""
        origin = enum.get("rules", {}).get("flags")
        denying = [
            Path(str(rule.origin)).name for rule in self.rules.rules if rule.actions.get("flags") is False
        ]
        return origin is not None and Path(origin).name not in denying

    def gcc(self) -> list[str]:
        """The command with which gcc reads the headers as a user's C does."""
        return [self.tools.gcc(), *self.sources.gcc_arguments(), "-w", "-ftrack-macro-expansion=0"]

    def includes(self) -> list[Line]:
        return [Line(text) for text in self.sources.main_text().splitlines()]

    def is_written_as_macro(self, entry: Entry) -> bool:
        """Whether C code about it needs the headers' macros. Other code comes after `unhiding`."""
        if entry["kind"] in ("record", "enum"):
            return False
        return entry["kind"] == "constant" or "macro" in entry or entry["name"] not in self._hidden_names

    def unhiding(self) -> list[Line]:
        """A later macro may have the name of a type, a field, another declaration, or a keyword."""
        names = {*self._hidden_names, *_KEYWORDS.split()}
        for entry in self.entries:
            if entry["kind"] in TYPE_KINDS:
                names.update(_IDENTIFIER.findall(entry["name"]))
                names.update(field["name"] for field in entry.get("fields", ()))
        names.discard("defined")  # The preprocessor's own word, which it refuses to undefine.
        return [Line(f"#undef {name}") for name in sorted(names)]

    @cached_property
    def _hidden_names(self) -> set[str]:
        """Those that both a macro and another declaration have."""
        macros = set()
        others = set()
        for entry in self.manifest["declarations"]:
            if entry["kind"] == "constant" or "macro" in entry:
                macros.add(entry["name"])
            elif "alias_of" not in entry:
                others.add(entry["name"])
        return macros & others
