import bitfields_mixed as lib

mixed = lib.mixed()
lib.mixed_fill(mixed)
assert mixed.lane == 5
assert mixed.count == 100000
assert mixed.port == 300
assert mixed.stamp == 0x200000001
assert mixed.last == 9

shared = lib.shared_unit()
lib.shared_unit_fill(shared)
assert bytes(shared) == bytes(lib.shared_unit(b"\1", 2748, b"\3"))
