"""GNAT's libraries must not swell a program, or NVIDIA's tools take minutes over it."""

import re
from collections import Counter

import pytest
from helpers import bindgen, write

SOURCES = {
    "k.ads": """
       package K is
          type Number is access all Integer;
          procedure First (Item : Number) with CUDA_Global;
          procedure Second (Item : Number) with CUDA_Global;
       end K;""",
    "k.adb": """
       with Ada.Containers.Bounded_Vectors;
       package body K is
          package Vectors is new Ada.Containers.Bounded_Vectors (Positive, Integer);
          package Sorting is new Vectors.Generic_Sorting;

          procedure First (Item : Number) is
             Items : Vectors.Vector (8);
          begin
             Items.Insert (1, Item.all, Count => 3);
             Sorting.Sort (Items);
             Items.Insert (Item.all, 5, Count => 2);
             Sorting.Sort (Items);
             for Each of Items loop
                Item.all := Item.all + Each;
             end loop;
          end First;

          procedure Second (Item : Number) is
          begin
             First (Item);
          end Second;
       end K;""",
}


@pytest.fixture(scope="module")
def device_folder(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("vectors"), SOURCES)
    bindgen("build", folder / "k.ads", "--arch", "sm_90")
    (device,) = folder.glob(".bindgen/*/device-*")
    return device


def test_a_large_subprogram_of_a_library_is_called_and_not_copied(device_folder):
    assert re.search(r"\.func \w+Ada_k__sorting__sort", (device_folder / "sm_90.ptx").read_text())


def test_a_container_does_not_test_the_alignment_of_its_own_objects(device_folder):
    # Before each function, the CUDA C defines POINTERS as what it may assume of their alignment.
    before_insert = re.compile(r"#define POINTERS (\w+)\n[^{]* Ada_k__vectors__insert\w*\(")
    assumptions = before_insert.findall((device_folder / "kernels.cu").read_text())
    assert set(assumptions) == {"ALIGNED"}


def test_kernels_share_the_functions_that_they_dispatch_to(device_folder):
    log = (device_folder / "sm_90.log").read_text()
    times_assembled = Counter(re.findall(r"Function properties for (\S+)", log))
    assert set(times_assembled.values()) == {1}
