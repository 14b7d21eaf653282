"""Says, in the user's terms and at the user's line, what cannot run on the device."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from bindgen.kernels.report import Constant, Kernel, Launch, Place
from bindgen.support.errors import JobError

# By the kind that the plugin gives.
OBSTACLES = {
    "large frame": "a GPU gives a thread at most 512 KB for its local objects, and these take more. "
    "Use device memory",
    "thread-local": "the device has no thread-local storage. Use a local variable",
    "initialized": "a variable in shared memory cannot have an initial value. Assign to it in the kernel",
    "constant write": "this writes to constant memory, which only the host can. Use Set",
    "wide atomic": "the device has no atomic access to over eight bytes. Use a smaller object, or Volatile",
    "inline PTX": "in this inline PTX, {detail}",
    "unknown": "bindgen cannot translate this for the device ({detail}). Write it another way",
}
TOO_MUCH_SHARED = "it has more than 48 KB of static shared memory. Use dynamic shared memory"
MOST_STATIC_SHARED_BYTES = 48 << 10
MOST_PARAMETER_BYTES = 4 << 10
_MOST_CONSTANT_BYTES = 64 << 10
_HOST_ONLY = (
    (
        "ada__(wide_)*text_io|ada__(integer|float)_text_io|gnat__io",
        "Text_IO cannot run on the device. Use CUDA.Device.Put_Line",
    ),
    (
        "system__(file|sequential|direct)_io|ada__streams__stream_io|ada__directories",
        "files cannot be used on the device",
    ),
    (
        "system__task|ada__task|ada__(real_time|calendar)__delays|ada__synchronous",
        "tasks, protected objects and delays cannot run on the device",
    ),
    (
        "cuda__storage",
        "the device cannot allocate from CUDA's storage pools and models. Allocate on the host",
    ),
    (
        "ada__tags__(internal|descendant)_tag",
        "the device keeps no table of tags by their external names. Pass the tag itself",
    ),
    ("cuda__(runtime|driver)_api|cu(da)?[A-Z]", "CUDA's API cannot be called on the device"),
    (
        "cuda_long_long_float_mathematics",
        "the device has no elementary functions for Long_Long_Float. Use Long_Float",
    ),
    ("__gnat_init_float", "the device has no 'Image or 'Value for Long_Long_Float. Use Long_Float"),
    (
        ".*_003a_003a",  # GNAT's spelling of `::`.
        "a function in a namespace cannot be imported. Call it from a __device__ function outside",
    ),
    ("cuda__internal", "a kernel cannot launch another kernel"),
)
_OVERLOADED = (
    "\nIf that line is a pragma CUDA_Execute: GNAT cannot choose among overloaded kernels there. "
    "Launch a renaming, as in `procedure Add_Floats (A : Floats) renames Add;`."
)
_IN_GENERIC = (
    "\nGNAT allows CUDA_Global neither in a generic nor on a renaming or an instance. After the declaration "
    'of the procedure or the instance, write instead: pragma Machine_Attribute (NAME, "cuda_global");'
)
_FAILED_INLINING = (
    "\nIf that line calls an Inline function whose result is unconstrained, take the Inline away: "
    "GNAT fails on some of those."
)
_MISPLACED_ASPECT = re.compile(r'must reside in a library-level package|aspect "CUDA_Global"', re.IGNORECASE)
_CRASH = re.compile(r"GNAT BUG DETECTED|internal compiler error|sorry, unimplemented")


class RefusalError(JobError):
    def __init__(self, problems: Iterable[str]) -> None:
        super().__init__("\n".join(dict.fromkeys(problems)))


def ada_name(symbol: str) -> str:
    if "__" not in symbol.strip("_"):
        return symbol
    plain = re.sub(r"(__\d+|X[bn]*|[.$].*|__cuda_entry)$", "", symbol.removeprefix("_ada_"))
    plain = re.sub("___elab[sb]$", "'Elaboration", plain)
    return plain.replace("__", ".").title().replace("Cuda.", "CUDA.")


def known_reason(symbol: str) -> str | None:
    return next((text for pattern, text in _HOST_ONLY if re.match(pattern, symbol)), None)


def why_missing(symbol: str, needed_by: str | None = None) -> str:
    """`needed_by` is a subprogram of GNAT's library that comes to the symbol."""
    name = ada_name(needed_by or symbol)
    return known_reason(symbol) or f"{name} exists only on the host, so device code cannot use it"


