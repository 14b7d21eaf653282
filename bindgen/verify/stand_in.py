"""Builds the library that stands in for the real one. probes/calls.c has what its functions do."""

import struct
from dataclasses import dataclass
from pathlib import Path

from bindgen.verify.call_plan import Call, StandIn
from bindgen.verify.calls import Calls, further_types
from bindgen.verify.described import Void
from bindgen.verify.samples import Sample
from bindgen.verify.shims import Redirection, Shim, build_redirected
from bindgen.verify.subject import Subject
from bindgen.verify.toolchain import ONLY_EXPORTS, PROBES, Line, compile_probes

_NO_FUNCTION = 2**64 - 1
_AT_LOADING = "bindgen_stand_in_fill_records"  # It is no constructor, since those are dropped.


@dataclass(frozen=True)
class StandInLibrary:
    library: Path
    runtime: Path
    samples: Path


def build_stand_in(subject: Subject, calls: Calls) -> StandInLibrary:
    folder = subject.folder("stand_in")
    built = StandInLibrary(folder / "stand_in.so", folder / "calls.so", folder / "samples")
    built.samples.write_bytes(_with_table_of_runs(calls))

    lines = [Line(f'#include "{PROBES / "calls.h"}"'), *subject.includes(), *subject.unhiding()]
    lines.append(Line("#pragma GCC visibility push(default)"))  # A header may have left another in force.
    lines += [Line(_definition(calls, stand_in)) for stand_in in calls.stand_ins]
    fillings = [call for call in calls.calls if call.callee is None]
    lines += [Line(_filling(calls, call)) for call in fillings]
    statements = " ".join(f"bindgen_fill_{call.runs[0].number}();" for call in fillings)
    lines.append(Line(f"void {_AT_LOADING}(void) {{ {statements} }}"))
    # The linker gives them the library's symbols, which the headers have declared with other types.
    named = [stand_in for stand_in in calls.stand_ins if stand_in.symbol]
    (folder / "symbols.ld").write_text("".join(f'"{each.symbol}" = {each.c_name};\n' for each in named))
    # With a version of their own, they take the place of nothing that the C library or GNAT's runtime uses.
    exported = "".join(f'"{each.symbol}"; ' for each in named)
    (folder / "exports").write_text(f"BINDGEN {{ global: bindgen_stand_in_*; {exported} local: *; }};\n")

    gcc = subject.tools.gcc()
    linking = [gcc, "-shared", *ONLY_EXPORTS, f"-Wl,-init={_AT_LOADING}"]
    compile_probes(
        folder,
        sources={"stand_in.c": lines},
        commands=[
            [gcc, "-shared", "-fPIC", PROBES / "calls.c", "-o", built.runtime],
            [*subject.gcc(), "-c", "-fPIC", *ONLY_EXPORTS, "stand_in.c"],
            subject.tools.dropping_constructors("stand_in.o"),
            # What the headers define themselves would pass its visibility on to the stand-in of its name.
            [subject.tools.objcopy(), "--wildcard", "--keep-global-symbol=bindgen_*", "stand_in.o"],
            [*linking, "stand_in.o", "symbols.ld", built.runtime, "-o", built.library],
        ],
        failure_means="the stand-in for the library does not compile",
    )
    return built


def redirected_shim(subject: Subject, calls: Calls, shim: Shim, built: StandInLibrary) -> Path:
    redirection = Redirection()
    for entry in subject.entries:
        stand_in = calls.by_name.get(entry["name"]) if entry["kind"] == "function" else None
        if stand_in and "shim" in entry:
            redirection.kept.append(subject.shim_symbol(entry))
        if stand_in and not stand_in.symbol:
            redirection.declarations.append(
                calls.spelling.prototype(stand_in.function, stand_in.c_name) + ";"
            )
            names = redirection.values if entry.get("macro") == "value" else redirection.calls
            names[entry["name"]] = stand_in.c_name
    return build_redirected(subject, shim, redirection, built.library)


def _definition(calls: Calls, stand_in: StandIn) -> str:
    function = stand_in.function
    statements = [f"bindgen_called({stand_in.number});"]
    for position in range(len(function.params)):
        statements.append(f"bindgen_passed({position}, &bindgen_{position}, sizeof bindgen_{position});")
    if further := further_types(function):
        last = len(function.params) - 1
        statements.append(
            f"__builtin_va_list bindgen_list; __builtin_va_start(bindgen_list, bindgen_{last});"
        )
        for position, item in enumerate(further, start=last + 1):
            spelled = calls.spelling.of(item)
            value = f"({spelled}){{__builtin_va_arg(bindgen_list, {spelled})}}"
            statements.append(f"bindgen_passed({position}, &{value}, sizeof({spelled}));")
    if not isinstance(function.result, Void):
        statements.append(f"{calls.spelling.of(function.result)} bindgen_result;")
        statements.append("bindgen_return(&bindgen_result, sizeof bindgen_result); return bindgen_result;")
    return f"{calls.spelling.prototype(function, stand_in.c_name)} {{ {' '.join(statements)} }}"


def _filling(calls: Calls, call: Call) -> str:
    """An inline function that only fills a record is safe to call. C does so when the library is loaded."""
    arguments = []
    for argument in call.arguments:
        assert argument.given
        arguments.append(f"*({calls.spelling.of(argument.item)} *){argument.given.address}")
    number = call.runs[0].number
    result = f"{calls.spelling.of(call.function.result)} bindgen_result"
    return (
        "__attribute__((__flatten__, __optimize__(1))) "
        f"static void bindgen_fill_{number}(void) {{ "
        f"{result} = ({call.entry['name']})({', '.join(arguments)}); "
        f"bindgen_expect({number}, &bindgen_result, sizeof bindgen_result); }}"
    )


def _with_table_of_runs(calls: Calls) -> bytes:
    """The words are those of `struct run` and `struct step` in probes/calls.c."""
    samples = calls.samples
    table = []
    for call in calls.calls:
        steps = []
        for argument in call.arguments:
            steps += [_size(argument.behind), _size(argument.written), _address(argument.written)]
            steps.append(_address(argument.written_first))
        address_of_steps = samples.words(steps).address
        position_of_size = len(call.helper.function.params) - 1 if call.helper else 0
        helper = [_number(call.helper), position_of_size, _address(call.size_from_helper)]
        for run in call.runs:
            results = [_address(run.result), _address(run.first_result)]
            table += [_number(call.callee), *helper, *results, address_of_steps]
    address_of_table = samples.words(table).address
    return struct.pack("<Q", address_of_table) + bytes(samples.memory[8:])


def _number(stand_in: StandIn | None) -> int:
    return stand_in.number if stand_in else _NO_FUNCTION


def _size(sample: Sample | None) -> int:
    return len(sample.data) if sample else 0


def _address(sample: Sample | None) -> int:
    return sample.address if sample else 0
