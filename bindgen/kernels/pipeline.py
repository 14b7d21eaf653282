"""One build, from a program's sources to an executable, or to a fat binary with a Python module."""

import os
import shutil
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.cuda_c import compiling as cuda_c
from bindgen.kernels.device.compiling import ELABORATE, FINALIZE, Device
from bindgen.kernels.device.fatbin import make_fatbin
from bindgen.kernels.device.refusals import check_kernels
from bindgen.kernels.host.compiling import Host, HostUnits
from bindgen.kernels.launchers import writing as launchers
from bindgen.kernels.setup import Setup, cached_object, render
from bindgen.kernels.simulator import linking as simulation
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.system import locked, write_if_changed

_WRAPPED = ("main", "cudaLaunchKernel", "cudaLaunchKernel_ptsz", "cudaDeviceReset", "cudaGetErrorString")


def build(setup: Setup) -> list[Path]:
    """Returns what it wrote. With a main unit, the executable comes first."""
    with locked(setup.work):
        foreign = cuda_c.read(setup)
        host = Host(setup, cuda_c.write_specs(setup, foreign))
        units = host.compile()
        check_kernels(units.reports.values(), {kernel.entity for kernel in foreign}, setup.program.sources)
        device = _compile_device(setup, host, units)
        if setup.program.has_main:
            return _executable(setup, host, units, device)
        return _library(setup, device, foreign)


def _compile_device(setup: Setup, host: Host, units: HostUnits) -> Device | None:
    roots = [stem for stem, report in units.reports.items() if report.kernels or report.constants]
    if not roots:
        return None
    device = Device(setup)
    device.compile(roots)
    check_kernels([unit.report for unit in device.units.values()], set(), setup.program.device_sources)
    if device.needs_elaboration:
        device.add_elaboration(host.elaboration_order(units, roots))
    device.complete()
    return device


def _executable(setup: Setup, host: Host, units: HostUnits, device: Device | None) -> list[Path]:
    options = setup.options
    output = options.output or setup.program.folder / f"{setup.program.name}{'-simulated' * options.simulate}"
    objects, written = cuda_c.objects(setup), [output]
    if options.simulate:
        objects += simulation.objects(setup, device)
    elif device:
        _, ptx = make_fatbin(setup, device)
        objects.append(cached_object(setup, HERE / "host/runtime/registration.c"))
        written += [_deliver(ptx, output.with_name(f"{output.name}.ptx"))] if options.keep_ptx else []
    switches = simulation.switches(setup) if options.simulate else setup.bindings.libraries(setup.tools)
    if device or options.simulate:
        objects += [_tables(setup, device), cached_object(setup, HERE / "host/runtime/lifetime.c")]
        switches += [f"-Wl,--wrap={name}" for name in _WRAPPED]
    switches += ["-lstdc++"] * bool(setup.program.cuda_c_files)
    _deliver(host.link(units, objects, switches), output)
    return written


def _tables(setup: Setup, device: Device | None) -> Path:
    folder, kernels = (device.folder, device.kernels) if device else (setup.work, [])
    own = [ELABORATE, FINALIZE] if any(kernel.symbol == ELABORATE for kernel in kernels) else []
    constants = device.constants if device else {}
    source, output = folder / "tables.s", folder / "tables.o"
    write_if_changed(
        source,
        render(
            f"host/{source.name}",
            kernels=kernels,
            constants=constants,
            own=own,
            simulate=setup.options.simulate,
        ),
    )
    return setup.steps.command(
        output, [source, folder / "kernels.fatbin"], [setup.gnat.gcc, "-c", source.name]
    )


def _library(setup: Setup, device: Device | None, foreign: list[cuda_c.ForeignKernel]) -> list[Path]:
    program, options = setup.program, setup.options
    if options.simulate or not (device or foreign):
        lacks = (
            "no main unit to simulate" if options.simulate else "neither a main unit nor a CUDA_Global kernel"
        )
        raise InputError(f"{program.folder} has {lacks}. Name a main unit, such as main.adb.")
    module = (options.output or program.folder / program.name).with_suffix(".py")
    written, images = [], []
    if device:
        fatbin, ptx = make_fatbin(setup, device)
        written.append(_deliver(fatbin, module.with_suffix(".fatbin")))
        images.append(launchers.Image(written[-1].name, device.kernels, device.constants))
        written += [_deliver(ptx, module.with_suffix(".ptx"))] if options.keep_ptx else []
    for source in program.cuda_c_files:
        written.append(_deliver(cuda_c.fatbin(setup, source), module.with_suffix(f".{source.stem}.fatbin")))
        images.append(
            launchers.Image(written[-1].name, [each.kernel for each in foreign if each.source == source], {})
        )
    return [launchers.write(module, images), *written]


def _deliver(built: Path, output: Path) -> Path:
    """Replaces the output in one step, also while an earlier one still runs."""
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name the output with -o.")
    if not output.is_file() or output.read_bytes() != built.read_bytes():
        output.parent.mkdir(parents=True, exist_ok=True)
        partial = output.with_name(f".{output.name}.{os.getpid()}")
        shutil.copy(built, partial)
        partial.replace(output)
    return output
