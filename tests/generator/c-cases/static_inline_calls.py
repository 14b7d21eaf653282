import static_inline as lib

assert lib.pitch_area(lib.pitch_make(3, 4)) == 12
assert lib.pitch_units(65) == 2
assert lib.pitch_twice(4) == 8
