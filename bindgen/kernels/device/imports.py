"""Functions of CUDA C that Ada imports: those of the project's .cu files, and CUDA's own.

Each is called through an adapter that is compiled together with the function, so that the call is inlined.
The C++ compiler holds the adapter's types against the function's: see prelude/imports.cuh. To learn which
file has an import, and whether it fits, the adapters are first compiled on their own.
"""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from pathlib import Path

from bindgen.kernels.cuda_c.dependencies import files_read
from bindgen.kernels.device import intrinsics
from bindgen.kernels.report import Signature, Use
from bindgen.kernels.setup import Setup, render
from bindgen.kernels.steps import Command, make, short_hash
from bindgen.kernels.toolchain import cuda_tools
from bindgen.support.errors import JobError
from bindgen.support.files import write_if_changed

_SUBPROGRAM = "Subprogram *"  # How the plugin declares an access to one.
_NO_CALLBACKS = "is given an Ada subprogram, which CUDA C cannot call. Write that subprogram in the .cu file"
_NEEDS_ALIGNMENT = (
    "takes a struct with a stricter alignment than the record has. "
    "Give the record that Alignment, such as 16 for a float4"
)
# Ada's own symbols have two underscores within.
_C_NAME = re.compile(r"(?!__gnat|__builtin)_{0,2}[A-Za-z](?!.*__)\w*", re.ASCII)
# imports.cu.j2 gives each adapter's lines these names, and its number.
_UNDECLARED = re.compile(r"name-of-import[(:](\d+)\b.*error")
_UNFIT = re.compile(r"profile-of-import[(:](\d+)\b.*error(.*)")
_PTX_FUNCTION = re.compile(
    r"^(?:\.\w+ )*\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)[^;{]*\{(.*?)^\}", re.M | re.S
)
_PTX_UNDEFINED = re.compile(r"^\.extern \.func\s+(?:\([^)]*\)\s*)?(\w+)", re.MULTILINE)
_PTX_VARIABLE = re.compile(r"^(?:\.\w+ )*\.(?:global|const) [^=;]*?([A-Za-z_][\w$]*)(?:\[\d+\])?( =|;)", re.M)


@dataclass(frozen=True)
class Import:
    symbol: str
    signature: Signature | None  # None where only the address is taken.
    declared_types: tuple[str, ...]  # Here they tell imports apart, which they do not in a Signature.

    @classmethod
    def of(cls, use: Use) -> "Import":
        return cls(use.symbol, use.signature, use.signature.declared if use.signature else ())

    @property
    def may_be_cuda_c(self) -> bool:
        return self.signature is not None and bool(_C_NAME.fullmatch(self.symbol))


@dataclass(frozen=True)
class ImportedFunction:
    imported: Import
    file: Path | None  # None for CUDA's own.
    variables: tuple[str, ...] = ()  # Those of the file that it uses, and that other code may write.


# The function, the reason why it cannot be called, or None if there is none of that name.
Verdict = ImportedFunction | str | None


@dataclass(frozen=True)
class _Trial:
    """What a compiler has said to some adapters, by their numbers."""

    undeclared: list[int]
    unfit: list[int]
    misaligned: list[int]  # Among the unfit.
    ptx: str  # Empty unless it has accepted them all.


def adapters_text(adapters: dict[Import, str], files: Collection[Path]) -> str:
    """What follows the program's namespace. `adapters` has the names that the program has declared."""
    return render(
        "device/imports.cu",
        adapters=adapters,
        files=files,
        macros=intrinsics.prelude_macros() if files else [],
    )


def look_up(setup: Setup, folder: Path, imports: list[Import]) -> dict[Import, Verdict]:
    if with_callbacks := [each for each in imports if _SUBPROGRAM in each.declared_types]:
        others = look_up(setup, folder, [each for each in imports if each not in with_callbacks])
        return others | {each: f"{each.symbol} {_NO_CALLBACKS}" for each in with_callbacks}
    finder = _Finder(setup, folder)
    in_libdevice = [each for each in imports if intrinsics.find(each.symbol)]
    verdicts = finder.in_file(None, [each for each in imports if each not in in_libdevice])
    for file in setup.cuda_c_files:
        # A name that the host's C library declares, such as `select`, may have an overload in the file.
        unresolved = [each for each, verdict in verdicts.items() if not isinstance(verdict, ImportedFunction)]
        for each, verdict in finder.in_file(file, unresolved).items():
            if verdicts[each] is None or isinstance(verdict, ImportedFunction):
                verdicts[each] = verdict
    return verdicts | {each: finder.why_unfit_for_libdevice(each) for each in in_libdevice}


def rejected_in(output: str) -> list[int]:
    """The numbers of the adapters that a compiler has found an error in."""
    unfit = (number for number, _ in _UNFIT.findall(output))
    return [int(number) for number in (*_UNDECLARED.findall(output), *unfit)]


