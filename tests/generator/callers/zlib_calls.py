import ctypes
import zlib

import zlib_h

zeros = (ctypes.c_ubyte * 500)()
packed = (ctypes.c_ubyte * 99)()
size = ctypes.c_ulong(len(packed))
assert zlib_h.compress(packed, size, zeros, len(zeros)) == zlib_h.Z_OK
assert zlib.decompress(bytes(packed)[: size.value]) == bytes(zeros)

assert zlib_h.zlibVersion() == zlib_h.ZLIB_VERSION
