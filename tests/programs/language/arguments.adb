with CUDA.Runtime_Api; use CUDA.Runtime_Api;

package body Arguments is
   subtype Long is Long_Long_Integer;

   procedure Scalars
     (Into : Log_Access; Flag : Boolean; Tint : Colour; Tiny : Small; Letter : Character;
      Real : Float; Wide : Long_Float; Count : Integer := 77) is
   begin
      Into (0 .. 6) :=
        (Boolean'Pos (Flag),
         Colour'Pos (Tint),
         Long (Tiny),
         Character'Pos (Letter),
         Long (Real),
         Long (Wide),
         Long (Count));
   end Scalars;

   procedure Composites (Mix : Mixed; Two : Pair; Three : Triple; Either : Choice) is
   begin
      Mix.Target (0 .. 5) :=
        (Boolean'Pos (Mix.Flag),
         Long (Mix.Weight),
         Colour'Pos (Mix.Tint),
         Long (Two.A) * 100 + Long (Two.B),
         Long (Three (Integer (Two.B))),
         (if Either.Is_Long then Either.Long else Long (Either.Short)));
   end Composites;

   procedure Pointers (Place : System.Address; One : access Long_Long_Integer; Table : Grid_Access) is
      Overlay : Long with Import, Address => Place;
   begin
      Overlay := Long (Table'First (1) * 1000 + Table'Last (2));
      One.all := Long (Table (Table'Last (1), Table'First (2)));
   end Pointers;

   procedure Shape (Into : Log_Access) is
   begin
      Into (0 .. 6) :=
        (Long (Grid_Dim.X), Long (Grid_Dim.Y), Long (Grid_Dim.Z),
         Long (Block_Dim.X), Long (Block_Dim.Y), Long (Block_Dim.Z),
         Long (Warp_Size));
   end Shape;

   procedure Store (Into : Log_Access; Value : Integer) is
   begin
      Into (0) := Long (Value);
   end Store;

   procedure Store (Into : Log_Access; Value : Float) is
   begin
      Into (1) := Long (Value);
   end Store;

   procedure Exported (Into : Log_Access) is
   begin
      Into (2) := 3;
   end Exported;

   function Tripled (X : Integer) return Integer is (3 * X);

   procedure Device_Only (Into : Log_Access) is
   begin
      Into (0) := Long (Tripled (Integer (Cube_Root (Float (Into (0))))));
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
