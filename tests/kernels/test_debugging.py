"""What gdb shows of a kernel after `bindgen build --simulate --debug`."""

import re
import shutil
from pathlib import Path

import pytest
from build_messages import place_of
from helpers import BINDGEN_BY_GNAT, DEBIAN_13, ROOT, bindgen, gnats_in_turn, run
from one_kernel import program

SOURCES = ROOT / "tests/programs/debugged"
SEPARATOR = "==== next command ===="


def gdb(executable, *commands):
    """What each command prints."""
    # Without a shell, only the program itself loads the libraries that lie beside it.
    arguments = ["-ex", "set startup-with-shell off", "-ex", "set environment LD_LIBRARY_PATH ."]
    for command in commands:
        arguments += ["-ex", f"echo {SEPARATOR}", "-ex", command]
    # Errors go to stderr, and must stay in their order among the rest.
    merging = ["sh", "-c", '"$@" 2>&1 || true', "-"]
    done = run(*merging, "gdb", "-batch", "-nx", *arguments, executable, cwd=executable.parent, timeout=120)
    return [text.strip() for text in done.stdout.split(SEPARATOR)[1:]]


def answers_at(executable, stop, *commands):
    """What the commands print at the line whose comment has the name `stop` in brackets."""
    place = place_of(SOURCES, f"[{stop}]")
    _, _, *answers = gdb(executable, f"tbreak {place}", "run", *commands)
    return answers


def value_in(answer):
    """Without gdb's number for it, as in "$1 = 42"."""
    return re.sub(r"^\$\d+ = ", "", answer)


def take_out_of_debian_13(executable):
    """gdb runs outside that root, so the program gets the root's loader and libraries beside it."""
    listed = run(*DEBIAN_13, "ldd", executable).stdout
    loader_and_libraries = re.findall(r"/\S+", listed)
    run(*DEBIAN_13, "cp", "--dereference", *loader_and_libraries, executable.parent)

    # Only the loader's line starts with a path. The new one is padded, so that nothing moves in the file.
    loader = re.search(r"^\s*(/\S+)", listed, re.MULTILINE)[1]
    beside = f"./{Path(loader).name}".ljust(len(loader), "\0")
    executable.write_bytes(executable.read_bytes().replace(loader.encode(), beside.encode(), 1))


@pytest.fixture(scope="module", params=gnats_in_turn(1))
def executable(request, tmp_path_factory):
    folder = shutil.copytree(SOURCES, tmp_path_factory.mktemp("debugged") / "program")
    run(*BINDGEN_BY_GNAT[request.param], "build", "--simulate", "--debug", folder)
    if request.param == "gnat14":
        take_out_of_debian_13(folder / "main-simulated")
    return folder / "main-simulated"


def test_gdb_stops_inside_a_kernel(tmp_path):
    program(tmp_path, 'Put_Line ("got ", Given);', params="Given : Integer", arguments="42")
    bindgen("build", "--simulate", "--debug", tmp_path)
    _, stop, given = gdb(tmp_path / "main-simulated", "break k.adb:4", "run", "print Given")
    assert "k.run (given=42)" in stop
    assert given == "$1 = 42"


