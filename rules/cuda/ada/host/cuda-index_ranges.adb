with System.Storage_Elements;

package body CUDA.Index_Ranges is

   function Checked (First, Last : Index'Base) return Bounds is
   begin
      if First <= Last and then Last > Index'Last then
         raise Constraint_Error with "the last index is outside its subtype";
      elsif First <= Last and then First < Index'First then
         raise Constraint_Error with "the first index is outside its subtype";
      end if;
      return (First, Last);
   end Checked;

   function Stays_Null (Limits : Bounds) return Boolean;
   --  To code that reads the bounds through an access value.

   function Stays_Null (Limits : Bounds) return Boolean is
      --  Model is never read or written, so nothing about it needs a check.
      pragma Suppress (All_Checks);

      type Model_Array is array (Index range <>) of Character;
      type Model_Access is access all Model_Array;

      --  Any address will do that is not null.
      Nowhere : constant System.Address :=
        System.Storage_Elements.To_Address (1);
      Model   : Model_Array (Limits.First .. Limits.Last)
      with Import, Address => Nowhere;
      Pointer : constant Model_Access := Model'Unrestricted_Access;
   begin
      return Pointer'Last < Pointer'First;
   end Stays_Null;

   --  A type with a single value has none, and never comes to need one.
   pragma Warnings (Off);
   function Null_Range return Bounds is
     (First => Index'Base'Succ (Index'First), Last => Index'First);
   pragma Warnings (On);

   function For_Result (Limits : Bounds) return Bounds is
     (if Length (Limits) = 0 and then Limits = (others => <>) then Null_Range
      else Storable (Limits));

   function Storable (Limits : Bounds) return Bounds is
   begin
      if Limits.First <= Limits.Last or else Stays_Null (Limits) then
         return Limits;
      end if;
      return Null_Range;
   end Storable;

   function Image (First, Last : Index'Base) return String;
   --  Such as "1 .. 5".

   function Image (First, Last : Index'Base) return String is
      function Trimmed (Text : String) return String is
        (if Text (Text'First) = ' ' then Text (Text'First + 1 .. Text'Last)
         else Text);
   begin
      return Trimmed (Index'Base'Image (First)) & " .. "
        & Trimmed (Index'Base'Image (Last));
   end Image;

   function Offset (Limits : Bounds; First, Last : Index'Base)
                    return Long_Long_Integer is
   begin
      if Last < First then
         return 0;
      elsif Limits.Last < Limits.First then
         raise Constraint_Error with
           Image (First, Last) & " is no part of an empty range on the device";
      elsif First < Limits.First or else Last > Limits.Last then
         raise Constraint_Error with
           Image (First, Last) & " is outside "
           & Image (Limits.First, Limits.Last) & ", the range on the device";
      end if;
      return Long_Long_Integer (Position (First) - Position (Limits.First));
   end Offset;

   function Offset_Of_Room
     (Limits : Bounds; From : Index'Base; Count : Long_Long_Integer)
      return Long_Long_Integer
   is
      Before : Long_Long_Integer;
   begin
      if Count = 0 then
         return 0;
      end if;
      Before := Offset (Limits, From, From);
      if Count > Length (Limits) - Before then
         raise Constraint_Error with
           "a part of length" & Long_Long_Integer'Image (Count)
           & " does not fit into " & Image (From, Limits.Last)
           & " on the device";
      end if;
      return Before;
   end Offset_Of_Room;

end CUDA.Index_Ranges;
