"""What every part of the plan reads: the selected model, the decisions and the libraries."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from bindgen.model.declarations import Declaration, Enumerator, Function, Model
from bindgen.model.types import Ref
from bindgen.plan.passing import CallingConvention
from bindgen.rules.decide import Decisions
from bindgen.rules.rule_set import RuleSet


class LinkFolder(NamedTuple):
    """Where the linker looks for a library: `rest`, appended to a root."""

    variable: str  # Of the environment, with the root. If empty, the root is the snapshot's folder `ada`.
    default_root: str  # For when the variable is not set.
    rest: str  # With no variable, it may be an absolute path.


@dataclass(frozen=True, kw_only=True)
class Library:
    """One shared library, with the headers that declare it."""

    module: str  # In the Python package; empty if the package itself is the thin layer.
    package: str  # The idiomatic Ada package.
    files: tuple[str, ...]  # Its possible names.
    further_files: tuple[tuple[str, ...], ...] = ()  # Of each other library that shares the headers.
    links: tuple[str, ...]  # The linker's switches, unless programs have to ask for them.
    link_dirs: tuple[LinkFolder, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)  # Its table in the rules.
    headers: tuple[str, ...] = ()  # In a toolkit, its entry headers.


@dataclass(frozen=True, kw_only=True)
class ToolkitHeaders:
    """A snapshot has no path to NVIDIA's headers. Its shim looks for them on the machine that compiles it."""

    major: int  # Of CUDA.
    search: tuple[str, ...]  # Python's patterns for their folders.
    folders: tuple[LinkFolder, ...]  # Those that a project file can express.
    needed: dict[str, tuple[str, ...]]  # By a library's module, one header from each wheel that it reads.


@dataclass(frozen=True, kw_only=True)
class ShimInputs:
    """How to compile the shim. Folders are relative to the snapshot, or absolute."""

    includes: tuple[str, ...]
    include_dirs: tuple[str, ...]
    undefines: tuple[str, ...]
    defines: tuple[tuple[str, str], ...]  # Each macro with its text.
    switches: tuple[str, ...]
    toolkit: ToolkitHeaders | None = None


@dataclass(frozen=True, kw_only=True)
class Context:
    model: Model
    decisions: Decisions
    rules: RuleSet
    name: str  # Of the snapshot, in its project files and link symbols.
    ada_root: str
    python_package: str
    libraries: tuple[Library, ...]
    shim: ShimInputs | None
    is_subpackage: bool = False

    @property
    def python_to_root(self) -> str:
        """From the Python package to the snapshot's folder."""
        return "./" if self.is_subpackage else "../../"

    @cached_property
    def convention(self) -> CallingConvention:
        return CallingConvention(self.model)

    @cached_property
    def enumerators(self) -> dict[Ref, list[Enumerator]]:
        return self.model.enumerators()

    @cached_property
    def functions(self) -> list[Function]:
        return [found for found in self.model.declarations.values() if isinstance(found, Function)]

    @cached_property
    def _library_of_each_entry(self) -> list[Library]:
        return [library for library in self.libraries for _header in library.headers]

    def library_of(self, declaration: Declaration) -> Library:
        """In a toolkit, each library has entry headers of its own. Other headers all share one library."""
        if len(self.libraries) == 1:
            return self.libraries[0]
        entry = self.model.headers[declaration.header].entry or 0
        return self._library_of_each_entry[entry]

    def has_shim_for(self, function: Function) -> bool:
        return self.shim is not None and self.rules.has_shim(self.library_of(function).settings)

    def thin_name(self, ref: Ref) -> str:
        """C's name without `struct`, `union` or `enum`, unless a rule gives another."""
        name: str = self.decisions.get(ref, "thin_name") or bare_name(ref)
        return name


def bare_name(ref: Ref) -> str:
    """As an identifier: `struct outer.#1` is `outer_anon1`."""
    _keyword, _, name = ref.name.rpartition(" ")
    return name.replace("#", "anon").replace(".", "_")
