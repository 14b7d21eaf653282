"""Random kernels, translated and run in the simulator under UBSan, do what the same Ada does on the host.

BINDGEN_SEEDS=N runs N seeds for each compiler, where CI runs one. BINDGEN_EVERY_BUILD adds the kernels
without checks, and an optimized build.
"""

import os
import re
from dataclasses import dataclass

import pytest
from helpers import BINDGEN, DEBIAN_13, ROOT_BY_GNAT, contents, gnats_in_turn, left_out_of_ci, run
from random_kernels.program import write_program
from random_loops import program as loops

SEED_COUNT = int(os.environ.get("BINDGEN_SEEDS", "1"))

# Enough for every shape of failing check to have its turn.
KERNEL_COUNT = 16

# It is the kernels that take time, to build. Their runs take little.
LOOP_KERNEL_COUNT = 40
FEW_LOOP_KERNELS = 10
RUNS_OF_A_LOOP_KERNEL = 400

# The Debian root starts its command with an empty environment, so `env` sets the variable inside it.
UNDER_UBSAN = ["env", "BINDGEN_UBSAN=1"]
BINDGEN_UNDER_UBSAN = {
    "native": [*UNDER_UBSAN, *BINDGEN],
    "gnat14": [*DEBIAN_13, *UNDER_UBSAN, "python3", "-m", "bindgen"],
}

# The data of these is known to fail every kind of check.
SEEDS_OF_CI = (1, 2)
REASONS = [
    "index check failed",
    "range check failed",
    "overflow check failed",
    "divide by zero",
    "discriminant check failed",
    "length check failed",
]


def compilers_and_seeds(first_seed):
    """Each compiler gets seeds of its own, so that CI sees more kernels for its time."""
    cases = []
    for count in range(SEED_COUNT):
        cases.append(("native", first_seed + 2 * count))
        cases.append(("gnat14", first_seed + 2 * count + 1))
    return cases


def of_one_compiler_in_ci(cases, turn):
    """Unless more seeds are asked for."""
    if SEED_COUNT > 1:
        return cases
    return [(compiler, seed) for compiler, seed in cases if compiler in gnats_in_turn(turn)]


def simulate(folder, compiler, switches, verdict):
    """The output of the program in folder/sources, which compares the two sides itself."""
    build = [*BINDGEN_UNDER_UBSAN[compiler], "build", folder / "sources", "--simulate", *switches]
    run(*build, "-o", folder / "program")
    output = run(*ROOT_BY_GNAT[compiler], folder / "program", timeout=240).output
    assert verdict in output.splitlines()
    assert "runtime error" not in output, "UBSan has a finding"
    return output


def output_of_program(folder, compiler, seed, switches):
    checks_may_fail = "--no-checks" not in switches
    write_program(folder / "sources", seed, KERNEL_COUNT, checks_may_fail)
    return simulate(folder, compiler, switches, verdict="random_kernels: ok")


def reasons_in(output):
    raised = "\n".join(line for line in output.splitlines() if line.startswith("both raised"))
    return [reason for reason in REASONS if reason in raised]


@pytest.mark.parametrize(
    ("compiler", "seed"), of_one_compiler_in_ci(compilers_and_seeds(first_seed=1), turn=0)
)
def test_results_and_failed_checks_are_the_hosts(tmp_path, compiler, seed):
    output = output_of_program(tmp_path, compiler, seed, ["--debug"])
    if seed in SEEDS_OF_CI:
        assert reasons_in(output) == REASONS
    else:
        # By chance, the data of some seeds passes one kind of check in every run.
        assert reasons_in(output) != []


@left_out_of_ci
@pytest.mark.parametrize(("compiler", "seed"), compilers_and_seeds(first_seed=10_001))
def test_results_without_checks_are_the_hosts(tmp_path, compiler, seed):
    output = output_of_program(tmp_path, compiler, seed, ["--debug", "--no-checks"])
    assert reasons_in(output) == []


@left_out_of_ci
@pytest.mark.parametrize("compiler", gnats_in_turn(1))
def test_an_optimized_build_agrees_too(tmp_path, compiler):
    """One fixed seed, because GCC's optimizer gets some random Ada wrong on the host."""
    output = output_of_program(tmp_path, compiler, seed=20_001, switches=[])
    assert reasons_in(output) == REASONS


def test_a_seed_always_gives_the_same_program(tmp_path):
    first = write_program(tmp_path / "first", seed=7, kernel_count=4, checks_may_fail=True)
    second = write_program(tmp_path / "second", seed=7, kernel_count=4, checks_may_fail=True)
    assert contents(first) == contents(second)


@dataclass
class LoopRuns:
    passed: int
    handled: int  # Failed under a handler.
    unhandled: int


def run_loops(folder, compiler, seed, build, kernel_count):
    loops.write_program(folder / "sources", seed, kernel_count, RUNS_OF_A_LOOP_KERNEL, build)
    output = simulate(folder, compiler, ["--debug", *build.value], verdict="random_loops: ok")
    counts = re.search(r"all runs: passed (\d+), handled (\d+), unhandled (\d+)", output)
    passed, handled, unhandled = map(int, counts.groups())
    return LoopRuns(passed, handled, unhandled)


@pytest.mark.parametrize(
    ("compiler", "seed"), of_one_compiler_in_ci(compilers_and_seeds(first_seed=1), turn=1)
)
def test_loops_fail_just_where_the_hosts_do(tmp_path, compiler, seed):
    runs = run_loops(tmp_path, compiler, seed, loops.Build.SURVIVING, LOOP_KERNEL_COUNT)
    run_count = LOOP_KERNEL_COUNT * RUNS_OF_A_LOOP_KERNEL
    assert runs.passed > run_count / 3
    assert runs.handled > run_count / 10
    assert runs.unhandled > run_count / 10


@pytest.mark.parametrize("seed", range(10_001, 10_001 + SEED_COUNT))
def test_loops_agree_where_a_failure_is_fatal(tmp_path, seed):
    runs = run_loops(tmp_path, "native", seed, loops.Build.FATAL, FEW_LOOP_KERNELS)
    assert runs.passed > FEW_LOOP_KERNELS * RUNS_OF_A_LOOP_KERNEL / 4
    assert runs.handled > 0
    assert runs.unhandled > 0


@pytest.mark.parametrize("seed", range(20_001, 20_001 + SEED_COUNT))
def test_loops_without_checks_agree_where_none_would_fail(tmp_path, seed):
    runs = run_loops(tmp_path, "native", seed, loops.Build.UNCHECKED, FEW_LOOP_KERNELS)
    assert runs.passed > FEW_LOOP_KERNELS * RUNS_OF_A_LOOP_KERNEL / 4


def test_a_seed_always_gives_the_same_loops(tmp_path):
    options = {"seed": 7, "kernel_count": 8, "run_count": 10, "build": loops.Build.SURVIVING}
    first = loops.write_program(tmp_path / "first", **options)
    second = loops.write_program(tmp_path / "second", **options)
    assert contents(first) == contents(second)
