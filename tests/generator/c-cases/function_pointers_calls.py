import function_pointers as lib

subtract = lib.pick(1)
assert subtract(5, 3) == 2

dispatch = lib.dispatch()
lib.dispatch_fill(dispatch)
assert dispatch.op[1](9, 4) == 5
multiply = dispatch.choose(b"x")
assert multiply(1.5, 2) == 3

assert lib.apply(lib.binary_fn(int.__mul__), 4, 5) == 20
assert lib.apply(lib.int_add, 4, 5) == 9
assert lib.apply(None, 4, 5) == -1
