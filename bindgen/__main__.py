"""The entry point. gprbuild's calls and repeated runs are answered here, before the rest is loaded."""

import sys

from bindgen.kernels.projects import roles
from bindgen.support.unchanged import Stamp


def main() -> None:
    arguments = sys.argv[1:]
    if role := roles.role_of(arguments):
        sys.exit(roles.run(role, arguments))

    stamp = Stamp(arguments)
    if printed := stamp.recall():
        sys.stderr.write(printed["notes"])
        print(printed["summary"])
        return

    from bindgen.cli.main import run

    sys.exit(run(arguments, stamp))


if __name__ == "__main__":
    main()
