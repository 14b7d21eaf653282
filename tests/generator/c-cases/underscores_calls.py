import underscores as lib

assert lib._step() == 1
assert lib.step_() == 2
assert lib.step__two() == 3
assert lib.step_two() == 4
