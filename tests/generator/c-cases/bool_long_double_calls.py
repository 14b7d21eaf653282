import bool_long_double as lib

assert lib.bool_not(False) is True
assert lib.long_half(5) == 2.5
assert lib.long_after(1, 20, 300) == 321
