"""Strings and bytes that C or a wrapper still reads when their first owner has gone."""

import pytest
from helpers import ada, bind, bindgen, mypy, python, write

HEADER = """
#include <stddef.h>
typedef enum { DONE, BUSY } status;
typedef struct note *note_t;
struct message { const char *body; size_t size; };
struct room { void *data; size_t size; };
struct line { const char *start; };
struct samples { const unsigned char *first; union { const void *last; long offset; }; };
union number { long whole; double real; };

void number(const char *text, long *value, const char **rest);
void upper(char *text);
note_t note_open(const char *text);
note_t note_over(const char *text, int is_possible);
const char *note_text(note_t note);
status note_swap(note_t note, const char *text, const char **old);
status note_try_set(note_t note, const char *text);
status note_try_close(note_t note, int is_possible);
void note_renew(note_t old, note_t *made);
const char *note_finish(note_t note);
note_t note_with_room(int size);
void note_read(note_t note, void *into);
struct message message_of(const void *data, size_t size);
struct line line_of(const void *data);
int last_byte(struct message given);
int last_of_result(struct message (*make)(void));
int last_of_message(void (*fill)(struct message *));
int last_of_room(void (*fill)(struct room *));
void samples_set(const struct samples *given);
int samples_sum(void);
void reader_set(int (*read)(union number));
int reader_ask(int (*read)(union number));
int reader_call(void);
"""
SOURCE = """
#include <stdlib.h>
struct note { const char *text; };
void number(const char *text, long *value, const char **rest) { *value = strtol(text, (char **)rest, 10); }
void upper(char *text) { *text -= 32; }
note_t note_open(const char *text) { note_t note = malloc(sizeof *note); note->text = text; return note; }
note_t note_over(const char *text, int is_possible) { return is_possible ? note_open(text) : 0; }
const char *note_text(note_t note) { return note->text; }
status note_swap(note_t note, const char *text, const char **old) {
  *old = note->text;
  note->text = text;
  return DONE;
}
status note_try_set(note_t note, const char *text) { return BUSY; }
status note_try_close(note_t note, int is_possible) { return is_possible ? DONE : BUSY; }
void note_renew(note_t old, note_t *made) { *made = old; }
const char *note_finish(note_t note) { return note->text; }
note_t note_with_room(int size) { return note_open(""); }
void note_read(note_t note, void *into) {}
struct message message_of(const void *data, size_t size) { return (struct message){data, size}; }
struct line line_of(const void *data) { return (struct line){data}; }
int last_byte(struct message given) { return given.body[given.size - 1]; }
int last_of_result(struct message (*make)(void)) { return last_byte(make()); }
int last_of_message(void (*fill)(struct message *)) { struct message m; fill(&m); return m.body[m.size - 1]; }
int last_of_room(void (*fill)(struct room *)) { struct room r; fill(&r); return ((char *)r.data)[r.size - 1]; }
static struct samples samples;
void samples_set(const struct samples *given) { samples = *given; }
int samples_sum(void) { return *samples.first + *(const unsigned char *)samples.last; }
static int (*reader)(union number);
void reader_set(int (*read)(union number)) { reader = read; }
int reader_ask(int (*read)(union number)) { return read((union number){7}); }
int reader_call(void) { return reader ? reader_ask(reader) : -1; }
"""
RULES = """
[errors]
type = "status"
unchecked = ["note_try_.*"]

[[rule]]
match = { kind = "parameter", name = "text" }
role = "string"

[[rule]]
match = { name = "number" }
params = { value.role = "out", rest.role = "out" }

[[rule]]
match = { name = "note_open" }
params.text = { kept_by = "the result", kept_as = "text" }

[[rule]]
match = { name = "note_over" }
params.text = { role = "memory", kept_by = "the result" }

[[rule]]
match = { name = "note_(swap|try_set)" }
params.text = { kept_by = "note", kept_as = "text" }

[[rule]]
match = { name = "note_swap" }
params.old.role = "result"

[[rule]]
match = { name = "note_(try_close|finish)" }
releases = "note"

[[rule]]
match = { name = "note_with_room" }
remember."the result".size = "size"

[[rule]]
match = { name = "note_read" }
params.into = { role = "memory", length = "remembered(note, 'size')" }

[[rule]]
match = { name = "message_of" }
params.data = { role = "memory", kept_by = "the result.body" }

[[rule]]
match = { name = "line_of" }
params.data = { role = "memory", kept_by = "the result.start" }

[[rule]]
match = { name = "last_byte" }
params.given.behind.body.length = "given.size"

[[rule]]
match = { name = "samples_set" }
params.given = { role = "in", contents_kept_by = "the process" }

[[rule]]
match = { name = "reader_ask" }
params.read.kept_by = "the call"

[[rule]]
match = { kind = "record", name = "message" }
fields.body = { binary = true, length = "size" }

[[rule]]
match = { kind = "record", name = "room" }
fields.data = { binary = true, length = "size" }
"""
# Ada never frees the copies of a handle that hands them on.
HANDING_ON = """
[[rule]]
match = { name = "note_renew" }
params = { old.kept_by = "made", made.role = "result" }
releases = "old"
makes = "made"
"""
# With these, memory that is freed is overwritten at once.
POISONING = {
    "PYTHONMALLOC": "malloc",
    "MALLOC_PERTURB_": 165,
    "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",
}
PRELUDE = """
import ctypes, gc, numpy, weakref
import lib
from lib import api
TEXT = "hello " * 9
"""
CASES = {
    "an output points into a string": 'assert api.number("12" + TEXT) == (12, TEXT)',
    "C writes to a copy of a string": """
given = bytes([97, 98])
api.upper(given)
assert list(given) == [97, 98]
""",
    "a result keeps": "assert api.note_text(api.note_open(TEXT)) == TEXT",
    "a result keeps until its end, unless it is null": """
for is_possible in (False, True):
    text = numpy.zeros(8, "u1")
    is_alive = weakref.ref(text)
    note = api.note_over(text, is_possible)
    del text
    assert (is_alive() is not None) == is_possible
api.note_try_close(note, True)
assert is_alive() is None
""",
    "a setter gives the old value": 'assert api.note_swap(api.note_open(TEXT), "new") == TEXT',
    "a failure that is not raised changes nothing": """
note = api.note_open(TEXT)
assert api.note_try_set(note, "new") == api.note_try_close(note, False) == api.Status.BUSY
assert api.note_text(note) == TEXT
""",
    "a new handle has the old one's value": """
assert api.note_text(api.note_renew(api.note_open(TEXT))) == TEXT
""",
    "a callback fills a record of C": """
for data in (b"A" * 40, bytearray(b"A" * 40)):
    assert api.last_of_message(lambda message: setattr(message.contents, "body", data)) == ord("A")
    assert api.last_of_room(lambda room: setattr(room[0], "data", data)) == ord("A")
""",
    "a callback returns a record": """
for kind in (bytes, bytearray):
    make = lib.last_of_result.argtypes[0](lambda: lib.message(body=kind([65] * 40)))
    assert lib.last_of_result(make) == 65
""",
    "a field of text or bytes keeps": """
assert api.line_of(numpy.array([65] * 40 + [0], "u1")).start == b"A" * 40
message = api.message_of(numpy.full(40, 65, "u1"), 40)
assert (api.last_byte(message), message.body) == (65, b"A" * 40)
""",
    "the end of a handle gives what it kept": "assert api.note_finish(api.note_open(TEXT)) == TEXT",
    "a field holds what a reference leads to": """
room = lib.room(data=ctypes.byref(ctypes.create_string_buffer(b"A" * 40)), size=40)
gc.collect()
assert room.data == b"A" * 40
""",
    "a field holds the array behind a pointer of NumPy": """
for kind in (ctypes.c_ubyte, ctypes.c_byte):
    samples = lib.samples(numpy.full(4000, 3, "u1").ctypes.data_as(ctypes.POINTER(kind)))
    samples.last = numpy.full(4000, 4, "u1").ctypes.data_as(ctypes.c_void_p)
    api.samples_set(samples)
    del samples
    gc.collect()
    assert api.samples_sum() == 7
assert lib.line(numpy.array([65] * 4000 + [0], "u1").ctypes.data_as(ctypes.c_char_p)).start == b"A" * 4000
""",
    "a callback that takes a union stays": """
for make in (lib.reader_set.argtypes[0], lambda function: function):
    api.reader_set(make(lambda number: number.whole + 1))
    gc.collect()
    others = [ctypes.CFUNCTYPE(ctypes.c_int)(lambda: 99) for _ in range(20)]
    assert api.reader_call() == 8
api.reader_set(None)
assert api.reader_call() == -1
""",
    "or goes with its call": """
read = lambda number: number.whole
is_alive = weakref.ref(read)
assert api.reader_ask(read) == 7
del read
gc.collect()
assert is_alive() is None
""",
}
ADA_CALLS = """
with Lib.API; use Lib.API;

procedure Main is
   Text : constant String (1 .. 50) := (others => 'x');
   Left_Open : constant Note_T := Note_Open (Text);
   Closed : constant Note_T := Note_Open (Text);
   Finished : constant Note_T := Note_Open (Text);
begin
   pragma Assert (Note_Try_Close (Left_Open, 0) = BUSY);
   pragma Assert (Note_Try_Close (Closed, 1) = DONE);
   pragma Assert (Note_Text (Left_Open) = Text);
   --  This library leaves the note itself, so the freed copy can be seen.
   pragma Assert (Note_Text (Closed) /= Text);
   pragma Assert (Note_Finish (Finished) = Text);
   pragma Assert (Note_Text (Finished) /= Text);
end Main;
"""


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("outliving"), {"my.toml": RULES + HANDING_ON})
    return bind(folder, HEADER, SOURCE, "--rules", "my.toml")


