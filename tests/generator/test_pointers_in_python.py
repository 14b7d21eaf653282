"""Python's side of pointer constants, of macros that cast their arguments, and of names that C gives values."""

import pytest
from helpers import assert_agrees_with_c, bind, mypy, python, write

HEADER = """
typedef struct stream *stream_t;
typedef void (*handler)(int);
struct holder { void *any; stream_t stream; handler on_signal; };
#define FAILED ((void *)-1)
#define NOTHING ((void *)0)
#define LEGACY ((stream_t)1)
#define NO_STREAM ((stream_t)0)
#define NO_HOLDER ((struct holder *)-1)
#define NO_TEXT ((const char *)0)
#define IGNORE ((handler)1)
#define BROKEN ((handler)-1)
void *same_any(void *); stream_t same_stream(stream_t); handler same_handler(handler);

extern int code; extern int *place;
#define LAST_CODE (code + 0)
#define SET_CODE(x) (code = (x))

#define TO_POINTER(i) ((void *)(long)(i))
#define TO_INT(p) ((int)(long)(p))
#define BIG_16(p) (((const unsigned char *)(p))[0] << 8 | ((const unsigned char *)(p))[1])
#define PUT_BYTE(p) (*(unsigned char *)(p) = 7)
#define FIRST_POINTER(p) (*(void **)(p))
#define AS_HANDLER(f) ((handler)(f))
#define DECLARED(s) same_stream(s)
#define NEXT(x) ((long)(x) + ((x) + 1))
"""
LIBRARY = """
int code, *place;
void *same_any(void *p) { return p; }
stream_t same_stream(stream_t s) { return s; }
handler same_handler(handler h) { return h; }
"""
PRELUDE = """
import ctypes, lib
def refusal(kind, action, *arguments):
    try:
        action(*arguments)
    except kind as error:
        return str(error)
    raise AssertionError(f"{action} took {arguments}")
"""


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return bind(tmp_path_factory.mktemp("pointers"), HEADER, LIBRARY)


COMPARING = """
for constant, same in [
    (lib.FAILED, lib.same_any), (lib.NOTHING, lib.same_any), (lib.NO_TEXT, lib.same_any),
    (lib.LEGACY, lib.same_stream), (lib.BROKEN, lib.same_handler),
]:
    result = same(constant)
    assert result == constant and constant == result and not result != constant
    assert result != lib.IGNORE or constant is lib.LEGACY
assert lib.FAILED == -1 and lib.FAILED == ctypes.c_void_p(-1) and lib.FAILED != None and lib.FAILED != "text"
assert lib.NOTHING == 0 and lib.NOTHING != 2**64 and lib.same_stream(None) != lib.LEGACY
assert {lib.FAILED: "failed", lib.NOTHING: "null"}[lib.same_any(-1)] == "failed" and None in {lib.NOTHING}
assert isinstance(lib.FAILED, ctypes.c_void_p) and lib.FAILED.value == 2**64 - 1 and not lib.NOTHING
assert isinstance(lib.LEGACY, lib.stream_t) and isinstance(lib.IGNORE, lib.handler)
assert lib.same_stream(None) in {lib.NO_STREAM} and repr(lib.LEGACY) == repr(lib.same_stream(lib.LEGACY))
assert int(lib.LEGACY) == 1 and ctypes.cast(-1, ctypes.POINTER(lib.holder)) == lib.NO_HOLDER
held = lib.holder(lib.FAILED, lib.LEGACY, lib.IGNORE)
assert (held.any, held.stream, held.on_signal) == (lib.FAILED, lib.LEGACY, lib.IGNORE)
assert (lib.stream_t * 1)(lib.LEGACY)[0] == lib.LEGACY
"""


def test_a_pointer_constant_equals_what_has_its_address(snapshot):
    python(snapshot, PRELUDE + COMPARING)


ASSIGNING = """
assert "#define SET_LAST_CODE(x)" in refusal(AttributeError, setattr, lib, "LAST_CODE", 1)
assert "lib.code.value = " in refusal(AttributeError, setattr, lib, "code", 1)
lib.SET_CODE(9)
assert (lib.LAST_CODE, lib.code.value) == (9, 9)
ctypes.pointer(lib.place)[0] = ctypes.pointer(lib.code)
assert lib.place[0] == 9
lib.same_any = len
assert lib.same_any is len
"""


def test_an_assignment_cannot_hide_a_macro_or_a_variable(snapshot):
    python(snapshot, PRELUDE + ASSIGNING)


CASTING = """
number = ctypes.c_int(0x0201)
assert [lib.TO_INT(lib.TO_POINTER(i)) for i in (0, 5, -5)] == [0, 5, -5]
assert lib.TO_INT(lib.LEGACY) == 1 and lib.TO_INT(ctypes.c_long(3)) == 3
for pointer in (b"\\1\\2", ctypes.byref(number), ctypes.pointer(number), ctypes.addressof(number)):
    assert lib.BIG_16(pointer) == 0x0102
lib.PUT_BYTE(ctypes.byref(number))
assert number.value == 0x0207
byte = ctypes.c_ubyte()
lib.PUT_BYTE(byte)
assert byte.value == 7
assert lib.FIRST_POINTER(ctypes.byref(ctypes.c_void_p(8))) == 8
assert lib.AS_HANDLER(1) == lib.IGNORE and not lib.AS_HANDLER(None)
for macro, argument in [
    (lib.PUT_BYTE, b"constant"), (lib.BIG_16, "text"), (lib.TO_INT, 1.5), (lib.TO_INT, b"text"),
    (lib.DECLARED, ctypes.byref(number)), (lib.NEXT, ctypes.byref(number)),
]:
    refusal(ctypes.ArgumentError, macro, argument)
assert "byref" in refusal(ctypes.ArgumentError, lib.FIRST_POINTER, ctypes.c_void_p(8))
"""


def test_a_parameter_that_is_only_cast_takes_any_pointer(snapshot):
    python(snapshot, PRELUDE + CASTING)


TYPED = """
import lib
print(lib.same_any(lib.FAILED) == lib.FAILED, lib.FAILED.value, lib.same_handler(None) == lib.BROKEN)
print(lib.TO_INT(lib.TO_POINTER(0)), lib.BIG_16(b"ab"))
"""


def test_the_stub_allows_it_and_gcc_agrees(snapshot, tmp_path):
    mypy(snapshot, write(tmp_path, {"user.py": TYPED}), "user.py")
    assert_agrees_with_c(snapshot)
