from ctypes import byref

import aligned_attribute as lib

# One object could be aligned by chance.
for _ in range(20):
    assert lib.descriptor_misalignment(byref(lib.descriptor())) == 0
