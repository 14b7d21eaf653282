import union_by_value as lib

assert lib.twice_float_or_int(lib.float_or_int(1.5)).f == 3
assert lib.twice_only_floats(lib.only_floats(1.5)).f == 3
assert lib.twice_large(lib.large(1.5)).f == 3
assert lib.twice_wide_mix(lib.wide_mix((0, 1.5))).s.f == 3

tagged = lib.twice_tagged(lib.tagged(1, (1.5,), 2))
assert tagged.u.f == 3
assert tagged.extra == 4
