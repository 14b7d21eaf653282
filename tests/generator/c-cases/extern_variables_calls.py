from ctypes import string_at

import extern_variables as lib

lib.ev_counter.value = 20
assert lib.ev_hook() == 21
assert lib.ev_counter.value == 21
assert lib.ev_limits.low == -4
assert string_at(lib.ev_banner) == b"ready"
assert lib.ev_motto.value == b"steady"
assert list(lib.ev_table) == [7, 8, 9]
assert not hasattr(lib, "ev_local")
