import bitfields_packed as lib

wire = lib.wire()
lib.wire_fill(wire)
assert bytes(wire) == bytes(lib.wire(6, 0x40000001, -33, 2**63 + 3, 1))
assert wire.skew == -33
