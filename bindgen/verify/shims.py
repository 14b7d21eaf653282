"""Builds the C shim of each language as its users do, and once more so that it calls the stand-in."""

import ast
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from bindgen.support.errors import JobError
from bindgen.verify.c_types import CDeclarations
from bindgen.verify.comparison import shallow_difference
from bindgen.verify.declarations import parameter_name
from bindgen.verify.described import Function, Type, Void, is_address, is_simple
from bindgen.verify.dwarf import declarations_in
from bindgen.verify.dwarf_types import CTypes
from bindgen.verify.findings import NOTHING, Entry, Findings, Layer
from bindgen.verify.subject import Subject
from bindgen.verify.toolchain import ONLY_EXPORTS, Command, compile_probes

_PYTHON_SWITCHES = ("-fPIC", "-O2", "-w")  # As in emit/support/_shim_builder.py.
_PROJECT_LANGUAGES = re.compile(r'for\s+Languages\s+use\s*\([^)]*"C"', re.IGNORECASE)
_PROJECT_SWITCHES = re.compile(r'for\s+Default_Switches\s*\("C"\)\s*use\s*\(((?:"[^"]*"|[^")])*)\)')
_PROJECT_TOKEN = re.compile(r'"((?:[^"]|"")*)"|(project\'Project_Dir)|(,)')
_LOADER_OPTION = re.compile(
    r"""\bshim_(dirs|switches)=(\[(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\s,])*\])"""
)
_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include\b.*\n", re.MULTILINE)
_DEFINITION = re.compile(r"^[ \t]*#[ \t]*(?:define|undef)\b.*\n", re.MULTILINE)
_MACRO_SWITCHES = ("-D", "-U", "-std=")
_NAME = re.compile(
    r'"[^"\n]*"|#[ \t]*ifdef.*'  # These stay as they are,
    r"|(?<![\w$.])(?<!struct )(?<!union )(?<!enum )"  # and so do members and tags.
    r"(?P<name>[\w$]+)(?=(?P<call>\s*\)?\s*\()?)"  # A call is `f(` or `(f)(`.
)


@dataclass
class Shim:
    layer: Layer
    source: Path
    command: list[str]  # It compiles the source.
    prototypes: dict[str, Function]  # By the symbol.


def build_ada_shim(subject: Subject) -> Shim | None:
    source = subject.out / f"ada/thin/{subject.manifest['name']}_shim.c"
    if not _is_needed(subject, Layer.THIN_ADA):
        return None
    project = subject.out / f"ada/{subject.manifest['name']}_bindings.gpr"
    text = re.sub(r"^\s*--.*", "", project.read_text(errors="replace"), flags=re.MULTILINE)
    listed = _PROJECT_SWITCHES.search(text)
    if not listed or not _PROJECT_LANGUAGES.search(text):
        raise JobError(f"{project} does not compile the shim {source.name}. Generate the snapshot again.")
    switches = [""]
    for literal, project_folder, comma in _PROJECT_TOKEN.findall(listed[1]):
        if comma:
            switches.append("")
        else:
            switches[-1] += f"{project.parent}/" if project_folder else literal.replace('""', '"')
    return _build(subject, Layer.THIN_ADA, source, switches)


def build_python_shim(subject: Subject, package: Path) -> Shim | None:
    if not _is_needed(subject, Layer.PYTHON):
        return None
    # Each thin module has told the same to its loader.
    text = "".join(module.read_text(errors="replace") for module in sorted(package.glob("*.py")))
    options = {name: ast.literal_eval(listed) for name, listed in _LOADER_OPTION.findall(text)}
    includes = [f"-I{os.path.join(package, folder)}" for folder in options.get("dirs", ())]
    switches = [*_PYTHON_SWITCHES, *options.get("switches", ()), *includes]
    return _build(subject, Layer.PYTHON, package / "_shim.c", switches)


def _is_needed(subject: Subject, layer: Layer) -> bool:
    return any(layer.value in entry.get("shim", ()) for entry in subject.entries)


def _build(subject: Subject, layer: Layer, source: Path, switches: list[str]) -> Shim:
    command = [subject.tools.gcc(), *switches]
    if subject.manifest.get("cuda_version"):
        # Such a snapshot holds no path of the toolkit, so its users give that.
        command += [f"-I{folder}" for folder in subject.sources.own_dirs]
    folder = subject.folder(f"shim_{layer.value}")
    # Optimizing takes long, and finds no error.
    compiling: Command = [*command, "-O0", "-gdwarf-5", "-c", source, "-o", "shim.o"]
    compile_probes(folder, {}, [compiling], failure_means=f"the shim {source} does not compile")

    types = CTypes(subject.tools.target)
    prototypes = {}
    for nodes in declarations_in([folder / "shim.o"]):
        for node in nodes:
            if node.tag == "subprogram" and not node.has("declaration"):
                function = types.of(node)
                assert isinstance(function, Function)
                prototypes[node.name] = function
    return Shim(layer, source, command, prototypes)


def check_shim(subject: Subject, in_c: CDeclarations, shim: Shim, findings: Findings) -> None:
    _check_macros(subject, shim, findings)
    for index, entry in enumerate(subject.entries):
        function = in_c.function(index)
        if not function or shim.layer.value not in entry.get("shim", ()):
            continue
        symbol = subject.shim_symbol(entry)
        if prototype := shim.prototypes.get(symbol):
            _check_prototype(findings, shim.layer, entry, function, prototype)
        else:
            findings.differ(shim.layer, entry["name"], "function in the shim", symbol, NOTHING)


