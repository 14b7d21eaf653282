with CUDA.Device_Arrays;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Copies.Test is
   procedure Test_Index_With_Size_Clause is
      package Arrays is new CUDA.Device_Arrays (Byte_Index, Integer, Short_Vector);
      function View is new Arrays.View (Short_Vector_Access);

      On_Host   : Short_Vector (0 .. 9) := (others => 0);
      On_Device : constant Arrays.Device_Array := Arrays.To_Device (On_Host);
   begin
      pragma CUDA_Execute (Fill_With_Seven (View (On_Device)), 1, 1);
      On_Device.Copy_To (On_Host);
      Expect ((for all Item of On_Host => Item = 7), "the bounds of a view whose index has a Size clause");
   end Test_Index_With_Size_Clause;

   --  A non-blocking stream does not wait for the default stream, on which the copies run.
   procedure Test_Copy_Then_Other_Stream (Length : Positive; Rounds : Positive) is
      package Arrays is new CUDA.Device_Arrays (Natural, Integer, Vector);
      function View is new Arrays.View (Any_Vector_Access);

      Stream        : constant Stream_T := Stream_Create_With_Flags (Stream_Non_Blocking);
      On_Host       : constant Any_Vector_Access := new Vector'(0 .. Length - 1 => 0);
      Seen          : constant Arrays.Device_Array := Arrays.Allocate (0, 0);
      First, Second : Arrays.Device_Array := Arrays.To_Device (On_Host.all);

      function Last_Seen_In (Source : Arrays.Device_Array) return Integer is
         Result : Vector (0 .. 0);
      begin
         pragma CUDA_Execute (Read_Last (View (Source), View (Seen)), 1, 1, 0, Stream);
         Device_Synchronize;
         Seen.Copy_To (Result);
         return Result (0);
      end Last_Seen_In;
   begin
      for Round in 1 .. Rounds loop
         On_Host (On_Host'Last) := Round;
         First.Copy_From (On_Host.all);
         Expect (Last_Seen_In (First) = Round, "another stream after a copy from the host of" & Length'Image);
         Second.Copy_From (First);
         Expect (Last_Seen_In (Second) = Round, "another stream after a copy on the device of" & Length'Image);
      end loop;
   end Test_Copy_Then_Other_Stream;
begin
   Test_Index_With_Size_Clause;
   Test_Copy_Then_Other_Stream (Length => 1_000, Rounds => 100);
   Test_Copy_Then_Other_Stream (Length => 200_000, Rounds => 100);
   Test_Copy_Then_Other_Stream (Length => 1_000_000, Rounds => 20);
   Test_Copy_Then_Other_Stream (Length => 16_000_000, Rounds => 3);
end Copies.Test;
