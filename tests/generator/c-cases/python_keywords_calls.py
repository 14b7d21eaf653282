import python_keywords as lib

# The C names `import_` and `nonlocal_` stay, so the keywords get a second underscore.
assert lib.import__(5, 3) == 2
assert lib.import_() == 77
assert lib.nonlocal__ == 21
assert lib.nonlocal_ == 22
