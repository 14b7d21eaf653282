"""Writes programs of random loops whose checks only just pass or only just fail, and compares with the host.

They test whatever moves, merges or removes checks: the device must fail the check that the host fails first,
and no other, and a handler must see the same state. `python -m random_loops --help` says how to write one.

The generator does not know when a kernel fails. The program finds that out on the host, by searching for
neighbouring arguments with different outcomes: see `harness/edges.ads`. The generator keeps to three rules:

- The checks of one line depend on each other, or have the same reason. So their order is certain.
- Every loop is short. Both of its bounds are *positions*, which lie near the arrays' bounds wherever those
  are, or both are *offsets*, which lie near zero. Any other loop has an exit, or a check that must end it.
- Floating point values are only added and scaled by powers of two, so fusing operations changes nothing.

| Module | Job |
|---|---|
| `scope` | Where lines go, and what can be named there |
| `variables`, `subprograms` | What a kernel declares, once a shape uses it |
| `indices`, `elements`, `conditions`, `statements`, `loops` | The shapes of code, in a table in each |
| `nests` | Which loops and statements go into which |
| `kernel`, `program` | Putting them together |
| `harness/` | The Ada that is the same in every program |

To add a shape, write a function and put it into its module's table, with a weight.

The order in which the shapes draw from `random` decides the text of a seed. An argument of `one_of` is evaluated,
and so draws and declares, even if it is not the one chosen.
"""
