import argparse
from pathlib import Path

from random_loops.program import Build, write_program

parser = argparse.ArgumentParser(
    prog="python -m random_loops",
    description="Writes a program of random loops. Build it with --debug, so that the host is not optimized, "
    "and with --survive-failures unless an option here says otherwise.",
)
parser.add_argument("seed", type=int)
parser.add_argument("folder", type=Path)
parser.add_argument("--kernels", type=int, default=48, help="how many; 48 by default")
parser.add_argument("--runs", type=int, default=300, help="of each kernel; 300 by default")
parser.add_argument("--only", type=int, metavar="NUMBER", help="leave out every kernel but this one")
builds = parser.add_mutually_exclusive_group()
builds.add_argument(
    "--fatal",
    dest="build",
    action="store_const",
    const=Build.FATAL,
    help="for a build without --survive-failures: few runs end in an unhandled exception",
)
builds.add_argument(
    "--no-checks",
    dest="build",
    action="store_const",
    const=Build.UNCHECKED,
    help="for a build with that option: only the runs that pass their checks are compared",
)
parser.set_defaults(build=Build.SURVIVING)
arguments = parser.parse_args()

write_program(
    arguments.folder,
    seed=arguments.seed,
    kernel_count=arguments.kernels,
    run_count=arguments.runs,
    build=arguments.build,
    only=arguments.only,
)
