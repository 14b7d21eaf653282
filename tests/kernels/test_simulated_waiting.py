"""Threads that wait for each other in the simulator, and what it reports where a GPU would hang."""

import pytest
from build_messages import FIRST_THREAD, last_lines, place_of
from helpers import IS_EVERY_BUILD
from one_kernel import program
from simulated_runs import LAUNCH_FAILURE, errors_of, simulate
from source_edits import add_clauses

NOT_ALL_AT_BARRIER = "not all threads reach this barrier: block: [0,0,0]"


def test_reports_a_thread_that_ends_before_a_barrier(tmp_path):
    body = """
       if Global_Index = 3 then
          return;
       end if;
       Sync_Threads;"""
    assert last_lines(errors_of(tmp_path, body), 2) == [
        f"{place_of(tmp_path, 'Sync_Threads')}: {NOT_ALL_AT_BARRIER}, thread: [3,0,0] has ended",
        LAUNCH_FAILURE,
    ]


def test_reports_a_thread_that_ends_before_a_barrier_while_another_polls(tmp_path):
    body = """
       if Global_Index = 3 then
          return;
       end if;
       while Global_Index = 1 and not Flag loop
          null;
       end loop;
       Sync_Threads;
       Flag := True;"""
    errors = errors_of(tmp_path, body, declarations="Flag : Boolean := False with Atomic;")
    assert last_lines(errors, 2) == [
        f"{place_of(tmp_path, 'Sync_Threads')}: {NOT_ALL_AT_BARRIER}, thread: [3,0,0] has ended",
        LAUNCH_FAILURE,
    ]


def test_reports_threads_at_two_barriers(tmp_path):
    body = """
       if Global_Index < 40 then
          Sync_Threads;  --  The first barrier
       else
          Sync_Threads;  --  The second barrier
       end if;"""
    errors = errors_of(tmp_path, body)
    first = place_of(tmp_path, "The first barrier")
    second = place_of(tmp_path, "The second barrier")
    assert last_lines(errors, 2) == [
        f"{first}: {NOT_ALL_AT_BARRIER}, thread: [40,0,0] waits at {second}",
        LAUNCH_FAILURE,
    ]


def test_reports_half_a_warp(tmp_path):
    body = """
       if Lane_Id < 16 then
          Sync_Warp;
       end if;
       Sync_Threads;"""
    assert last_lines(errors_of(tmp_path, body), 2) == [
        f"{place_of(tmp_path, 'Sync_Warp')}: not every lane of its mask reaches the warp operation of {FIRST_THREAD}",
        LAUNCH_FAILURE,
    ]


def test_reports_a_block_that_ends_before_the_barrier_of_the_grid(tmp_path):
    body = """
       CUDA.Grids.Sync_Grid;
       if Global_Index / 32 = 1 then
          return;
       end if;
       CUDA.Grids.Sync_Grid;  --  The second barrier"""
    scope = "Scope : CUDA.Grids.Cooperative_Scope;"
    program(tmp_path, body, withs="with CUDA.Grids;", launch="3, 32", before=scope)
    add_clauses(tmp_path / "main.adb", "with CUDA.Grids;")
    errors = simulate(tmp_path, status=1).stderr
    second = place_of(tmp_path, "The second barrier")
    assert last_lines(errors, 2) == [
        f"{second}: not all blocks reach this barrier: block: [1,0,0] has ended",
        LAUNCH_FAILURE,
    ]


GRIDS = {"one warp": (1, 32), "several warps": (1, 96), "several blocks": (5, 64)}


# The test of a warp operation has an atomic flag.
@pytest.mark.parametrize("aspect", ["Volatile", "Atomic"] if IS_EVERY_BUILD else ["Volatile"])
@pytest.mark.parametrize(("blocks", "threads"), GRIDS.values(), ids=GRIDS)
def test_a_thread_that_waits_lets_later_ones_run(tmp_path, aspect, blocks, threads):
    """Each thread waits for the next, and then finds its block's shared memory as it was left."""
    body = """
       declare
          Thread  : constant Natural := Natural (Thread_Idx.X);
          Dynamic : Numbers with Import, Address => Dynamic_Shared_Address;
       begin
          Static.Data (Thread) := Global_Index;
          Dynamic (Thread) := -Global_Index;
          Sync_Threads;
          while Finished /= Global_Size - 1 - Global_Index loop
             null;
          end loop;
          Finished := Finished + 1;
          Sync_Threads;
          pragma Assert (Static.Data (Thread) = Global_Index and Dynamic (Thread) = -Global_Index);
          if Global_Index = 0 then
             Put_Line ("finished ", Finished);
          end if;
       end;"""
    program(
        tmp_path,
        body,
        withs="with CUDA.Shared_Memory;",
        declarations=f"""
           Finished : Integer := 0 with {aspect};
           type Numbers is array (0 .. {threads - 1}) of Integer;
           package Static is new CUDA.Shared_Memory (Numbers);""",
        launch=f"{blocks}, {threads}, {4 * threads}",
    )
    assert simulate(tmp_path).stdout == f"finished {blocks * threads}\n"


@pytest.mark.parametrize(("blocks", "threads"), GRIDS.values(), ids=GRIDS)
def test_a_spin_lock_and_a_barrier_for_the_grid(tmp_path, blocks, threads):
    """The lock is held for so long that its holder has to give way."""
    body = """
       declare
          Seen, Unused : Integer;
       begin
          while Atomic_CAS (Lock'Access, 0, 1) /= 0 loop
             null;
          end loop;
          Seen := Count;
          for Pause in 1 .. 200 loop
             Unused := Atomic_Add (Arrived'Access, 0);
          end loop;
          Count := Seen + 1;
          Unused := Atomic_Exch (Lock'Access, 0);

          Unused := Atomic_Add (Arrived'Access, 1);
          while Atomic_Add (Arrived'Access, 0) < Global_Size loop
             null;
          end loop;
          if Global_Index = 0 then
             Put_Line ("counted ", Count);
          end if;
       end;"""
    program(
        tmp_path,
        body,
        withs="with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;",
        declarations="""
           Lock, Arrived : aliased Integer := 0;
           Count         : Integer := 0 with Volatile;""",
        launch=f"{blocks}, {threads}",
    )
    assert simulate(tmp_path).stdout == f"counted {blocks * threads}\n"


def test_a_warp_operation_waits_for_a_lane_that_polls(tmp_path):
    body = """
       if Global_Index = 1 then
          while not Flag loop
             null;
          end loop;
       elsif Global_Index = 63 then
          Flag := True;
       end if;
       if Ballot (True) /= Full_Warp or else Sync_Threads_Count (True) /= 64 then
          raise Program_Error;
       end if;"""
    program(
        tmp_path,
        body,
        withs="with Interfaces; use type Interfaces.Unsigned_32;",
        declarations="Flag : Boolean := False with Atomic;",
        launch="1, 64",
    )
    simulate(tmp_path)


def test_a_match_of_no_bits_has_only_the_lanes_that_exist(tmp_path):
    program(
        tmp_path,
        'Put_Line ("lanes ", Integer (Nothings.Match_Any ((null record))));',
        withs="with CUDA.Warps;",
        declarations="""
           type Nothing is null record;
           package Nothings is new CUDA.Warps.Matches (Nothing, Has_Padding => False);""",
        launch="1, 3",
    )
    assert simulate(tmp_path).stdout == "lanes 7\n" * 3
