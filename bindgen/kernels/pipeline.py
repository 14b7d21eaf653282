"""One build, from a program's sources to an executable, or to a fat binary with a Python module."""

import os
import shutil
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.cuda_c import compiling as cuda_c
from bindgen.kernels.device.costs import costs_text
from bindgen.kernels.device.fatbin import FatBinary, make_fatbin
from bindgen.kernels.device.linking import DeviceProgram, link
from bindgen.kernels.device.refusals import check_kernels
from bindgen.kernels.device.source import CudaSource, write_source
from bindgen.kernels.device.stack import StackNeed
from bindgen.kernels.device.warnings import warnings_about_copies
from bindgen.kernels.host import linking as host_linking
from bindgen.kernels.host.compiling import Host, HostUnits
from bindgen.kernels.launchers import writing as launchers
from bindgen.kernels.program import KEPT_C_SUFFIX
from bindgen.kernels.setup import Setup, cached_object
from bindgen.kernels.simulator import linking as simulation
from bindgen.kernels.simulator.compiling import compile_kernels
from bindgen.system import locked, progress


def build(setup: Setup) -> list[Path]:
    """Returns what it wrote. With a main unit, the executable comes first."""
    with locked(setup.work):
        foreign = cuda_c.read(setup)
        host = Host(setup, cuda_c.write_specs(setup, foreign))
        units = host.compile()
        check_kernels(units.reports.values(), {kernel.entity for kernel in foreign}, setup.program.sources)
        device = _link_device(setup, host, units)
        if setup.program.has_main:
            return _executable(setup, host, units, device)
        return _library(setup, device, foreign)


def _link_device(setup: Setup, host: Host, units: HostUnits) -> DeviceProgram | None:
    roots = [stem for stem, report in units.reports.items() if report.kernels or report.constants]
    if not roots:
        return None
    device = link(setup, roots, elaboration_order=lambda: host.elaboration_order(units, roots))
    for warning in warnings_about_copies(device, units.reports.values()):
        progress(warning)
    return device


def _executable(setup: Setup, host: Host, units: HostUnits, device: DeviceProgram | None) -> list[Path]:
    options = setup.options
    name = f"{setup.program.name}-simulated" if options.simulate else setup.program.name
    output = options.output or setup.program.folder / name
    kept: list[Path] = []
    if options.simulate:
        objects = simulation.objects(setup)
        switches = simulation.switches(setup)
    else:
        objects = cuda_c.objects(setup)
        switches = setup.bindings.libraries(setup.tools)
    stack = StackNeed()
    if device:
        source = write_source(setup, device)
        kept += _keep_c(setup, source, output)
        if options.simulate:
            simulated = compile_kernels(setup, device, source)
            objects.append(simulated.object_file)
            stack = simulated.stack
        else:
            fatbin = _compile_for_gpus(setup, device, source)
            kept += _keep_ptx(setup, fatbin.ptx, output)
            objects.append(cached_object(setup, host_linking.RUNTIME / "registration.c"))
            stack = fatbin.stack
    additions = [host_linking.known_bounds(setup)]
    if device or options.simulate:
        additions.append(host_linking.runtime_for(setup, device, stack))
    for addition in additions:
        objects += addition.objects
        switches += addition.switches
    if setup.program.cuda_c_files:
        switches.append("-lstdc++")
    return [_deliver(host.link(units, objects, switches), output), *kept]


def _library(setup: Setup, device: DeviceProgram | None, foreign: list[cuda_c.ForeignKernel]) -> list[Path]:
    program = setup.program
    if setup.options.simulate:
        raise InputError(
            f"{program.folder} has no main unit to simulate. Name a main unit, such as main.adb."
        )
    if not device and not foreign:
        raise InputError(
            f"{program.folder} has neither a main unit nor a CUDA_Global kernel. "
            "Name a main unit, such as main.adb."
        )
    module = (setup.options.output or program.folder / program.name).with_suffix(".py")
    written = []
    images = []
    if device:
        source = write_source(setup, device)
        kept = _keep_c(setup, source, module.with_suffix(""))
        fatbin = _compile_for_gpus(setup, device, source)
        kept += _keep_ptx(setup, fatbin.ptx, module.with_suffix(""))
        image = _deliver(fatbin.path, module.with_suffix(".fatbin"))
        constants = {constant.symbol: constant.size for constant in device.constants}
        images.append(
            launchers.Image(image.name, device.kernels, constants, fatbin.stack, source.kernels_with_bounds)
        )
        written += [image, *kept]
    for file in program.cuda_c_files:
        image = _deliver(cuda_c.fatbin(setup, file), module.with_suffix(f".{file.stem}.fatbin"))
        kernels = [each.kernel for each in foreign if each.source == file]
        images.append(launchers.Image(image.name, kernels, constants={}, stack=None))
        written.append(image)
    return [launchers.write(module, images, setup.options), *written]


def _compile_for_gpus(setup: Setup, device: DeviceProgram, source: CudaSource) -> FatBinary:
    fatbin = make_fatbin(setup, device, source)
    if setup.options.report:
        print(costs_text(setup, device, source, fatbin), end="", flush=True)
    return fatbin


def _keep_c(setup: Setup, source: CudaSource, output: Path) -> list[Path]:
    if not setup.options.keep_c:
        return []
    return [_deliver(source.path, output.with_name(output.name + KEPT_C_SUFFIX))]


def _keep_ptx(setup: Setup, ptx: Path, output: Path) -> list[Path]:
    if not setup.options.keep_ptx:
        return []
    return [_deliver(ptx, output.with_name(f"{output.name}.ptx"))]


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