class _Finder:
    def __init__(self, setup: Setup, folder: Path) -> None:
        self._setup = setup
        self._folder = folder / "imports"
        self._architecture = cuda_tools.architectures(setup.options.architectures)[0]

    def in_file(self, file: Path | None, imports: list[Import]) -> dict[Import, Verdict]:
        if not imports:
            return {}
        trial = self._try(file, imports)
        verdicts: dict[Import, Verdict] = {}
        for number in trial.unfit:
            verdicts[imports[number - 1]] = _why_unfit(imports[number - 1], file)
        for number in trial.misaligned:
            verdicts[imports[number - 1]] = f"{imports[number - 1].symbol} {_NEEDS_ALIGNMENT}"
        for number in trial.undeclared:
            verdicts[imports[number - 1]] = None
        if verdicts:
            return verdicts | self.in_file(file, [each for each in imports if each not in verdicts])
        undefined = _PTX_UNDEFINED.findall(trial.ptx) if file else []
        for number, each in enumerate(imports, 1):
            is_only_declared = any(
                re.fullmatch(rf"(_Z\d+)?{each.symbol}(?(1)\w*)", name) for name in undefined
            )
            variables = _variables_used(trial.ptx, f"try_import_{number}") if file else ()
            verdicts[each] = None if is_only_declared else ImportedFunction(each, file, variables)
        return verdicts

    def why_unfit_for_libdevice(self, imported: Import) -> str | None:
        """No header declares these, but CUDA C has most of them under a name that is a little shorter."""
        plain = imported.symbol.removeprefix(intrinsics.LIBDEVICE_PREFIX)
        names = (plain, "__" + plain.removeprefix("fast_"))
        namesakes = [Import(name, imported.signature, imported.declared_types) for name in names]
        verdicts = self.in_file(None, namesakes).values()
        if any(isinstance(each, ImportedFunction) for each in verdicts) or not any(verdicts):
            return None
        return _why_unfit(imported, None)

    def _try(self, file: Path | None, imports: list[Import]) -> _Trial:
        adapters = {each: f"Imported_{number}" for number, each in enumerate(imports, 1)}
        files = [file] if file else []
        text = render(
            "device/import_trial.cu",
            prelude=intrinsics.prelude_for_imports(),
            has_files=bool(file),
            adapters=adapters,
            adapters_text=adapters_text(adapters, files),
        )
        source = self._folder / f"{short_hash(text)}.cu"
        write_if_changed(source, text)
        ptx = source.with_suffix(".ptx")
        answer = source.with_suffix(".json")
        command = self._setup.tools.ptx_command(source, ptx, self._architecture, includes_files=bool(file))
        inputs = [source, *(files_read(self._setup, file) if file else [])]
        make(answer, inputs, command, self._compiler_run(command, ptx, answer))
        return _Trial(**json.loads(answer.read_text()))

    def _compiler_run(self, command: Command, ptx: Path, answer: Path) -> Callable[[], None]:
        def work() -> None:
            done = self._setup.steps.run(command, self._folder, check=False)
            output = done.stderr + done.stdout
            errors = _UNFIT.findall(output)
            on_host_only = [int(number) for number, text in errors if "__host__ function" in text]
            undeclared = [*map(int, _UNDECLARED.findall(output)), *on_host_only]
            unfit = [int(number) for number, _ in errors]
            if done.returncode and not undeclared and not unfit:
                self._setup.tools.check_architecture(output, self._architecture)
                raise JobError(f"NVIDIA's compiler cannot compile the kernels' imports:\n{output.strip()}")
            text = "" if done.returncode else ptx.read_text(errors="replace")
            misaligned = [int(number) for number, error in errors if "the alignments differ" in error]
            answer.write_text(json.dumps(asdict(_Trial(undeclared, unfit, misaligned, text))))

        return work


def _why_unfit(imported: Import, file: Path | None) -> str:
    result, *parameters = map(_in_c_terms, imported.declared_types)
    return (
        f"{imported.symbol} is imported as `{result} ({', '.join(parameters)})`, "
        f"which is not its profile in {file.name if file else 'CUDA C'}. Declare them alike. "
        "If they are, and it has overloads or is a template, import a plain __device__ function that calls it"
    )


def _in_c_terms(c_type: str) -> str:
    for pattern, replacement in (
        (r"Bytes<(\d+), \d+>", r"struct of \1 bytes"),
        (r"\bi(\d+)", r"int\1_t"),
        (r"\bu(\d+)", r"uint\1_t"),
        ("f32", "float"),
        ("f64", "double"),
        ("f80", "long double"),
    ):
        c_type = re.sub(pattern, replacement, c_type)
    return c_type


def _variables_used(ptx: str, entry: str) -> tuple[str, ...]:
    """One that has a value and is private to its file is taken for a constant."""
    bodies = dict(_PTX_FUNCTION.findall(ptx))
    words = set(re.findall(r"[\w$]+", bodies[entry]))
    while called := words & bodies.keys():
        for name in called:
            words |= set(re.findall(r"[\w$]+", bodies.pop(name)))
    used = []
    for name, ending in _PTX_VARIABLE.findall(ptx):
        has_value = ending == " ="
        if name in words and not (has_value and name.startswith("_")):
            used.append(name)
    return tuple(used)
