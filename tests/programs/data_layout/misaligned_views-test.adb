with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Misaligned_Views.Test is
   use Interfaces;

   procedure Test_Views_Of_Bytes is
      Threads : constant := 16;
      Buffer  : constant Bytes_Access := new Bytes (0 .. 9 * Threads);
      Read    : constant Words_Access := new Words'(0 .. Threads - 1 => 0);
      Sums    : constant Vector_Access := new Vector'(0 .. Threads - 1 => 0);

      function Number_At (Start : Natural; Length : Positive) return Unsigned_64 is
         Result : Unsigned_64 := 0;
      begin
         for I in reverse Start .. Start + Length - 1 loop
            Result := 256 * Result + Unsigned_64 (Buffer (I));
         end loop;
         return Result;
      end Number_At;
   begin
      for I in Buffer'Range loop
         Buffer (I) := Unsigned_8 (I);
      end loop;

      pragma CUDA_Execute (Read_Record_From_Bytes (Buffer, Sums), 1, Threads);
      Device_Synchronize;
      Expect
        ((for all I in Sums'Range => Sums (I) = Integer (Number_At (I, 4) + Number_At (I + 16, 4))),
         "bytes at any offset, converted to a record");

      pragma CUDA_Execute (Read_Word_From_Bytes (Buffer, Read), 1, Threads);
      Device_Synchronize;
      Expect ((for all I in Read'Range => Read (I) = Number_At (I, 8)), "bytes converted to a word");

      Read.all := (others => 0);
      pragma CUDA_Execute (Read_Word_From_Local_Bytes (Buffer, Read), 1, Threads);
      Device_Synchronize;
      Expect ((for all I in Read'Range => Read (I) = Number_At (I, 8)), "local bytes converted to a word");

      Buffer.all := (others => 255);
      pragma CUDA_Execute (Write_Word_To_Bytes (Buffer, Read), 1, Threads);
      Device_Synchronize;
      Expect
        ((for all I in Read'Range => Number_At (9 * I, 8) = Read (I) and Buffer (9 * I + 8) = 255),
         "a word written to bytes at any offset");
   end Test_Views_Of_Bytes;

   procedure Test_Packed_Arrays is
      Fives  : constant Packed_Fives_Access := new Packed_Fives'(others => (40, 'a', 2));
      Sums   : constant Vector_Access := new Vector'(0 .. 3 => 0);
      Labels : constant Packed_Labelled_Access := new Packed_Labelled'(0 .. 3 => (1.0, 'a'));
   begin
      pragma CUDA_Execute (Pass_Copy_Of_Element (Fives, Sums), 1, 4);
      pragma CUDA_Execute (Relabel (Labels), 1, 4);
      Device_Synchronize;
      Expect ((for all Total of Sums.all => Total = 42), "a copy of a packed element, passed to a function");
      Expect ((for all Item of Labels.all => Item = (1.0, 'b')), "a packed array of aligned records");
   end Test_Packed_Arrays;

   procedure Test_Packed_Components (How : Way) is
      Items : constant Packets_Access := new Packets;
   begin
      for I in Items'Range loop
         Items (I) := (Label => 'p', Sums => (2**40, 0.5, -1), Samples => (1, 2, 3, 4, 5, 100_000 * I));
      end loop;
      pragma CUDA_Execute (Accumulate (Items, How), 1, Packets'Length);
      Device_Synchronize;
      for I in Items'Range loop
         declare
            Added  : constant Integer := 15 + 100_000 * I;
            Wanted : constant Packet :=
              (Label   => 'p',
               Sums    => (2**40 + Long_Long_Integer (Added), 0.5 + Long_Float (Added), -1),
               Samples => (2, 4, 6, 8, 10, 200_000 * I));
         begin
            Expect (Items (I) = Wanted, "components of packed record" & I'Image & ": " & How'Image);
         end;
      end loop;
   end Test_Packed_Components;
begin
   Test_Views_Of_Bytes;
   Test_Packed_Arrays;
   for How in Way loop
      Test_Packed_Components (How);
   end loop;
end Misaligned_Views.Test;
