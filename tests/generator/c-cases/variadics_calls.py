import variadics as lib

assert lib.sum_ints(3, 1, 2, 4) == 7
assert lib.sum_scaled(2, 2, 1.5, 2.5) == 8
assert lib.unprototyped() == 8
