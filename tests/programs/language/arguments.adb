with CUDA.Runtime_Api; use CUDA.Runtime_Api;

package body Arguments is
   subtype L is Long_Long_Integer;

   procedure Scalars
     (Into : Log_Access; Flag : Boolean; Tint : Colour; Tiny : Small; Letter : Character;
      Real : Float; Wide : Long_Float; Count : Integer := 77) is
   begin
      Into (0 .. 6) := (Boolean'Pos (Flag), Colour'Pos (Tint), L (Tiny), Character'Pos (Letter),
                        L (Real), L (Wide), L (Count));
   end Scalars;

   procedure Composites (M : Mixed; P : Pair; T : Triple; C : Choice) is
   begin
      M.Target (0 .. 5) :=
        (Boolean'Pos (M.Flag), L (M.Weight), Colour'Pos (M.Tint), L (P.A) * 100 + L (P.B),
         L (T (Integer (P.B))), (if C.Is_Long then C.Long else L (C.Short)));
   end Composites;

   procedure Pointers (Place : System.Address; One : access Long_Long_Integer; G : Grid_Access) is
      Overlay : L with Import, Address => Place;
   begin
      Overlay := L (G'First (1) * 1000 + G'Last (2));
      One.all := L (G (G'Last (1), G'First (2)));
   end Pointers;

   procedure Shape (Into : Log_Access) is
   begin
      Into (0 .. 6) := (L (Grid_Dim.X), L (Grid_Dim.Y), L (Grid_Dim.Z), L (Block_Dim.X),
                        L (Block_Dim.Y), L (Block_Dim.Z), L (Warp_Size));
   end Shape;

   procedure Store (Into : Log_Access; Value : Integer) is
   begin
      Into (0) := L (Value);
   end Store;

   procedure Store (Into : Log_Access; Value : Float) is
   begin
      Into (1) := L (Value);
   end Store;

   procedure Exported (Into : Log_Access) is
   begin
      Into (2) := 3;
   end Exported;

   function Tripled (X : Integer) return Integer is (3 * X);

   procedure Device_Only (Into : Log_Access) is
   begin
      Into (0) := L (Tripled (Integer (Cube_Root (Float (Into (0))))));
   end Device_Only;

   procedure Hidden (Into : Log_Access) with CUDA_Global;
   procedure Hidden (Into : Log_Access) is
   begin
      Into (3) := 4;
   end Hidden;

   procedure Put (Into : Log_Access) is
   begin
      Into (4) := Value;
   end Put;

   procedure Put_Five is new Put (5);
   procedure Generic_Kernel (Into : Log_Access) with CUDA_Global;
   procedure Generic_Kernel (Into : Log_Access) renames Put_Five;

   procedure Launch_Hidden (Into : Log_Access) is
   begin
      pragma CUDA_Execute (Generic_Kernel (Into), 1, 1);
      pragma CUDA_Execute (Hidden (Into), 1, 1);
   end Launch_Hidden;
end Arguments;
