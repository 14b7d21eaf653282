"""Reads what a build or a built program says, so that a test can expect a message whole."""

import re

FIRST_THREAD = "block: [0,0,0], thread: [0,0,0]"
STARTER_OUTPUT = "The kernel doubled every value.\n"

# As in "main.adb:4: warning: ...". GNAT's own warnings have a column too.
_OUR_WARNING = re.compile(r"^[^:\n]+:\d+: warning: .*$", re.MULTILINE)


def warnings_in(stderr):
    return _OUR_WARNING.findall(stderr)


def last_lines(text, count):
    """Blank ones do not count."""
    lines = [line for line in text.splitlines() if line]
    return lines[-count:]


def last_line(text):
    (line,) = last_lines(text, 1)
    return line


def fits(text, template):
    """Whether they are the same, but for each "..." of the template. That stands for another tool's words."""
    pieces = [re.escape(piece) for piece in template.split("...")]
    return re.fullmatch(".*".join(pieces), text, re.DOTALL) is not None


def place_of(folder, text, files="*.ad[bs]"):
    """The one line of the folder's Ada that holds the text, as "k.adb:4"."""
    places = []
    for path in folder.glob(files):
        for number, line in enumerate(path.read_text().splitlines(), start=1):
            if text in line:
                places.append(f"{path.name}:{number}")
    assert len(places) == 1, f"{text!r} is at {places}"
    return places[0]


def unhandled(error, message):
    """GNAT's line for an exception of CUDA's that has ended the program."""
    return f"raised CUDA.EXCEPTIONS.ERROR_{error.upper()} : {message}"


def unhandled_failure(place, text):
    """The same for a failure of the first thread, of which Device_Synchronize has heard."""
    return unhandled("cudaErrorAssert", f"cudaDeviceSynchronize: {place}: {FIRST_THREAD}: {text} (code 710)")
