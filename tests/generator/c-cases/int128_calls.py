import int128 as lib

assert lib.wide_product(2**63, 6) == 3 * 2**64
assert lib.wide_high(lib.WIDE_BIT) == 2**36
