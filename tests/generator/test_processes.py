"""The child process that parses and plans, and what keeps a run short."""

import json
import os
import signal
import sys
import time

import pytest
from helpers import run

from bindgen.rules.origins import Origin, RuleError
from bindgen.support.child_process import ChildDiedError, in_child_process

# Runs bindgen, and prints what its own process has done.
OBSERVED = """
import atexit, gc, json, sys
from bindgen.__main__ import main
from bindgen.cli import main as commands

collections, forks = [], []
gc.collect()
gc.callbacks.append(lambda phase, details: collections.append(phase))
sys.addaudithook(lambda event, arguments: event == "os.fork" and forks.append(event))
atexit.register(lambda: print(json.dumps({
    "collections": len(collections),
    "is_frozen": gc.get_freeze_count() > 0,
    "forks": len(forks),
    "slow_imports": [name for name in ("bs4", "packaging") if name in sys.modules],
})))
main()
"""


def test_the_result_comes_from_another_process():
    with in_child_process(os.getppid) as wait_for_result:
        assert wait_for_result() == os.getpid()


def test_an_error_arrives_whole():
    origin = Origin(source="my.toml", line=3)

    def fail():
        raise RuleError(origin, "it does not fit.")

    with pytest.raises(RuleError) as raised, in_child_process(fail) as wait_for_result:
        wait_for_result()
    assert (raised.value.origin, str(raised.value)) == (origin, "my.toml:3: it does not fit.")


def test_a_child_that_dies_ends_the_wait():
    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(ChildDiedError), in_child_process(die) as wait_for_result:
        wait_for_result()


def test_leaving_the_block_ends_the_child():
    reading, writing = os.pipe()

    def linger():
        os.write(writing, str(os.getpid()).encode())
        time.sleep(600)

    with in_child_process(linger):
        child = int(os.read(reading, 20))
    os.close(reading)
    os.close(writing)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


@pytest.mark.usefixtures("toolkit")  # So that nothing is fetched.
def test_a_run_on_cuda_forks_once_collects_nothing_and_loads_no_slow_library(tmp_path):
    arguments = ["--cuda-version", "13.0", "--only", "cudaMalloc", "-o", "out"]
    printed = run(sys.executable, "-c", OBSERVED, *arguments, cwd=tmp_path).stdout
    observed = json.loads(printed.splitlines()[-1])
    assert observed == {"collections": 0, "is_frozen": True, "forks": 1, "slow_imports": []}
