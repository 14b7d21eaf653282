"""Runs a probe that makes real calls, and holds its log against what was planned."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from bindgen.plan.names import ada_identifier, python_identifier
from bindgen.support.errors import JobError
from bindgen.support.programs import run_program
from bindgen.verify.call_plan import RESULT, Call, Run
from bindgen.verify.calls import Calls
from bindgen.verify.findings import NOTHING, Findings, Layer
from bindgen.verify.samples import Sample
from bindgen.verify.stand_in import StandInLibrary
from bindgen.verify.statuses import UNNAMED_CODE
from bindgen.verify.toolchain import Command, reason_for_failure

# What a report calls the bytes after each word of the log.
_FACTS = {
    "passed": "bytes in a real call",
    "behind": "bytes pointed to in a real call",
    "got": "bytes from a real call",
}
_MOST_CRASHES = 20
_MOST_BYTES_SHOWN = 32


@dataclass
class Logged:
    """Of one run. Where a wrapper calls C twice, the last call counts."""

    has_started: bool = False
    has_ended: bool = False
    called: list[int] = field(default_factory=list)
    data: dict[tuple[str, int], bytes] = field(default_factory=dict)  # By the word and the label.


Log = defaultdict[int, Logged]  # By the number of the run.


def run_calls(command: Command, built: StandInLibrary, log_file: Path) -> tuple[str, Log]:
    """Gives the probe's own output too. After a crash, it goes on with the next run."""
    log: Log = defaultdict(Logged)
    output = None
    started = 0
    for _ in range(_MOST_CRASHES):
        environment = {
            "BINDGEN_SAMPLES": str(built.samples),
            "BINDGEN_LOG": str(log_file),
            "BINDGEN_RUNS_TO_SKIP": str(started),
        }
        done = run_program(command, cwd=log_file.parent, env=environment, check=False)
        output = done.stdout if output is None else output
        log = _read(log_file)
        started_before, started = started, sum(logged.has_started for logged in log.values())
        if done.returncode == 0:
            break
        if started == started_before:
            if started:
                break  # An earlier crash is reported, and may have been the cause.
            raise JobError(f"a probe of the bindings has failed:\n{reason_for_failure(done)}")
    return output or "", log


def _read(log_file: Path) -> Log:
    log: Log = defaultdict(Logged)
    for line in log_file.read_text().splitlines() if log_file.exists() else ():
        number, word, label, data = line.split(" ")
        logged = log[int(number)]
        if word == "started":
            logged.has_started = True
        elif word == "ended":
            logged.has_ended = True
        elif word == "called":
            logged.called.append(int(label))
        else:
            logged.data[word, int(label)] = bytes.fromhex(data)
    return log


def check_call(findings: Findings, calls: Calls, call: Call, layer: Layer, log: Log) -> None:
    """Its first run succeeds, and shows the values. The others are for further codes of its status."""
    first, *others = call.runs
    if not _check_outcome(findings, calls, call, layer, first, log[first.number]):
        return
    _check_values(findings, call, layer, first, log[first.number])
    for run in others:
        _check_outcome(findings, calls, call, layer, run, log[run.number])


def _check_outcome(
    findings: Findings, calls: Calls, call: Call, layer: Layer, run: Run, logged: Logged
) -> bool:
    if not logged.has_ended:
        instead = "a crash" if logged.has_started else "none, after too many crashes"
        findings.differ(layer, call.subject, "real call", "a return", instead)
        return False
    raised = logged.data.get(("raised", 0), b"").decode(errors="replace")
    if call.callee and call.callee.number not in logged.called and not (run.failure and call.helper):
        reached = [calls.stand_ins[number].name for number in logged.called]
        instead = f"an error: {raised}" if raised and not reached else ", ".join(reached) or NOTHING
        findings.differ(layer, call.subject, "function that a real call reaches", call.callee.name, instead)
        return False
    if run.failure:
        exception, _, _ = raised.partition(":")
        is_right = any(_is_exception_for(raised, code, layer) for code in run.failure)
        shown = run.failure[0] if is_right else exception or NOTHING
        fact = "exception for the second status" if run.first_result else "exception for a status"
        return findings.compare(layer, call.subject, fact, run.failure[0], shown)
    if raised and _may_meet_unnamed_value(call, raised):
        return False
    outcome = f"an error: {raised}" if raised else "a return"
    return findings.compare(layer, call.subject, "real call", "a return", outcome)


def _is_exception_for(raised: str, code: str, layer: Layer) -> bool:
    """Where two codes want one name, the later has a number."""
    exception, _, message = raised.partition(":")
    _, _, name = exception.rpartition(".")
    if layer.is_ada:
        expected = "UNKNOWN_ERROR" if code == UNNAMED_CODE else ada_identifier(f"Error_{code}").upper()
    elif code == UNNAMED_CODE:
        return "unknown code" in message  # Its class has the library's name.
    else:
        expected = python_identifier(code)
    return re.fullmatch(rf"{re.escape(expected)}(_\d+)?", name) is not None


def _may_meet_unnamed_value(call: Call, raised: str) -> bool:
    """The stand-in writes no output whose type a rule has changed, and that may be an enumeration."""
    is_unwritten = any(argument.written and not argument.written.data for argument in call.arguments)
    return is_unwritten and raised.startswith("CONSTRAINT_ERROR")


def _check_values(findings: Findings, call: Call, layer: Layer, run: Run, logged: Logged) -> None:
    def check(part: str, word: str, label: int, sample: Sample) -> None:
        found = logged.data.get((word, label))
        if found is not None and sample.is_in(found):
            findings.agree(layer)
            return
        planned = _shown(sample.masked(sample.data))
        arrived = NOTHING if found is None else _shown(sample.masked(found))
        in_c, bound = (planned, arrived) if word == "got" else (arrived, planned)
        findings.differ(layer, f"{call.subject}, {part}", _FACTS[word], in_c, bound)

    if call.callee:
        due = 2 if call.counts_then_fills else 1
        findings.compare(layer, call.subject, "number of calls", due, logged.called.count(call.callee.number))
    several_arrays = sum(argument.role == "count-then-fill" for argument in call.arguments) > 1
    for position, argument in enumerate(call.arguments):
        if argument.role == "further" and layer.is_ada:
            continue
        if argument.written and (room := logged.data.get(("room", position))) is not None:
            subject = f"{call.subject}, {argument.name}"
            findings.differ(layer, subject, "bytes of room", len(argument.written.data), len(room))
            continue
        if call.callee and argument.passed:
            check(argument.name, "passed", position, argument.passed)
        if argument.behind:
            check(argument.name, "behind", position, argument.behind)
        is_in_a_record = several_arrays and layer.is_ada and argument.role == "count-then-fill"
        if argument.written and argument.role != "filled" and not is_in_a_record:
            check(argument.name, "got", position, argument.written)
    if run.result and not call.has_status and ("got", RESULT) in logged.data:
        # For a function that only fills a record, C's own call has given the result.
        result = replace(run.result, data=logged.data.get(("expected", 0), run.result.data))
        check("result", "got", RESULT, result)


def _shown(data: bytes) -> str:
    return data[:_MOST_BYTES_SHOWN].hex() + ("..." if len(data) > _MOST_BYTES_SHOWN else "") or "no bytes"