def _check_macros(subject: Subject, shim: Shim, findings: Findings) -> None:
    """With other macros than the snapshot was made with, the shim would see other declarations."""
    folder = subject.folder(f"shim_{shim.layer.value}")

    def macros(name: str, text: str, command: list[str]) -> set[str]:
        (folder / f"{name}.c").write_text(text, errors="surrogateescape")
        switches = [switch for switch in command if switch.startswith(_MACRO_SWITCHES)]
        listing = [command[0], *switches, "-w", "-E", "-dM", f"{name}.c", "-o", f"{name}.txt"]
        compile_probes(folder, {}, [listing], failure_means=f"the shim {shim.source} does not compile")
        return set((folder / f"{name}.txt").read_text(errors="replace").splitlines())

    head, _ = _split(shim.source)
    expected = macros("expected", "", subject.gcc())
    found = macros("found", "".join(_DEFINITION.findall(head)), shim.command)
    lacking = ", ".join(sorted(expected - found)) or NOTHING
    extra = ", ".join(sorted(found - expected)) or NOTHING
    findings.compare(shim.layer, shim.source.name, "macros before the headers", lacking, extra)


def _check_prototype(findings: Findings, layer: Layer, entry: Entry, in_c: Function, shim: Function) -> None:
    """The shim takes up to two addresses first: of the library's function, and of the result."""
    name = entry["name"]
    is_result_by_address = isinstance(shim.result, Void) and not is_simple(in_c.result)
    leading = bool(entry["symbol"]) + is_result_by_address
    if not findings.compare(
        layer, name, "parameter count in the shim", len(in_c.params), len(shim.params) - leading
    ):
        return
    if not is_result_by_address:
        _check_passed(findings, layer, f"{name}, result", "type in the shim", in_c.result, shim.result)
    for position, (param, taken) in enumerate(zip(in_c.params, shim.params[leading:], strict=True)):
        if is_simple(param) or not is_address(taken):
            subject = f"{name}, {parameter_name(entry, position)}"
            _check_passed(findings, layer, subject, "type in the shim", param, taken)


def check_against_shim(
    findings: Findings, layer: Layer, entry: Entry, shim: Function, imported: Function
) -> None:
    """Ada's import of a function of the shim."""
    name = entry["name"]
    if findings.compare(layer, name, "parameter count of the shim", len(shim.params), len(imported.params)):
        _check_passed(findings, layer, f"{name}, result", "type from the shim", shim.result, imported.result)
        for number, (taken, given) in enumerate(zip(shim.params, imported.params, strict=True), start=1):
            _check_passed(findings, layer, f"{name}, parameter {number} of the shim", "type", taken, given)


def _check_passed(findings: Findings, layer: Layer, subject: str, fact: str, in_c: Type, bound: Type) -> None:
    if difference := shallow_difference(in_c, bound):
        findings.differ(layer, subject, fact, difference.in_c, difference.bound)
    else:
        findings.agree(layer)


def _split(source: Path) -> tuple[str, str]:
    """After its last #include."""
    text = source.read_text(errors="surrogateescape")
    end = max((include.end() for include in _INCLUDE.finditer(text)), default=0)
    return text[:end], text[end:]


@dataclass
class Redirection:
    """Stand-ins take the place of inline functions and macros, which could do anything."""

    declarations: list[str] = field(default_factory=list)  # Of the stand-ins, in C.
    calls: dict[str, str] = field(default_factory=dict)  # The stand-in for each name that is called,
    values: dict[str, str] = field(default_factory=dict)  # and for each that is only evaluated.
    kept: list[str] = field(default_factory=list)  # The functions of the shim that reach a stand-in.


def build_redirected(subject: Subject, shim: Shim, redirection: Redirection, library: Path) -> Path:
    """A shared library from a copy of the shim."""
    calls, values = redirection.calls, redirection.values

    def redirected(found: re.Match[str]) -> str:
        name = found["name"]
        if not name:
            return found[0]
        if name in values:
            return f"{values[name]}()"
        return calls[name] if name in calls and found["call"] else name

    head, functions = _split(shim.source)
    folder = subject.folder(f"shim_{shim.layer.value}")
    text = head + "".join(f"{line}\n" for line in redirection.declarations) + _NAME.sub(redirected, functions)
    (folder / "redirected.c").write_text(text, errors="surrogateescape")
    shared = folder / "redirected.so"
    exported = "".join(f'"{symbol}"; ' for symbol in redirection.kept)
    (folder / "exports").write_text(f"{{ global: bindgen_*; {exported} local: *; }};\n")
    command = [*shim.command, f"-iquote{shim.source.parent}", "-O0", "-fPIC", *ONLY_EXPORTS]
    compile_probes(
        folder,
        sources={},
        commands=[
            [*command, "-c", "redirected.c"],
            subject.tools.dropping_constructors("redirected.o"),
            [*command, "-shared", "redirected.o", library, "-o", shared],
        ],
        failure_means=f"the shim {shim.source} does not call its functions as C declares them",
    )
    return shared
