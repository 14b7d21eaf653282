import os
import sys

from bindgen.kernels.projects import roles
from bindgen.support.unchanged import Stamp


def main() -> None:
    if role := roles.role_of(sys.argv[1:]):
        sys.exit(roles.run(role, sys.argv[1:]))
    stamp = Stamp(sys.argv[1:])
    if answer := stamp.recall():
        notes, summary = answer
        sys.stderr.write(notes)
        print(summary)
        return
    from bindgen.cli.main import run

    status = run(sys.argv[1:], stamp)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # Freeing the model object by object would take a tenth of the run.


if __name__ == "__main__":
    main()
