import vector_types as lib

total = lib.vec_add(lib.vec4f(1, 2, 3, 4), lib.vec4f(1, 1, 1, 1))
assert list(total) == [2, 3, 4, 5]
assert lib.vec_last(total) == 5