# For each stop in tests/programs/debugged, what gdb must print of each expression.
VALUES = {
    "call": {
        "Given": "42",
        "V.all": "(2 => 0.5, 1.5, 2.5)",
        "V (3)": "1.5",
        "V'First": "2",
        "V'Last": "4",
        # The host has changed its own copies of these two, and no kernel uses the second.
        "Counter": "100",
        "K.Counter": "100",
        "Unused": "<optimized out>",
        "Table": "(-1 => 7, 8, 9)",
    },
    "first loop": {"I": "1", "Total": "84"},
    "second loop": {"I": "green", "Total": "87"},
    "scalars": {
        "Limit": "12",
        "Small": "-3",
        "Large": "-1099511627776",
        "Wrapped": "200",
        "Ratio": "1.5",
        "Precise": "-0.25",
        "Level": "-2.375",
        "Price": "12.5",
        "Share": "2",
        "Done": "true",
        "Letter": "120 'x'",
        "Hue": "green",
        "Hue = Green": "true",
        "Coded": "low",
        "Bounded": "5",
        "Aligned": "78",
        "Table (0)": "6",
    },
    "inlined": {"Amount": "90", "Sum": "191"},
    "composites": {
        "Origin": "(x => 3, y => -4)",
        "Across": "3",
        "Circle": "(kind => red, id => 1, radius => 2.5)",
        "Square": "(kind => blue, id => 2, width => 30, height => 40)",
        "Shapes (2).Height": "40",
        "Cold": "(level => -3, below => 11)",
        "Hot": "(level => 3, above => 104 'h')",
        "Word": "(is_word => true, initial => 99 'c', early => 3)",
        "Box.Items": "(5, 6)",
        "Box.After": "99",
        "Sized.Items": "(4, 4, 4)",
        "Sized.After": "98",
        "Child": "(first => 1, second => 3)",
        "Framed": "(cells => (-1 => 5, 6), corner => (x => 1, y => 2))",
        "Framed.Cells (0)": "6",
        "Offset": "(-2 => 10, 20, 30)",
        "Offset (-1)": "20",
        "Grid": "(5 => (green => 1, 2), (green => 3, 4))",
        "Grid (6, Green)": "3",
        "By_Code (Middle)": "2",
        "By_Key ('c')": "255",
        "Varying": "(3 => 3, -1, 3, 3)",
        "Varying'Last": "6",
        "Plane (3, Green)": "9",
        "Rows": "((1, 1, 1), (2, 2, 2))",
        "Spaced (2)": '"def"',
        "Names": '(7 => (length => 1, text => "x"), (length => 3, text => "abc"))',
        "Names (8).Text": '"abc"',
        "Kept": "(4 => 44, 55)",
        "Text": '"hello"',
        "Bits": "(3 => true, false, false, true, true)",
        "Bits (6)": "true",
        "Switches (10)": "false",
        "Switches (11)": "true",
        "Board": "((4 => true, false, true), (4 => false, false, true))",
        "Steps": "(-4, 0, 3)",
        "Head": "(on => true, step => -2, hue => blue)",
        "Dated": "(made => (raw_bytes => (5)), sold => true)",
        "Wire": "(raw_bytes => (1, 2))",
        "Pointer.Next.all": "(value => 2, next => 0x0)",
    },
    "element": {"Item": "10"},
    "parameters": {
        "Items": "(-2 => 10, 20, 30)",
        "Items'First": "-2",
        "Grid (6, Blue)": "4",
        "Bits": "(3 => true, false, false, true, true)",
        "Names": '(7 => (length => 1, text => "x"), (length => 3, text => "abc"))',
        "Names (8).Text": '"abc"',
        "Where": "(x => 3, y => -4)",
        "Box.Items": "(5, 6)",
        "Box.After": "99",
        "Sum": "60",
    },
    "inner": {"By": "10", "Seen": "5", "Hidden": "6", "Count": "2", "Varying": "(7, 7)"},
    "shared": {"K.Tile.Data": "(0 => 50, 51)"},
    "host": {"K.Counter": "-1"},
}


@pytest.mark.parametrize("stop", VALUES)
def test_prints_ada_values(executable, stop):
    expected = VALUES[stop]
    answers = answers_at(executable, stop, *(f"print {name}" for name in expected))
    printed = {name: value_in(answer) for name, answer in zip(expected, answers, strict=True)}
    assert printed == expected


def test_shows_only_bytes_of_what_gdb_would_misread(executable):
    (board,) = answers_at(executable, "parameters", "print Board")
    assert re.fullmatch(r"\(raw_bytes => \([\d, ]*\)\)", value_in(board))


def test_steps_by_ada_lines(executable):
    commands = ["break k.run", "run", "next", "step", "finish", "next", "next"]
    _, start, call, callee, back, loop, body = gdb(executable, *commands)
    assert "k.run (given=42, v=...)" in start
    assert start.endswith("[start]")
    assert call.endswith("[call]")
    assert callee.startswith("k.twice (n=42)")
    assert callee.endswith("[twice]")
    assert back.endswith("Value returned is $1 = 84")
    assert loop.endswith("[loop]")
    assert body.endswith("[first loop]")


def test_steps_over_the_simulators_own_code(executable):
    (after,) = answers_at(executable, "element", "step")
    assert after.endswith("for Item of Items loop")


def test_steps_over_a_barrier_and_stays_in_its_thread(executable):
    after, thread = answers_at(executable, "barrier", "next", "print Me")
    assert after.endswith("[shared]")
    assert value_in(thread) == "0"


def test_each_frame_has_its_own_variables(executable):
    trace, _, outer = answers_at(executable, "recursion", "backtrace 5", "up 2", "print N")
    # Each subprogram's name, with its first parameter.
    calls = re.findall(r"(k\.\w+) \((\w+=\d+)", trace)
    assert calls == [
        ("k.factorial", "n=0"),
        ("k.factorial", "n=1"),
        ("k.factorial", "n=2"),
        ("k.factorial", "n=3"),
        ("k.run", "given=42"),
    ]
    assert value_in(outer) == "2"


def test_lists_only_adas_locals(executable):
    (listed,) = answers_at(executable, "first loop", "info locals")
    assert listed.splitlines() == ["i = 1", "total = 84"]
    _, listed = answers_at(executable, "inner", "up", "info locals")
    assert listed.splitlines() == ["seen = 5", "hidden = 6", "varying = (7, 7)"]


def test_sets_a_variable(executable):
    _, rest = answers_at(executable, "end", "set variable Total := 1234", "continue")
    assert "total 1234" in rest.splitlines()
