with CUDA.Device;

package body Graphs is

   function In_Common (Left, Right : Vertex_List) return Natural is
      L     : Edge := Left'First;
      R     : Edge := Right'First;
      Count : Natural := 0;
   begin
      while L <= Left'Last and R <= Right'Last loop
         if Left (L) < Right (R) then
            L := L + 1;
         elsif Left (L) > Right (R) then
            R := R + 1;
         else
            Count := Count + 1;
            L := L + 1;
            R := R + 1;
         end if;
      end loop;
      return Count;
   end In_Common;

   procedure Count_Triangles
     (Starts : Edge_Index_Access; Sources, Targets : Vertex_List_Access; Found : Counts_Access)
   is
      E : constant Edge := CUDA.Device.Global_Index + 1;
   begin
      if E in Targets'Range then
         declare
            Low  : constant Vertex := Sources (E);
            High : constant Vertex := Targets (E);
         begin
            Found (E) :=
              In_Common (Targets (E + 1 .. Starts (Low + 1) - 1),
                         Targets (Starts (High) .. Starts (High + 1) - 1));
         end;
      end if;
   end Count_Triangles;

end Graphs;
