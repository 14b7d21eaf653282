"""The types of callbacks keep the names of their parameters."""

import pytest
from helpers import ada, bind, write
from whole_layers import WITH_IDIOMATIC_LAYER

HEADER = """\
typedef int count;
typedef int (*subtraction)(int minuend, int subtrahend);
typedef int awkward(count Count, count type, int, int arg3, int bytesRead);

struct stream {
    long (*read)(void *context, long size);
    long (*write)(void *context, long length);
    void (*close)(int reason);
};

extern subtraction subtract;
extern awkward *last_of;
extern struct stream standard_stream;
int visit(int (*visitor)(int depth));
"""

LIBRARY = """\
static int difference(int a, int b) { return a - b; }
static int last(count a, count b, int c, int d, int e) { return e; }
static long same(void *context, long size) { return size; }
static void nothing(int reason) {}

subtraction subtract = difference;
awkward *last_of = last;
struct stream standard_stream = { same, same, nothing };
int visit(int (*visitor)(int depth)) { return visitor(4); }
"""

CALLS_BY_NAME = """\
with Interfaces.C; use Interfaces.C;
with Lib.Api;
with System;
with lib_h; use lib_h;

procedure Main is
   function Fifth (A, B, C, D, E : int) return int is (E) with Convention => C;
   Idiomatic : constant Lib.Api.Awkward := Fifth'Unrestricted_Access;
begin
   pragma Assert (subtract (subtrahend => 1, minuend => 5) = 4);
   pragma Assert (last_of (bytesRead => 5, count => 1, c_type => 2, arg3_2 => 3, arg3 => 4) = 5);
   pragma Assert (Idiomatic (1, 2, 3, 4, Bytes_Read => 5) = 5);
   standard_stream.close (reason => 0);

   --  These two are one type, which has the names that they agree on.
   standard_stream.write := standard_stream.read;
   pragma Assert (standard_stream.write (context => System.Null_Address, arg2 => 3) = 3);
end Main;
"""


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("callbacks"), {"rules.toml": WITH_IDIOMATIC_LAYER})
    return bind(folder, HEADER, LIBRARY, "--rules", "rules.toml")


def test_ada_calls_by_name(snapshot, tmp_path):
    ada(snapshot, tmp_path, CALLS_BY_NAME)


def test_ada_shows_the_names_that_no_call_uses(snapshot):
    words = " ".join((snapshot / "ada/thin/lib_h.ads").read_text().replace("--", "").split())
    assert "(visitor : access function (depth : int) return int)" in words
    assert "Callbacks of this type have parameters such as (context, size) and (context, length)." in words


def test_pythons_stub_tells_them(snapshot):
    stub = (snapshot / "python/lib/__init__.pyi").read_text()
    assert "It is called with (minuend, subtrahend)." in stub
    assert "It is called with (context, length)." in stub
    assert "visitor is called with (depth)." in stub
