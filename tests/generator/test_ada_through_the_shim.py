"""Real calls from Ada of what is not a plain import: callbacks, and code that needs further libraries."""

import pytest
from helpers import ada, bindgen, run, write

HEADER = """
#include <math.h>
struct point { long x, y, z; };
typedef int step(int);
typedef float quad __attribute__((vector_size(16)));

static inline int apply(int (*f)(int), int x) { return f(x); }
static inline int apply_step(step *f, int x) { return f(x); }
static inline long visit(long (*f)(struct point)) { struct point p = {1, 2, 3}; return f(p); }
int apply_to_lane(int (*f)(int), quad lanes);
#define APPLY_TO_LANE(f, lanes) apply_to_lane((f), (lanes))
#define APPLY_TO_ONE(f) apply((f), 1)
int fold(int (*f)(int value), int count, ...);
int fold_steps(step *f, int count, ...);
int (*chosen(void))(int);

int base_twice(int);
int in_no_library(int);
#define TWICE_NEXT(x) base_twice((x) + 1)
#define LENGTH(x) sqrt(x)
#define LOST(x) in_no_library((x) + 1)
static inline double sine(double x) { return sin(x); }
"""

LIBRARY = """
#include <stdarg.h>
#include "lib.h"
int apply_to_lane(int (*f)(int), quad lanes) { return f(lanes[3]); }
int fold(int (*f)(int), int count, ...) {
    va_list rest;
    va_start(rest, count);
    int sum = f(0);
    while (count--) sum += f(va_arg(rest, int));
    va_end(rest);
    return sum;
}
int fold_steps(step *f, int count, ...) { return f(base_twice(count)); }
"""

CALLBACKS = """
with Interfaces.C; use Interfaces.C;
with lib_h; use lib_h;
procedure Main is
   Offset : int := 4;
   function Add (X : int) return int is (X + Offset) with Convention => C;
   function Sum (P : point) return long is (P.x + P.y + P.z) with Convention => C;
   package Fold_Two is new fold_Plus_2 (int, int);
   Lanes : constant quad := (1.0, 2.0, 3.0, 7.0);
begin
   pragma Assert (apply (Add'Access, 1) = 5);
   pragma Assert (apply_step (Add'Access, 2) = 6);
   pragma Assert (visit (Sum'Access) = 6);
   pragma Assert (apply_to_lane (Add'Access, Lanes) = 11);
   pragma Assert (APPLY_TO_LANE_macro (Add'Access, Lanes) = 11);
   pragma Assert (APPLY_TO_ONE (Add'Access) = 5);
   pragma Assert (fold (Add'Unrestricted_Access, 0) = 4);
   pragma Assert (Fold_Two.Call (Add'Unrestricted_Access, 2, 10, 20) = 42);
   pragma Assert (fold_steps (Add'Unrestricted_Access, 0) = 4);
end Main;
"""


def main_that_asserts(condition):
    return f"""
    with Interfaces.C; use Interfaces.C;
    with lib_h; use lib_h;
    procedure Main is
       function Of_Ada (X : int) return int is (X);
    begin
       pragma Assert ({condition});
    end Main;
    """


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shim")
    write(folder, {"lib.h": HEADER, "lib.c": LIBRARY, "base.c": "int base_twice(int x) { return 2 * x; }"})
    shared = ["gcc", "-shared", "-fPIC"]
    run(*shared, "base.c", "-o", "libbase.so", cwd=folder)
    run(*shared, "lib.c", "-o", "liblib.so", "-L.", "-lbase", f"-Wl,-rpath,{folder}", cwd=folder)
    bindgen("--header", "lib.h", "--library", "./liblib.so", "-o", "out", cwd=folder)
    return folder / "out"


def test_c_calls_back_and_what_is_unused_needs_no_library(snapshot, tmp_path):
    ada(snapshot, tmp_path, CALLBACKS)


def test_a_callback_of_adas_convention_is_refused(snapshot, tmp_path):
    with pytest.raises(AssertionError, match='"Of_Ada" has wrong convention'):
        ada(snapshot, tmp_path, main_that_asserts("apply (Of_Ada'Access, 1) = 1"))


def test_libm_and_a_dependency_of_the_library_can_be_used(snapshot, tmp_path):
    uses = "LENGTH (9.0) = 3.0 and sine (0.0) = 0.0 and TWICE_NEXT (2) = 6"
    ada(snapshot, tmp_path, main_that_asserts(uses))


def test_a_symbol_of_no_library_fails_at_the_link(snapshot, tmp_path):
    with pytest.raises(AssertionError, match=r"undefined reference to .in_no_library"):
        ada(snapshot, tmp_path, main_that_asserts("LOST (1) = 0"))


def test_a_variadic_function_takes_no_name_from_another_callback(snapshot):
    assert "return chosen_result_callback" in (snapshot / "ada/thin/lib_h.ads").read_text()
