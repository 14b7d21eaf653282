import asm_labels as lib

assert lib.clock_ticks() == 64
assert lib.clock_drift() == 65
assert lib.clock_phase() == 66
assert lib.clock_rate.value == 67
