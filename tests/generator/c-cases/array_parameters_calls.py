from ctypes import c_char_p, c_double, c_int

import array_parameters as lib

digest = lib.digest_t()
lib.digest_set(digest)
assert lib.digest_sum(digest) == 10
assert lib.corner((c_int * 3 * 2)((1, 2, 3), (4, 5, 6))) == 6
assert lib.second((c_int * 2)(1, 2)) == 2
assert lib.last_of(2, (c_double * 2)(1, 2.5)) == 2.5
assert lib.first_letter((c_char_p * 2)(b"a", b"b")) == ord("b")
