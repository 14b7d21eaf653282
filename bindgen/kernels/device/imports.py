"""Functions of CUDA C that Ada imports: those of the project's .cu files, and CUDA's own.

Each is called through an adapter that is compiled together with the function, so that the call is inlined.
The C++ compiler holds the adapter's types against the function's: see prelude/imports.cuh. To learn which
file has an import, and whether it fits, the adapters are first compiled on their own.
"""

import json
import re
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from bindgen.kernels.cuda_c.dependencies import files_read
from bindgen.kernels.device import intrinsics
from bindgen.kernels.device.ptx import undefined_functions, variables_used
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
_C_NAME = re.compile(
    r"""(?!__gnat|__builtin)  # These are GNAT's and GCC's.
        _{0,2}[A-Za-z]        # As in atomicAdd, or __syncthreads.
        (?!.*__)\w*           # Ada's own symbols have two underscores within.
    """,
    re.ASCII | re.VERBOSE,
)
# A compiler has nothing but its messages to say which adapter is wrong, and how. So imports.cu.j2 gives each
# adapter's lines these file names, and its number from 1 as their line: "name-of-import(2): error: ...".
_UNDECLARED = re.compile(r"name-of-import[(:](?P<number>\d+)\b.*error")
_UNFIT = re.compile(r"profile-of-import[(:](?P<number>\d+)\b.*error(?P<text>.*)")
# Within the text of such an error. The first is that of an adapter's own assertion.
_ALIGNMENTS_DIFFER = "the alignments differ"
_ONLY_ON_HOST = "__host__ function"
# From the prelude's types to those that a user's C has.
_C_TERMS = {
    r"Bytes<(\d+), \d+>": r"struct of \1 bytes",
    r"\bi(\d+)": r"int\1_t",
    r"\bu(\d+)": r"uint\1_t",
    "f32": "float",
    "f64": "double",
    "f80": "long double",
}


@dataclass(frozen=True)
class Import:
    symbol: str
    signature: Signature | None  # None where only the address is taken.
    declared_types: tuple[str, ...]  # Here they tell imports apart, which they do not in a Signature.

    @classmethod
    def of(cls, use: Use) -> "Import":
        declared_types = use.signature.declared if use.signature else ()
        return cls(use.symbol, use.signature, declared_types)

    @property
    def may_be_cuda_c(self) -> bool:
        return self.signature is not None and bool(_C_NAME.fullmatch(self.symbol))


@dataclass(frozen=True)
class ImportedFunction:
    imported: Import
    file: Path | None  # None for CUDA's own.
    variables: tuple[str, ...] = ()  # Those of the file that it uses, and that other code may write.


@dataclass(frozen=True)
class Unfit:
    """An import that cannot be called as Ada has declared it."""

    reason: str


# None if there is no function of that name.
Verdict = ImportedFunction | Unfit | None


@dataclass(frozen=True)
class _Trial:
    """What a compiler has said to some adapters, by their numbers from 1."""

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
        alignments_differ=_ALIGNMENTS_DIFFER,
        macros=intrinsics.prelude_macros() if files else [],
    )


def look_up(setup: Setup, folder: Path, imports: list[Import]) -> dict[Import, Verdict]:
    verdicts: dict[Import, Verdict] = {}
    in_libdevice = []
    in_cuda_c = []
    for imported in imports:
        if _SUBPROGRAM in imported.declared_types:
            verdicts[imported] = Unfit(f"{imported.symbol} {_NO_CALLBACKS}")
        elif intrinsics.find(imported.symbol):
            in_libdevice.append(imported)
        else:
            in_cuda_c.append(imported)

    finder = _Finder(setup, folder)
    verdicts |= finder.in_cuda_c(in_cuda_c)
    for imported in in_libdevice:
        verdicts[imported] = finder.why_unfit_for_libdevice(imported)
    return verdicts


def rejected_in(output: str) -> list[int]:
    """The numbers of the adapters that a compiler has found an error in."""
    errors = [*_UNDECLARED.finditer(output), *_UNFIT.finditer(output)]
    return [int(error["number"]) for error in errors]