@pytest.mark.parametrize("case", CASES)
def test_python_reads_no_freed_memory(snapshot, case):
    assert python(snapshot, f"{PRELUDE}{CASES[case]}\nprint('ok')", env=POISONING).stdout == "ok\n"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("lib.room(data=numpy.array([None, None]))", "room.data takes bytes, not ndarray"),
        ("api.note_over(print, True)", "Make a callback of it"),
        ("api.note_read(api.note_with_room(9), bytearray(8))", "into holds 8 bytes, fewer than the 9"),
        ("api.last_byte(api.message_of(bytearray(8), 9))", "body of given holds 8 bytes, fewer than the 9"),
    ],
)
def test_python_refuses(snapshot, call, message):
    assert message in python(snapshot, PRELUDE + call, status=1).stderr


def test_ada_frees_a_copy_when_its_handle_has_ended(tmp_path):
    snapshot = bind(write(tmp_path, {"my.toml": RULES}), HEADER, SOURCE, "--rules", "my.toml")
    ada(snapshot, tmp_path, ADA_CALLS, env=POISONING)
    assert bindgen("verify", snapshot).stdout.startswith("0 mismatches")


def test_these_wrappers_are_typed(snapshot, tmp_path):
    assert mypy(snapshot, tmp_path, "-m", "lib.api").stdout.startswith("Success")
