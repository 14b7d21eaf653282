with CUDA.Device; use CUDA.Device;

package body Calls is
   function Count_From (First : Float) return Four_Floats is (First, First + 1.0, First + 2.0, First + 3.0);

   procedure Sum_Returned_Record (V : Floats_Access) is
      Counted : constant Four_Floats := Count_From (V (0));
   begin
      V (0) := Counted.X + Counted.Y + Counted.Z + Counted.W;
   end Sum_Returned_Record;

   procedure Named_Add (V : Vector_Access) is
   begin
      V (Global_Index) := V (Global_Index) + 1;
   end Named_Add;

   procedure Named_Min (V : Vector_Access) is
   begin
      V (Global_Index) := V (Global_Index) + 20;
   end Named_Min;

   procedure Named_Norm (V : Vector_Access) is
   begin
      V (Global_Index) := V (Global_Index) + 300;
   end Named_Norm;

   procedure Named_Int (V : Vector_Access) is
   begin
      V (Global_Index) := V (Global_Index) + 4000;
   end Named_Int;
end Calls;
