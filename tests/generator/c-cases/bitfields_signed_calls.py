import bitfields_signed as lib

trim = lib.trim()
lib.trim_fill(trim)
assert trim.coarse == -11
assert trim.sign == -1
assert trim.stage == 3
assert trim.armed == 0
assert trim.fired == 1
assert trim.fine == -70000
