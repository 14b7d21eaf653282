import re

import missing_symbols as lib

assert lib.present_first() == 1
assert lib.present_last() == 2

try:
    lib.added_later(1)
except AttributeError as error:
    expected = r"added_later is not in .*libmissing_symbols\.so, which may be older than the header\."
    assert re.fullmatch(expected, str(error)), error
else:
    raise AssertionError("the call of a missing function has returned")
