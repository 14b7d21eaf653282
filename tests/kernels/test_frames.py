"""What objects of run-time size and recursion take of a thread's stack."""

import re

from build_messages import fits
from helpers import bindgen, error_of, write

ROOM_FOR_SMALL_OBJECT = 256

# The assembler's log gives each function's name, and the size of its frame on the next line.
FRAME = re.compile(r"properties for \S*k__(run|deep)\S*\s+(\d+) bytes stack")

SOURCES = {
    "k.ads": """
       package K is
          type Number is access all Integer;
          procedure Run (Item : Number) with CUDA_Global;
       end K;""",
    "k.adb": """
       package body K is
          type Numbers is array (Positive range <>) of Integer;

          function Flat (Count : Integer) return Integer with No_Inline is
             Items : Numbers (1 .. Count) := (others => 1);
          begin
             Items (Count / 2) := 2;
             return Items (Count / 3);
          end Flat;

          function Deep (Count : Integer) return Integer with No_Inline is
             Items : Numbers (1 .. Count) := (others => 1);
          begin
             Items (Count / 2) := (if Count > 3 then Deep (Count - 1) else 2);
             return Items (Count / 3);
          end Deep;

          procedure Run (Item : Number) is
          begin
             Item.all := Flat (Item.all) + Deep (Item.all);
          end Run;
       end K;""",
}


def test_only_a_function_outside_recursion_has_room_for_a_small_object(tmp_path):
    bindgen("build", write(tmp_path, SOURCES) / "k.ads", "--arch", "sm_90", "--stack-size", "16")
    (log,) = tmp_path.glob(".bindgen/*/device-*/sm_90.log")
    frame_bytes = {name: int(size) for name, size in FRAME.findall(log.read_text())}
    assert frame_bytes["deep"] < ROOM_FOR_SMALL_OBJECT
    # The assembler counts the frame of Flat within the kernel's.
    assert frame_bytes["run"] >= ROOM_FOR_SMALL_OBJECT


def test_a_stack_size_that_no_gpu_can_give_twice_is_refused(tmp_path):
    spec = write(tmp_path, SOURCES) / "k.ads"
    bindgen("build", spec, "--stack-size", "200000")
    assert fits(
        error_of("build", spec, "--stack-size", "270000", status=1),
        "a thread would need ... bytes of stack, and a GPU gives it at most 524,288. "
        "Lower --stack-size or --secondary-stack-size, or keep large local objects in device memory.",
    )
