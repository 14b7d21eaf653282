"""Tests every idiomatic function of a snapshot against a C library that stands in for CUDA.

The library has the real prototypes. It checks each argument, and fills each output. Caller and library agree on
the values by rule, so neither knows anything of a particular function:

- Argument number k is made of the byte 0x10 + k. If it is a string, it is "sk".
- Its output is made of the byte 0x50 + k, and the function's own result of 0x4F. If that is text, it is "r".
- Every count is 3.

The library prints a line for each wrong argument. A caller prints one line for each function: its name and the
first byte of each output.

| Module | Job |
|---|---|
| `functions` | The functions of a manifest, and the values that the rules give them |
| `c_library`, `prelude.h` | Writes the library |
| `ada_caller`, `main.adb.in` | Writes the Ada program that calls every function |
| `ada_specs` | Reads the profiles that this program needs |
| `python_caller` | Is the Python program that calls every function |
"""
