--  Kernels for tests/kernels/test_bounds.py, which only compiles them.

with System;

package Arrays is
   type Vector is array (Natural range <>) of Float;
   type Vector_Access is access all Vector;
   type Vector_View is access constant Vector;

   type Tiny is range -100 .. 100 with Size => 8;
   type Color is (Red, Green, Blue);
   type Matrix is array (Short_Integer range <>, Long_Integer range <>) of Float;
   type Matrix_Access is access all Matrix;
   type Volume is array (Tiny range <>, Color range <>, Positive range <>) of Float;
   type Volume_Access is access all Volume;
   type Wide is array (Long_Long_Integer range <>) of Float;
   type Wide_Access is access all Wide;

   type Holder is record
      Items : Vector_Access;
   end record;
   type Holder_Access is access all Holder;

   type Pair is record
      Elements, Bounds : System.Address;
   end record
   with Convention => C_Pass_By_Copy;
   type Pair_Access is access all Pair;

   --  These get their bounds by value.

   procedure Add (A, B : Vector_View; Sum : Vector_Access) with CUDA_Global;
   procedure In_Nested (A, B : Vector_Access) with CUDA_Global;
   procedure In_Callee (A, B : Vector_Access) with CUDA_Global;
   procedure In_Slice (A : Vector_Access) with CUDA_Global;
   procedure In_Locals (A, B : Vector_Access) with CUDA_Global;
   procedure If_Not_Null (A : access Vector) with CUDA_Global;
   procedure Each_Index (M : Matrix_Access; V : Volume_Access; W : Wide_Access) with CUDA_Global;
   procedure With_Library (A : Vector_Access) with CUDA_Global;
   procedure With_Handler (A : Vector_Access) with CUDA_Global;
   procedure Bounded (A : Vector_Access) with CUDA_Global, Export, External_Name => "float";
   pragma Machine_Attribute (Bounded, "launch_bounds", 128);

   --  These could tell where their bounds lie.

   procedure Compares (A, B : Vector_Access) with CUDA_Global;
   procedure Compares_In_Nested (A, B : Vector_Access) with CUDA_Global;
   procedure Compares_Records (A, B : Vector_Access) with CUDA_Global;
   procedure Keeps_In_Package (A : Vector_Access) with CUDA_Global;
   procedure Keeps_In_Shared (A : Vector_Access) with CUDA_Global;
   procedure Keeps_In_Record (A : Vector_Access; Into : Holder_Access) with CUDA_Global;
   procedure Keeps_In_Heap (A : Vector_Access) with CUDA_Global;
   procedure Keeps_Result (A : Vector_Access) with CUDA_Global;
   procedure Keeps_Formal (A : Vector_Access) with CUDA_Global;
   procedure Keeps_Indirectly (A : Vector_Access) with CUDA_Global;
   procedure Converts (A : Vector_Access; Into : Pair_Access) with CUDA_Global;
   procedure Converts_In_Nested (A : Vector_Access; Into : Pair_Access) with CUDA_Global;
   procedure Overlays (A : Vector_Access; Into : Pair_Access) with CUDA_Global;
   procedure Overlays_In_Nested (A : Vector_Access; Into : Pair_Access) with CUDA_Global;
   procedure Unites (A : Vector_Access; Into : Pair_Access) with CUDA_Global;
   procedure Gives_To_C (A : Vector_Access; Into : Pair_Access) with CUDA_Global;

   procedure Choose_Keeper with CUDA_Global;
   procedure Use_Kept with CUDA_Global;
end Arrays;
