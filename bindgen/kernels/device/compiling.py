"""Compiles the kernels, and every unit that they reach, for the device or for the simulator."""

from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device.ptx.library import is_provided
from bindgen.kernels.device.refusals import (
    OBSTACLES,
    RefusalError,
    ada_name,
    compiler_failure,
    known_reason,
    users_place,
    why_missing,
)
from bindgen.kernels.program import ADA_SUFFIXES, files_in, unit_file
from bindgen.kernels.setup import Setup, render
from bindgen.kernels.steps import in_parallel, short_hash
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.kernels.units import ENTRY_SUFFIX, Ali, Kernel, Place, Report, closure, forget_outdated

ELABORATE, FINALIZE = "cuda_elaboration__elaborate", "cuda_elaboration__finalize"
RUNTIME = HERE / "device/runtime"
OPTIMIZATION = [
    "-O3",
    # What suits the host's processor, or makes aliases, which PTX lacks.
    *("-fno-tree-vectorize", "-fno-ipa-icf", "-fno-partial-inlining", "-fno-tree-loop-distribute-patterns"),
    # These copy code into the arms of a branch. Lanes would then wait at different copies of a barrier.
    *("-fno-thread-jumps", "-fno-split-paths", "-fno-unswitch-loops", "-fno-split-loops", "-fno-tracer"),
    "-freorder-blocks-algorithm=simple",
]
_SUPPORT = "cuda_runtime_support"
_DEVICE_BINDINGS = (
    "cuda-device",
    "cuda-primitives",
    "cuda-atomic_steps",
    "cuda-device_atomic_functions",
    "cuda-vector_types",
)
# The elaboration of these only enters their tags in a table, which the device does not keep.
_TAGGED_UNITS = ("s-finroo", "a-finali", "a-tags")


@dataclass(frozen=True)
class Unit:
    ali: Ali
    report: Report
    object: Path


