import enum_width as lib

assert lib.top_get() == lib.TOP_SET
assert lib.huge_get() == lib.HUGE_FAR
