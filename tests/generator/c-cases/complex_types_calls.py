import complex_types as lib

assert complex(lib.conj_single(1 + 2j)) == 1 - 2j
assert complex(lib.conj_double(1 + 2j)) == 1 - 2j
assert complex(lib.conj_long(1 + 2j)) == 1 - 2j
