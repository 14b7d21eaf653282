import struct_by_value as lib

for result in (
    lib.next_two_floats(lib.two_floats(1, 2)),
    lib.next_int_float(lib.int_float(1, 2)),
    lib.next_double_int(lib.double_int(1, 2)),
    lib.next_float_gap(lib.float_gap(1, 2)),
):
    assert (result.a, result.b) == (2, 3), result

longs = lib.next_three_longs(lib.three_longs(1, 2, 3))
assert (longs.a, longs.b, longs.c) == (2, 3, 4)

unaligned = lib.next_unaligned(lib.unaligned(b"a", 2))
assert (unaligned.a, unaligned.b) == (b"b", 3)

assert list(lib.next_float_array(lib.float_array((1, 2, 3))).v) == [2, 3, 4]
