import ctypes


# The classes of this part are the structs of bindgen's device_state.h.
class _Failure(ctypes.Structure):
    _fields_ = (
        ("block", ctypes.c_uint * 3),
        ("thread", ctypes.c_uint * 3),
        ("line", ctypes.c_uint),
        ("file", ctypes.c_char * 128),
        ("text", ctypes.c_char * 356),
    )

    def __str__(self) -> str:
        block, thread = (",".join(map(str, each)) for each in (self.block, self.thread))
        place = f"{self.file.decode(errors='replace')}:{self.line}"
        return f"{place}: block: [{block}], thread: [{thread}]: {self.text.decode(errors='replace')}"


class _FailureRecord(ctypes.Structure):
    _fields_ = (("is_complete", ctypes.c_uint), ("failure", _Failure))


class _DeviceState(ctypes.Structure):
    _fields_ = (
        ("record", ctypes.c_void_p),
        ("stack_bytes", ctypes.c_uint64),
        ("object_bytes", ctypes.c_uint64),
        ("bytes_above_objects", ctypes.c_uint64),
        ("lock_owner", ctypes.c_uint64),
        ("lock_depth", ctypes.c_uint),
        ("has_failed", ctypes.c_uint),
        ("failure", _Failure),
        ("failed_launches", ctypes.c_uint * 256),
    )
