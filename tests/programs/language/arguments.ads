--  Kernels with each kind of parameter, and each kind of name. They write what they were given into a log.

with Common; use Common;
with System;

package Arguments is
   procedure Scalars
     (Into : Log_Access; Flag : Boolean; Tint : Colour; Tiny : Small; Letter : Character;
      Real : Float; Wide : Long_Float; Count : Integer := 77) with CUDA_Global;
   procedure Composites (Mix : Mixed; Two : Pair; Three : Triple; Either : Choice) with CUDA_Global;
   procedure Pointers (Place : System.Address; One : access Long_Long_Integer; Table : Grid_Access)
   with CUDA_Global;
   procedure Shape (Into : Log_Access) with CUDA_Global;

   procedure Store (Into : Log_Access; Value : Integer) with CUDA_Global;
   procedure Store (Into : Log_Access; Value : Float) with CUDA_Global;
   procedure Exported (Into : Log_Access)
   with CUDA_Global, Export, Convention => C, External_Name => "by_another_name";

   function Cube_Root (X : Float) return Float
   with CUDA_Device, Import, Convention => C, External_Name => "__nv_cbrtf";
   function Tripled (X : Integer) return Integer with CUDA_Device;
   procedure Device_Only (Into : Log_Access) with CUDA_Global;

   generic
      Value : Long_Long_Integer;
   procedure Put (Into : Log_Access);

   procedure Launch_Hidden (Into : Log_Access);
   --  Launches the two kernels that only the body declares.
end Arguments;