def users_place(places: Iterable[Place], sources: dict[str, Path]) -> Place | None:
    """The first of the places that is in one of the user's own files."""
    found = ((sources.get(Path(place.file).name), place.line) for place in places)
    return next((Place(str(shown(path)), line) for path, line in found if path), None)


def shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def check_kernels(kernels: Iterable[Kernel], sources: dict[str, Path]) -> None:
    unfit = (kernel for kernel in kernels if kernel.problem)
    refuse_any([(each.place, f"kernel {ada_name(each.entity)}: {each.problem}") for each in unfit], sources)


def check_launches(
    launches: Iterable[Launch], can_launch: Callable[[str], bool], sources: dict[str, Path]
) -> None:
    """`can_launch` is given an entity."""
    problems = []
    for launch in launches:
        if launch.problem:
            problems.append((launch.place, launch.problem))
        elif not can_launch(launch.entity):
            name = ada_name(launch.entity)
            text = f"{name} is not in the fat binary. Give it a body and the aspect CUDA_Global"
            problems.append((launch.place, text))
    refuse_any(problems, sources)


def parameter_bytes(sizes_and_alignments: list[tuple[int, int]]) -> int:
    end = 0
    for size, alignment in sizes_and_alignments:
        padding = -end % alignment
        end += padding + size
    return end


def check_sizes(kernels: list[Kernel], constants: list[Constant], sources: dict[str, Path]) -> None:
    """Holds parameters and constant memory to what every supported GPU and driver has."""
    problems = []
    for kernel in kernels:
        if parameter_bytes([(param.size, param.align) for param in kernel.params]) > MOST_PARAMETER_BYTES:
            problems.append((kernel.place, "its parameters take more than 4 KB. Pass an access value"))
    if sum(constant.size for constant in constants) > _MOST_CONSTANT_BYTES:
        largest = max(constants, key=lambda constant: constant.size)
        text = f"constant memory holds 64 KB in all. Put {ada_name(largest.symbol)} into device memory"
        problems.append((kernels[0].place if kernels else largest.place, text))
    refuse_any(problems, sources)


def refuse_any(problems: list[tuple[Place, str]], sources: dict[str, Path]) -> None:
    if problems:
        raise RefusalError(f"{users_place([place], sources) or place}: {text}." for place, text in problems)


def compiler_failure(output: str, what: str) -> JobError:
    if not _CRASH.search(output):
        if "context requires function call, found procedure name" in output:
            output += _OVERLOADED
        if _MISPLACED_ASPECT.search(output):
            output += _IN_GENERIC
        if "error in inlined body" in output:
            output += _FAILED_INLINING
        lines = (
            line
            for line in output.strip().splitlines()
            if not re.match("(gnatmake|gprbuild|collect2):", line)
        )
        return JobError(f"the build for {what} failed:\n" + ("\n".join(lines).strip() or output.strip()))
    place = re.search(r"([\w/.-]+\.ad[sb]:\d+)", output)
    unit = re.search(r"In function .([\w.$]+)", output)
    reason = re.search(r"(?:sorry, unimplemented|internal compiler error): (.*)", output)
    where, why = f"{place[1]}: " if place else "", f" ({reason[1]})" if reason else ""
    return JobError(
        f"{where}GCC cannot compile {ada_name(unit[1]) if unit else 'this'} for {what}{why}. "
        f"Write the construct there another way.{_FAILED_INLINING}"
    )
