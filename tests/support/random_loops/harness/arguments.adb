with Ada.Unchecked_Conversion;
with Ada.Unchecked_Deallocation;

package body Arguments is
   use Settings;

   function To_Float is new Ada.Unchecked_Conversion (Unsigned_32, Float);

   function Saturated (Value, First, Last : Integer_128) return Integer_128 is
     (Integer_128'Max (First, Integer_128'Min (Value, Last)));

   function Create (From : Setting; Wanted : Array_Choice) return Argument_Set is
      Given : Argument_Set;
      Noise : Unsigned_32 := Unsigned_32 (From (Data_Seed));

      function Next (Count : Positive) return Natural is
      begin
         Noise := Noise * 1_664_525 + 1_013_904_223;
         return Natural (Shift_Right (Noise, 16)) mod Count;
      end Next;

      function From_Origin (Distance : Integer) return Integer is
        (Integer (Saturated (Integer_128 (From (Origin)) + Integer_128 (Distance), -2**31, 2**31 - 1)));

      function Place (Which : Knob) return Integer is (From_Origin (From (Which)));

      function Far_Place (Which : Knob) return Integer_64 is
        (Integer_64 (Saturated (Integer_128 (Given.Wide) + Integer_128 (From (Which)), -2**63, 2**63 - 1)));

      Spike : constant Integer := Place (Spike_Place);

      function New_Values (First, Last : Knob) return Vector_Access is
         Result : constant Vector_Access := new Vector (Place (First) .. Place (Last));
      begin
         for I in Result'Range loop
            Result (I) := (if I = Spike then From (Spike_Value) else Next (6));
         end loop;
         return Result;
      end New_Values;

      function New_Indices return Vector_Access is
         Result : constant Vector_Access := new Vector (Place (X_First) .. Place (X_Last));
      begin
         for I in Result'Range loop
            Result (I) := From_Origin (if I = Spike then From (Spike_Index) else Next (7));
         end loop;
         return Result;
      end New_Indices;

      function New_Bytes return Bytes_Access is
         Result : constant Bytes_Access := new Byte_Vector (Place (Bytes_First) .. Place (Bytes_Last));
      begin
         for Element of Result.all loop
            Element := Unsigned_8 (Integer'Min (From (Least_Byte) + Next (6), 255));
         end loop;
         return Result;
      end New_Bytes;

      --  The kernels only add these and scale them by powers of two, so fusing operations changes nothing.
      function New_Floats return Floats_Access is
         Result : constant Floats_Access := new Float_Vector (Place (Floats_First) .. Place (Floats_Last));
      begin
         for I in Result'Range loop
            if I /= Spike then
               Result (I) := Float (Next (9) - 3) / 4.0;
            elsif From (Spike_Is_NaN) = 1 then
               Result (I) := To_Float (16#7FC0_0000#);
            else
               Result (I) := Float (From (Spike_Value)) / 4.0;
            end if;
         end loop;
         return Result;
      end New_Floats;
   begin
      Given.Low := Place (Low);
      Given.High := Place (High);
      Given.Middle := Place (Middle);
      Given.N := From (N);
      Given.M := From (M);
      Given.K := From (K);
      Given.Step := From (Step);
      Given.Big := From (Big);
      Given.Start := From (Start);
      Given.Wide := Integer_64 (From (Wide_Upper)) * 2**32 + Integer_64 (Unsigned_32'Mod (From (Wide_Lower)));
      Given.Result := new Results;
      Given.Result.Mark := (Place => Given.Low, Limit => Given.High);

      Given.A := New_Values (A_First, A_Last);
      Given.B := (if From (B_Is_A) = 1 then Given.A else New_Values (B_First, B_Last));
      Given.X := (if From (X_Is_A) = 1 then Given.A else New_Indices);
      Given.Maybe := (case From (Maybe_Is) is when 0 => null, when 1 => Given.A, when others => Given.B);

      if Wanted (Bytes) then
         Given.Bytes := New_Bytes;
      end if;
      if Wanted (Floats) then
         Given.Floats := New_Floats;
      end if;
      if Wanted (Far) then
         Given.Far := new Far_Vector (Far_Place (Far_First) .. Far_Place (Far_Last));
         for Element of Given.Far.all loop
            Element := Next (6);
         end loop;
      end if;
      if Wanted (Ring) then
         Given.Ring := new Ring_Vector (Unsigned_8 (From (Ring_First)) .. Unsigned_8 (From (Ring_Last)));
         for Element of Given.Ring.all loop
            Element := Next (6);
         end loop;
      end if;
      if Wanted (Grid) then
         Given.Grid :=
           new Matrix (Place (Rows_First) .. Place (Rows_Last), Place (Columns_First) .. Place (Columns_Last));
         for Element of Given.Grid.all loop
            Element := Next (6);
         end loop;
      end if;
      if Wanted (Cube) then
         Given.Cube :=
           new Cuboid
             (Place (Layers_First) .. Place (Layers_Last), Place (Rows_First) .. Place (Rows_Last),
              Place (Columns_First) .. Place (Columns_Last));
         for Element of Given.Cube.all loop
            Element := Next (6);
         end loop;
      end if;
      return Given;
   end Create;

   procedure Free (Given : in out Argument_Set) is
      procedure Free is new Ada.Unchecked_Deallocation (Vector, Vector_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Byte_Vector, Bytes_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Float_Vector, Floats_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Far_Vector, Far_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Ring_Vector, Ring_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Matrix, Matrix_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Cuboid, Cuboid_Access);
      procedure Free is new Ada.Unchecked_Deallocation (Results, Results_Access);
   begin
      if Given.B /= Given.A then
         Free (Given.B);
      end if;
      if Given.X /= Given.A then
         Free (Given.X);
      end if;
      Free (Given.A);
      Free (Given.Bytes);
      Free (Given.Floats);
      Free (Given.Far);
      Free (Given.Ring);
      Free (Given.Grid);
      Free (Given.Cube);
      Free (Given.Result);
   end Free;

   function Difference (Host, Device : Argument_Set) return String is
   begin
      if Host.Result.Message /= Device.Result.Message then
         return "the handled message, which on the device is " & Device.Result.Message;
      end if;
      for Slot in Recorded_Values'Range loop
         if Host.Result.Values (Slot) /= Device.Result.Values (Slot) then
            return
              "Result.Values (" & Slot'Image & "), which is " & Host.Result.Values (Slot)'Image
              & " on the host and " & Device.Result.Values (Slot)'Image & " on the device";
         end if;
      end loop;

      if Host.Result.all /= Device.Result.all then
         return "Result";
      elsif Host.A.all /= Device.A.all then
         return "A";
      elsif Host.B.all /= Device.B.all then
         return "B";
      elsif Host.X.all /= Device.X.all then
         return "X";
      elsif Host.Bytes /= null and then Host.Bytes.all /= Device.Bytes.all then
         return "Bytes";
      elsif Host.Floats /= null
        and then (for some I in Host.Floats'Range => Bits (Host.Floats (I)) /= Bits (Device.Floats (I)))
      then
         return "Floats";
      elsif Host.Far /= null and then Host.Far.all /= Device.Far.all then
         return "Far";
      elsif Host.Ring /= null and then Host.Ring.all /= Device.Ring.all then
         return "Ring";
      elsif Host.Grid /= null and then Host.Grid.all /= Device.Grid.all then
         return "Grid";
      elsif Host.Cube /= null and then Host.Cube.all /= Device.Cube.all then
         return "Cube";
      else
         return "";
      end if;
   end Difference;

   function Image (Given : Argument_Set) return String is
      function Span (First, Last : Integer) return String is (First'Image & " .. " & Last'Image);
      G : Argument_Set renames Given;
   begin
      return
        "Low=" & G.Low'Image & " High=" & G.High'Image & " Middle=" & G.Middle'Image & " N=" & G.N'Image
        & " M=" & G.M'Image & " K=" & G.K'Image & " Step=" & G.Step'Image & " Big=" & G.Big'Image
        & " Start=" & G.Start'Image & " Wide=" & G.Wide'Image
        & " A=" & Span (G.A'First, G.A'Last)
        & " B=" & (if G.B = G.A then "A" else Span (G.B'First, G.B'Last))
        & " X=" & (if G.X = G.A then "A" else Span (G.X'First, G.X'Last))
        & " Maybe=" & (if G.Maybe = null then "null" elsif G.Maybe = G.A then "A" else "B")
        & (if G.Bytes = null then "" else " Bytes=" & Span (G.Bytes'First, G.Bytes'Last))
        & (if G.Floats = null then "" else " Floats=" & Span (G.Floats'First, G.Floats'Last))
        & (if G.Far = null then "" else " Far=" & G.Far'First'Image & " .. " & G.Far'Last'Image)
        & (if G.Ring = null then "" else " Ring=" & G.Ring'First'Image & " .. " & G.Ring'Last'Image)
        & (if G.Grid = null then ""
           else " Grid=" & Span (G.Grid'First (1), G.Grid'Last (1)) & ", " & Span (G.Grid'First (2), G.Grid'Last (2)))
        & (if G.Cube = null then ""
           else " Cube=" & Span (G.Cube'First (1), G.Cube'Last (1)) & ", " & Span (G.Cube'First (2), G.Cube'Last (2))
                & ", " & Span (G.Cube'First (3), G.Cube'Last (3)));
   end Image;
end Arguments;
