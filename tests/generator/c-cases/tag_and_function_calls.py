import tag_and_function as lib

[pointer_to_the_struct] = lib.usage.argtypes
usage = pointer_to_the_struct._type_()
assert lib.usage(usage) == 0
assert usage.bytes == 4096
assert lib.level.value == 1
