# ---- What the host shares with the device: the structs of bindgen's device_state.h ----

import ctypes


class _Failure(ctypes.Structure):
    _fields_ = (
        ("block", ctypes.c_uint * 3),
        ("thread", ctypes.c_uint * 3),
        ("line", ctypes.c_uint),
        ("file", ctypes.c_char * 128),
        ("text", ctypes.c_char * 356),
    )

    def __str__(self) -> str:
        file = self.file.decode(errors="replace")
        text = self.text.decode(errors="replace")
        block = ",".join(map(str, self.block))
        thread = ",".join(map(str, self.thread))
        return f"{file}:{self.line}: block: [{block}], thread: [{thread}]: {text}"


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
