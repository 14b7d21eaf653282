import bitfields_zero_width as lib

gaps = lib.gaps()
lib.gaps_fill(gaps)
assert (gaps.a, gaps.b, gaps.c, gaps.d) == (5, 9, 2, 20000000)
