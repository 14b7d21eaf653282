with Common; use Common;
with System;

package Arguments is
   procedure Scalars
     (Into : Log_Access; Flag : Boolean; Tint : Colour; Tiny : Small; Letter : Character;
      Real : Float; Wide : Long_Float; Count : Integer := 77) with CUDA_Global;
   procedure Composites (M : Mixed; P : Pair; T : Triple; C : Choice) with CUDA_Global;
   procedure Pointers (Place : System.Address; One : access Long_Long_Integer; G : Grid_Access)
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
end Arguments;
