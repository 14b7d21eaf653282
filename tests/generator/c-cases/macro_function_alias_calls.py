import macro_function_alias as lib

assert lib.poolReserve(1) == 2
assert lib.poolFlush() == 3
assert lib.poolCount() == 4
assert lib.poolSize() == 4
