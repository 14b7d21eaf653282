"""A small object of run-time size gets a place in its function's frame, but not at the cost of recursion."""

import re

from helpers import bindgen, write

SOURCES = {
    "k.ads": """package K is
          type Number is access all Integer;
          procedure Run (Item : Number) with CUDA_Global;
       end K;""",
    "k.adb": """package body K is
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
    bindgen("build", write(tmp_path, SOURCES) / "k.ads", "--arch", "sm_90")
    (log,) = tmp_path.glob(".bindgen/*/device-*/sm_90.log")
    frames = dict(re.findall(r"properties for \S*k__(run|deep)\S*\s+(\d+) bytes stack", log.read_text()))
    # The assembler counts the frame of Flat within the kernel's.
    assert int(frames["deep"]) < 256 <= int(frames["run"])
