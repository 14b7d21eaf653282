with Launch_Grid;

package body Video is

   type Tile is array (1 .. Tile_Side, 1 .. Tile_Side) of Luma;

   function Fits (Image : Frame; Top, Left : Integer) return Boolean is
     (Top in Image'First (1) .. Image'Last (1) - Tile_Side + 1
      and then Left in Image'First (2) .. Image'Last (2) - Tile_Side + 1);

   function Tile_At (Image : Frame; Top, Left : Positive) return Tile is
      Result : Tile;
   begin
      for Y in Result'Range (1) loop
         for X in Result'Range (2) loop
            Result (Y, X) := Image (Top + Y - 1, Left + X - 1);
         end loop;
      end loop;
      return Result;
   end Tile_At;

   function Difference (A, B : Tile) return Natural is
      Sum : Natural := 0;
   begin
      for Y in Tile'Range (1) loop
         for X in Tile'Range (2) loop
            Sum := Sum + abs (Integer (A (Y, X)) - Integer (B (Y, X)));
         end loop;
      end loop;
      return Sum;
   end Difference;

   procedure Motion_Search
     (Previous, Current : Frame_Access; Motion : Vector_Field_Access; Costs : Cost_Table_Access)
   is
      Row    : constant Positive := Launch_Grid.Down + 1;
      Column : constant Positive := Launch_Grid.Across + 1;
      Top    : constant Positive := (Row - 1) * Tile_Side + 1;
      Left   : constant Positive := (Column - 1) * Tile_Side + 1;
      Wanted : Tile;
      Cost   : Natural;
      Least  : Natural := Natural'Last;
      Best   : Vector := (0, 0);
   begin
      if Row not in Motion'Range (1) or else Column not in Motion'Range (2) then
         return;
      end if;
      Wanted := Tile_At (Current.all, Top, Left);
      for Down in Shift loop
         for Across in Shift loop
            if Fits (Previous.all, Top + Down, Left + Across) then
               Cost := Difference (Wanted, Tile_At (Previous.all, Top + Down, Left + Across));
               if Cost < Least then
                  Least := Cost;
                  Best := (Down, Across);
               end if;
            end if;
         end loop;
      end loop;
      Motion (Row, Column) := Best;
      Costs (Row, Column) := Least;
   end Motion_Search;

end Video;
