from ctypes import byref

import opaque_handles as lib

handle = lib.ctx_t()
assert lib.ctx_open(byref(handle)) == 0
assert lib.ctx_id(handle) == 31
assert lib.ctx_t is not lib.blob_t
