import case_only_names as lib

assert lib.fetchRow(1, 2) == 12
assert lib.FetchRow(1, 2) == 102