class Device:
    def __init__(self, setup: Setup) -> None:
        self._setup, self.units = setup, dict[str, Unit]()
        self._own = setup.program.device_sources
        options, gnat = setup.options, setup.gnat
        side = "simulator" if options.simulate else "device"
        if options.simulate:
            self._switches, bodies = (
                ["-O0" if options.debug else "-Og", "-g", "-ffunction-sections"],
                HERE / "simulator",
            )
        else:
            self._switches, bodies = [*OPTIMIZATION, "-gnatn", "-flto"], setup.bindings.ada / "device"
        self._switches += ["-gnatws", f"-gnatec={RUNTIME / 'device.adc'}"]
        plugin = gnat.plugin_switches(setup.steps, side, setup.work)[:2]
        key = short_hash(self._switches, setup.language_switches, plugin, setup.bindings.folder)
        self.folder = setup.work / f"{side}-{key}"
        self._switches += gnat.plugin_switches(setup.steps, side, self.folder)
        for_gpu = [RUNTIME / "mathematics", RUNTIME / ("checked" if options.checks else "unchecked")]
        self._support_dirs = (RUNTIME, *gnat.device_overrides, bodies, *for_gpu * (not options.simulate))
        self._dirs = (
            *setup.program.device_dirs,
            *setup.program.source_dirs,
            *self._support_dirs,
            *setup.bindings.host_dirs,
        )
        self._sources = files_in(self._dirs, ADA_SUFFIXES)
        forget_outdated(self.folder, self._own | files_in(self._support_dirs, (*ADA_SUFFIXES, ".adc")))

    @property
    def kernels(self) -> list[Kernel]:
        return [kernel for unit in self.units.values() for kernel in unit.report.kernels]

    @property
    def constants(self) -> dict[str, int]:
        return {name: size for unit in self.units.values() for name, size in unit.report.constants.items()}

    def _compile(self, source: Path) -> Unit:
        setup, ali = self._setup, self.folder / f"{source.stem}.ali"
        if not ali.is_file():
            is_runtime = source.parent == setup.gnat.runtime_sources
            language = ["-gnatpg"] if is_runtime else setup.language_switches
            # Only failures run the support code, so it had better be small.
            size = ["-O1", "-fno-ipa-cp"] if source.stem == _SUPPORT else []
            search = ["-I-", *(f"-I{folder}" for folder in self._dirs)]
            command = [setup.gnat.gcc, "-c", *language, *self._switches, *size, *search, source]
            done = setup.steps.run(command, self.folder, check=False)
            if done.returncode:
                ali.unlink(missing_ok=True)
                raise compiler_failure(done.stderr, f"the device, in {source.name},")
        return Unit(Ali.read(ali), Report.read(ali.with_suffix(".json")), ali.with_suffix(".o"))

    def _add(self, sources: list[Path]) -> None:
        wanted = {source.stem: source for source in sources if source.stem not in self.units}
        self.units |= zip(wanted, in_parallel(self._compile, wanted.values()), strict=True)

    def compile(self, roots: list[str]) -> None:
        """The units of the kernels, and the program's own units that they depend on."""
        pending = [file for stem in (*roots, _SUPPORT) if (file := unit_file(self._sources, stem))]
        while pending:
            self._add(pending)
            withs = (
                stem for unit in self.units.values() for stem in unit.ali.withs if stem not in self.units
            )
            pending = [file for stem in withs if (file := unit_file(self._own, stem))]

    def _defined(self) -> dict[str, str]:
        symbols = ((stem, *item) for stem, unit in self.units.items() for item in unit.report.symbols.items())
        return {name: stem for stem, name, symbol in symbols if symbol.public}

    @property
    def needs_elaboration(self) -> bool:
        return any(
            "___elab" in name or "__finalize_" in name
            for name, stem in self._defined().items()
            if stem != _SUPPORT
        )

    def add_elaboration(self, order: list[tuple[str, str]]) -> None:
        """Two more kernels, which do on the device what GNAT's binder does on the host."""
        defined, steps, finalizers = self._defined(), [], list[str]()
        last = dict(order)
        for name, part in order:
            prefix = name.replace(".", "__")
            if (symbol := f"{prefix}___elab{part[0]}") in defined:
                steps.append(("call", symbol))
            if part == last[name] and f"{prefix}_E" in defined:
                steps.append(("count", f"{prefix}_E"))
            if (symbol := f"{prefix}__finalize_{part}") in defined:
                finalizers.insert(0, symbol)
        source, ali = self.folder / "cuda_elaboration.adb", self.folder / "cuda_elaboration.ali"
        text = render(f"device/{source.name}", steps=steps, finalizers=finalizers)
        if not source.is_file() or source.read_text() != text:
            ali.unlink(missing_ok=True)
            source.write_text(text)
        self._add([source])

    def complete(self) -> None:
        """Adds the library units that the kernels reach, and refuses what no unit can supply."""
        while True:
            missing, problems = self._walk()
            more = [
                source for name in missing if not known_reason(name) and (source := self._library_unit(name))
            ]
            if not more:
                break
            self._add(more)
        problems += [self._explain(why_missing(name), *way) for name, way in missing.items()]
        if problems:
            raise RefusalError(problems)

    def _walk(self) -> tuple[dict[str, tuple[list[Place], str]], list[str]]:
        defined, problems = self._defined(), []
        missing: dict[str, tuple[list[Place], str]] = {}
        entries = [(kernel.symbol + ENTRY_SUFFIX, kernel.entity) for kernel in self.kernels]
        pending = [(defined[name], name, list[Place](), entity) for name, entity in entries]
        seen = {(stem, name) for stem, name, _, _ in pending}
        for stem, name, way, kernel in pending:
            symbols = self.units[stem].report.symbols
            if obstacle := symbols[name].obstacle:
                problems.append(self._explain(OBSTACLES[obstacle[0]], obstacle[1] + way, kernel))
                continue
            for used, places in symbols[name].uses:
                home = stem if used in symbols else defined.get(used)
                if home and (home, used) not in seen:
                    seen.add((home, used))
                    pending.append((home, used, places + way, kernel))
                elif not home and not is_provided(used):
                    missing.setdefault(used, (places + way, kernel))
        return missing, problems

    def _explain(self, text: str, way: list[Place], kernel: str) -> str:
        origin = {ELABORATE: "its package's elaboration", FINALIZE: "its package's finalization"}
        reached = origin.get(kernel, f"kernel {ada_name(kernel)}")
        return f"{users_place(way, self._own) or way[0]}: {text}. It is reached from {reached}."

    def _library_unit(self, symbol: str) -> Path | None:
        """The unit of the bindings or of GNAT's runtime that defines a symbol, if the device can have it."""
        gnat, alis = self._setup.gnat, {stem: unit.ali for stem, unit in self.units.items()}

        def withs(stem: str) -> list[str]:
            if stem not in alis and (path := gnat.runtime_library / f"{stem}.ali").is_file():
                alis[stem] = Ali.read(path)
            return [file[:-4] for file in alis[stem].dependencies] if stem in alis else []

        def prefix(stem: str) -> str:
            return alis[stem].link_prefix if stem in alis else stem.replace("-", "__")

        stems = closure([*self.units, *_DEVICE_BINDINGS], withs)
        stem = max(
            (stem for stem in stems if symbol.startswith(f"{prefix(stem)}__")),
            key=lambda s: len(prefix(s)),
            default="",
        )
        if stem in self.units:
            return None
        if stem in _DEVICE_BINDINGS:
            return unit_file(self._sources, stem)
        if stem not in alis or (alis[stem].needs_elaboration and stem not in _TAGGED_UNITS):
            return None
        body = gnat.runtime_sources / f"{stem}.adb"
        return body if body.name in alis[stem].dependencies else body.with_suffix(".ads")
