with Ada.Unchecked_Conversion;
with CUDA.Device; use CUDA.Device;

package body Misaligned_Views is
   subtype Eight_Bytes is Bytes (0 .. 7);
   function To_Word is new Ada.Unchecked_Conversion (Eight_Bytes, Interfaces.Unsigned_64);
   function To_Bytes is new Ada.Unchecked_Conversion (Interfaces.Unsigned_64, Eight_Bytes);

   subtype Twenty_Bytes is Bytes (0 .. 19);
   type Header is record
      A, B, C, D, E : Integer;
   end record;
   function To_Header is new Ada.Unchecked_Conversion (Twenty_Bytes, Header);
   function Sum_Of_Ends (Item : Header) return Integer is (Item.A + Item.E);

   procedure Read_Record_From_Bytes (Buffer : Bytes_Access; Sums : Vector_Access) is
      I : constant Natural := Global_Index;
   begin
      Sums (I) := Sum_Of_Ends (To_Header (Buffer (I .. I + 19)));
   end Read_Record_From_Bytes;

   procedure Read_Word_From_Bytes (Buffer : Bytes_Access; Read : Words_Access) is
      I : constant Natural := Global_Index;
   begin
      Read (I) := To_Word (Buffer (I .. I + 7));
   end Read_Word_From_Bytes;

   procedure Read_Word_From_Local_Bytes (Buffer : Bytes_Access; Read : Words_Access) is
      I     : constant Natural := Global_Index;
      Local : constant Bytes (0 .. 31) := Buffer (0 .. 31);
   begin
      Read (I) := To_Word (Local (I .. I + 7));
   end Read_Word_From_Local_Bytes;

   procedure Write_Word_To_Bytes (Buffer : Bytes_Access; Given : Words_Access) is
      Start : constant Natural := 9 * Global_Index;
   begin
      Buffer (Start .. Start + 7) := To_Bytes (Given (Global_Index));
   end Write_Word_To_Bytes;

   function Sum (Item : Five_Bytes) return Integer is (Integer (Item.A) + Integer (Item.C));

   procedure Pass_Copy_Of_Element (Items : Packed_Fives_Access; Sums : Vector_Access) is
      Copy : constant Five_Bytes := Items (Global_Index);
   begin
      Sums (Global_Index) := Sum (Copy);
   end Pass_Copy_Of_Element;

   procedure Relabel (Items : Packed_Labelled_Access) is
   begin
      Items (Short_Integer (Global_Index)).Label := 'b';
   end Relabel;

   procedure Add (Sums : in out Totals; Sample : Integer) with No_Inline;
   procedure Add (Sums : in out Totals; Sample : Integer) is
   begin
      Sums.Whole := Sums.Whole + Long_Long_Integer (Sample);
      Sums.Real := Sums.Real + Long_Float (Sample);
   end Add;

   procedure Accumulate_By_Reference (Item : in out Packet) is
   begin
      for I in Item.Samples'Range loop
         Add (Item.Sums, Item.Samples (I));
         Item.Samples (I) := 2 * Item.Samples (I);
      end loop;
   end Accumulate_By_Reference;

   procedure Accumulate_Renamed (Item : in out Packet) is
      Sums    : Totals renames Item.Sums;
      Real    : Long_Float renames Sums.Real;
      Samples : Vector renames Item.Samples;
   begin
      for I in Samples'Range loop
         Sums.Whole := Sums.Whole + Long_Long_Integer (Samples (I));
         Real := Real + Long_Float (Samples (I));
         Samples (I) := 2 * Samples (I);
      end loop;
   end Accumulate_Renamed;

   procedure Accumulate_Iterated (Item : in out Packet) is
   begin
      for Sample of Item.Samples loop
         Add (Item.Sums, Sample);
         Sample := 2 * Sample;
      end loop;
   end Accumulate_Iterated;

   procedure Accumulate_Unconstrained (Sums : in out Totals; Samples : in out Vector) with No_Inline;
   procedure Accumulate_Unconstrained (Sums : in out Totals; Samples : in out Vector) is
   begin
      for I in Samples'Range loop
         Add (Sums, Samples (I));
         Samples (I) := 2 * Samples (I);
      end loop;
   end Accumulate_Unconstrained;

   procedure Accumulate_Nested (Item : in out Packet) is
      Sums    : Totals renames Item.Sums;
      Samples : Vector renames Item.Samples;

      procedure Take (I : Natural) with No_Inline;
      procedure Take (I : Natural) is
      begin
         Sums.Whole := Sums.Whole + Long_Long_Integer (Samples (I));
         Sums.Real := Sums.Real + Long_Float (Samples (I));
         Samples (I) := 2 * Samples (I);
      end Take;
   begin
      for I in Samples'Range loop
         Take (I);
      end loop;
   end Accumulate_Nested;

   procedure Accumulate (Items : Packets_Access; How : Way) is
      Item : Packet renames Items (Global_Index);
   begin
      case How is
         when By_Reference =>
            Accumulate_By_Reference (Item);
         when Renamed =>
            Accumulate_Renamed (Item);
         when Iterated =>
            Accumulate_Iterated (Item);
         when Unconstrained =>
            Accumulate_Unconstrained (Item.Sums, Item.Samples (1 .. 1));
            Accumulate_Unconstrained (Item.Sums, Item.Samples (2 .. 6));
         when Nested =>
            Accumulate_Nested (Item);
      end case;
   end Accumulate;
end Misaligned_Views;
