import argparse
from pathlib import Path

from random_kernels.program import write_program

parser = argparse.ArgumentParser(
    prog="python -m random_kernels",
    description="Writes a program of random kernels. Build it with --debug, so that the host is not optimized.",
)
parser.add_argument("seed", type=int)
parser.add_argument("folder", type=Path)
parser.add_argument("--kernels", type=int, default=24, help="how many; 24 by default")
parser.add_argument("--no-checks", action="store_true", help="for a build with that option: no check fails")
parser.add_argument("--only", type=int, metavar="NUMBER", help="leave out every kernel but this one")
arguments = parser.parse_args()

write_program(
    arguments.folder,
    seed=arguments.seed,
    kernel_count=arguments.kernels,
    checks_may_fail=not arguments.no_checks,
    only=arguments.only,
)
