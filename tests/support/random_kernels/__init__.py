"""Writes programs of random Ada kernels that check themselves against the host.

Each kernel's work is an ordinary procedure. The program runs it on the host and as a kernel, on the same
data, and compares the results, or the checks that failed. `python -m random_kernels --help` says how to
write one.

The Ada is legal and has one possible outcome, because of three rules:

- An expression has no effect and never fails a check. Only the statements of `failing_checks` do.
- Floating point values are multiples of a quarter and small, so fusing operations changes nothing.
- A subprogram is never given a variable that it can also reach by name.

| Module | Job |
|---|---|
| `ada_types`, `random_types` | What a type is; choosing those of a program |
| `type_functions` | For each type, `Make_T` of a random word, and `Digest_T` back to a word |
| `scope` | What can be named at a point |
| `expressions`, `statements`, `loops`, `slices`, `failing_checks` | The shapes of code, in a list in each |
| `kernel`, `program` | Putting them together |
| `harness/` | The Ada that is the same in every program |

To add a shape, write a function and put it into its module's list.
"""
