"""The object that tells the host's runtime of a module's kernels, and that holds their fat binary."""

import ctypes
import re
from pathlib import Path

from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX, kernels_with_bounds
from bindgen.kernels.device.imports import Import
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import ada_name
from bindgen.kernels.device.stack import StackNeed
from bindgen.kernels.host.runtime_library import RUNTIME
from bindgen.kernels.launchers.runtime.device_state import _DeviceState
from bindgen.kernels.report import Constant, Function, Kernel, Place, Variable
from bindgen.kernels.setup import Setup, render
from bindgen.kernels.toolchain.c_library import is_in_c_library
from bindgen.support.files import write_if_changed

# After a kernel's symbol. plugin/gimple/entries.cc says why it reads as a cure.
DEMAND_SUFFIX = "__needs_the_Linker_or_Library_Builder_of_cuda_kernels_gpr"
_STATE = Constant("cuda_state", ctypes.sizeof(_DeviceState), Place("", 0))


def tables_object(setup: Setup, program: DeviceProgram, stack: StackNeed) -> Path:
    rows = []
    second_functions = []
    with_bounds = kernels_with_bounds(program)
    for kernel in program.kernels:
        row = {
            "symbol": kernel.symbol,
            "most_threads": kernel.launch_bounds[0] if kernel.launch_bounds else 0,
            "static_shared_bytes": program.static_shared_bytes(kernel),
        }
        rows.append(row)
        if kernel in with_bounds:
            rows.append(row | {"symbol": kernel.symbol + WITH_BOUNDS_SUFFIX})
            second_functions.append(_second_function(kernel))

    constants = [*program.constants, _STATE] if rows else program.constants
    of_host = [each.symbol for each in program.own_kernels] + [each.symbol for each in program.constants]
    of_no_procedure = [
        *(kernel.symbol for kernel in program.lifetime_kernels),
        *(kernel.symbol + WITH_BOUNDS_SUFFIX for kernel in with_bounds),
        _STATE.symbol,
    ]
    text = render(
        "host/tables.c",
        name=re.sub(r"[^\w. -]", "_", setup.name, flags=re.ASCII),
        cuda_major_version=setup.tools.toolkit.version[0],
        demanded=[kernel.symbol + DEMAND_SUFFIX for kernel in program.own_kernels],
        of_host=of_host,
        of_no_procedure=of_no_procedure,
        numbers={symbol: number for number, symbol in enumerate([*of_host, *of_no_procedure])},
        kernels=rows,
        second_functions=second_functions,
        constants=constants,
        state=_STATE.symbol,
        package_variables=_package_variables(program),
        lifetime_kernels=program.lifetime_kernels,
        device_only=device_only_symbols(program),
        options=setup.options,
        stack=stack,
        simulate=setup.options.simulate,
    )
    source = program.folder / ("simulated_tables.c" if setup.options.simulate else "tables.c")
    write_if_changed(source, text)
    inputs = [source, RUNTIME / "kernels.h"]
    if not setup.options.simulate:
        inputs.append(program.folder / "kernels.fatbin")
    command = [setup.gnat.gcc, "-c", "-fPIC", f"-I{RUNTIME}", source.name]
    return setup.steps.command(source.with_suffix(".o"), inputs, command)


def device_only_symbols(program: DeviceProgram) -> list[str]:
    symbols = set()
    for use, target in program.reach.uses():
        if Import.of(use).may_be_cuda_c and not isinstance(target, Function):
            symbols.add(use.symbol)
    return sorted(symbol for symbol in symbols if not is_in_c_library(symbol))


def _second_function(kernel: Kernel) -> dict[str, object]:
    return {
        "first": kernel.symbol,
        "symbol": kernel.symbol + WITH_BOUNDS_SUFFIX,
        "parameter_count": len(kernel.params),
        "arrays": {position: param.array for position, param in enumerate(kernel.params) if param.array},
    }


def _package_variables(program: DeviceProgram) -> dict[str, bool]:
    """Those of the user's that kernels use, each with whether they may change it."""
    is_changed: dict[str, bool] = {}
    for user in program.reached_by_kernels:
        for use in user.uses:
            variable = program.reach.symbols.find(user, use.symbol)
            if isinstance(variable, Variable) and _is_package_variable(variable, program):
                name = ada_name(variable.entity)
                is_changed[name] = is_changed.get(name, False) or use.effect == "changes"
    return dict(sorted(is_changed.items()))


def _is_package_variable(variable: Variable, program: DeviceProgram) -> bool:
    """The names that GNAT makes up have capitals."""
    is_users = Path(variable.place.file).name in program.sources and variable.entity.islower()
    return variable.space == "global" and is_users
