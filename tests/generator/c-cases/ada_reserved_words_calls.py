from ctypes import c_int

import ada_reserved_words as lib

out = c_int()
assert lib.accept_one(4, out, lib.record(type=5, range=3)) == 5
assert out.value == 7
