--  Ada's constructs, each as a function that must give the same on both sides.

with CUDA.Storage_Pools;
with Interfaces;

package Cases is

   subtype Word is Interfaces.Unsigned_64;
   subtype Input is Natural range 0 .. 511;

   type Words is array (Input) of Word;
   type Words_Access is access Words with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Case_Name is
     (On_Signed_8, On_Signed_16, On_Signed_32, On_Signed_64, On_Modular_8,
      On_Modular_16, On_Modular_32, On_Modular_64, On_Wide_128, On_Odd_Modulus,
      On_Single, On_Double, On_Conversions, On_Fixed_Point, On_Elementary_Single,
      On_Elementary_Double, On_Enumerations, On_Case_Choices, On_Loops,
      On_Record_Results, On_Variants, On_Packing, On_Slices, On_Sized_At_Run_Time,
      On_Images, On_Dimensions, On_Nesting, On_Recursion, On_Generics, On_Overlays,
      On_Indirect_Calls, On_Dispatching, On_Heap, On_Tables, On_Contracts);

   --  A case whose tolerance is not zero gives the bits of a Long_Float. The GPU
   --  fuses multiplication and addition, and has elementary functions of its own.
   Tolerance : constant array (Case_Name) of Long_Float :=
     (On_Single => 1.0E-5,
      On_Double => 1.0E-13,
      On_Elementary_Single => 2.0E-6,
      On_Elementary_Double => 1.0E-14,
      others => 0.0);

   function Compute (Which : Case_Name; I : Input) return Word;
   procedure Run (Which : Case_Name; Results : Words_Access) with CUDA_Global;

end Cases;