class _Finder:
    def __init__(self, setup: Setup, folder: Path) -> None:
        self._setup = setup
        self._folder = folder / "imports"
        self._architecture = cuda_tools.architectures(setup.options.architectures)[0]

    def in_cuda_c(self, imports: list[Import]) -> dict[Import, Verdict]:
        """Looks among CUDA's own functions, and then in each of the project's files."""
        verdicts = self._in_file(file=None, imports=imports)
        for file in self._setup.cuda_c_files:
            # A name that the host's C library declares, such as `select`, may have an overload in the file.
            unresolved = [each for each in verdicts if not isinstance(verdicts[each], ImportedFunction)]
            for imported, verdict in self._in_file(file, unresolved).items():
                if verdicts[imported] is None or isinstance(verdict, ImportedFunction):
                    verdicts[imported] = verdict
        return verdicts

    def why_unfit_for_libdevice(self, imported: Import) -> Unfit | None:
        """No header declares these, but CUDA C has most of them under a name that is a little shorter."""
        plain = imported.symbol.removeprefix(intrinsics.LIBDEVICE_PREFIX)
        names = (plain, "__" + plain.removeprefix("fast_"))
        namesakes = [replace(imported, symbol=name) for name in names]
        verdicts = self._in_file(file=None, imports=namesakes).values()
        has_fit_namesake = any(isinstance(verdict, ImportedFunction) for verdict in verdicts)
        has_unfit_namesake = any(isinstance(verdict, Unfit) for verdict in verdicts)
        if has_unfit_namesake and not has_fit_namesake:
            return _wrong_profile(imported, file=None)
        return None

    def _in_file(self, file: Path | None, imports: list[Import]) -> dict[Import, Verdict]:
        """With no file, among CUDA's own functions."""
        if not imports:
            return {}
        trial = self._try(file, imports)
        numbered = dict(enumerate(imports, start=1))
        rejected: dict[Import, Verdict] = {}
        for number in trial.unfit:
            rejected[numbered[number]] = _wrong_profile(numbered[number], file)
        for number in trial.misaligned:
            rejected[numbered[number]] = Unfit(f"{numbered[number].symbol} {_NEEDS_ALIGNMENT}")
        for number in trial.undeclared:
            rejected[numbered[number]] = None
        if rejected:
            # The others are tried again, since a compilation with errors leaves no PTX.
            others = [imported for imported in imports if imported not in rejected]
            return rejected | self._in_file(file, others)
        return {
            imported: _accepted(imported, number, file, trial.ptx) for number, imported in numbered.items()
        }

    def _try(self, file: Path | None, imports: list[Import]) -> _Trial:
        adapters = {imported: f"Imported_{number}" for number, imported in enumerate(imports, start=1)}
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
        inputs = [source]
        if file:
            inputs += files_read(self._setup, file)

        def work() -> None:
            trial = self._compile(command, ptx)
            answer.write_text(json.dumps(asdict(trial)))

        make(answer, inputs, how=command, work=work)
        return _Trial(**json.loads(answer.read_text()))

    def _compile(self, command: Command, ptx: Path) -> _Trial:
        done = self._setup.steps.run(command, self._folder, check=False)
        output = done.stderr + done.stdout
        undeclared = [int(error["number"]) for error in _UNDECLARED.finditer(output)]
        unfit = []
        misaligned = []
        for error in _UNFIT.finditer(output):
            number = int(error["number"])
            unfit.append(number)
            if _ONLY_ON_HOST in error["text"]:
                undeclared.append(number)
            if _ALIGNMENTS_DIFFER in error["text"]:
                misaligned.append(number)
        if done.returncode and not undeclared and not unfit:
            self._setup.tools.check_architecture(output, self._architecture)
            raise JobError(f"NVIDIA's compiler cannot compile the kernels' imports:\n{output.strip()}")
        text = "" if done.returncode else ptx.read_text(errors="replace")
        return _Trial(undeclared=undeclared, unfit=unfit, misaligned=misaligned, ptx=text)


def _accepted(imported: Import, number: int, file: Path | None, ptx: str) -> ImportedFunction | None:
    """For an adapter that has compiled. None if the file only declares the function."""
    if not file:
        return ImportedFunction(imported, file=None)
    # C++ writes a name after _Z and its length, and the parameters' types after that.
    plain_or_mangled = re.compile(rf"{imported.symbol}|_Z\d+{imported.symbol}\w*")
    if any(plain_or_mangled.fullmatch(name) for name in undefined_functions(ptx)):
        return None
    return ImportedFunction(imported, file, variables_used(ptx, kernel=f"try_import_{number}"))


def _wrong_profile(imported: Import, file: Path | None) -> Unfit:
    result, *parameters = map(_in_c_terms, imported.declared_types)
    profile = f"{result} ({', '.join(parameters)})"
    where = file.name if file else "CUDA C"
    return Unfit(
        f"{imported.symbol} is imported as `{profile}`, "
        f"which is not its profile in {where}. Declare them alike. "
        "If they are, and it has overloads or is a template, import a plain __device__ function that calls it"
    )


def _in_c_terms(c_type: str) -> str:
    for pattern, replacement in _C_TERMS.items():
        c_type = re.sub(pattern, replacement, c_type)
    return c_type
