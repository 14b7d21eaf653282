with Ada.Unchecked_Conversion;
with CUDA.Bits;
with CUDA.Primitives;
with CUDA.Warps.Intrinsics;
with System.Aux_DEC;

package body CUDA.Warps is
   use CUDA.Device;
   use Interfaces;
   use all type Intrinsics.Reduction;

   function Lanes_Below return Lane_Mask is (Intrinsics.Lanes_Below);

   package body Matches is
      use all type System.Aux_DEC.Type_Class;

      --  As constants, these would be elaborated, and read from memory.

      function Size return Natural is (Item'Object_Size) with Inline_Always;

      function Is_Compared_As_Bits return Boolean is
        (case Item'Type_Class is
            when Type_Class_Record | Type_Class_Array => not Has_Padding,
            when Type_Class_Floating_Point            => Size <= 64,
            when others                               => True)
      with Inline_Always;

      --------------------
      -- Comparing bits --
      --------------------

      --  A null record has one too, since only a match finds the live lanes.
      type Parts is array (1 .. Natural'Max (1, (Item'Object_Size + 63) / 64))
        of Unsigned_64;

      function Parts_Of (Value : Item) return Parts with Inline_Always;
      --  Its bytes, followed by zeros.

      function Lanes_With_Bits_Of
        (Value : Item; Mask : Lane_Mask) return Lane_Mask
      with Inline_Always;

      function Have_All_Bits_Of (Value : Item; Mask : Lane_Mask) return Boolean
      with Inline_Always;

      function Parts_Of (Value : Item) return Parts is
         Loaded : constant Item := Value;  --  Or memcpy loads single bytes.
         Result : Parts := (others => 0);
         Unused : System.Address;
      begin
         Unused := Primitives.Copied
           (Result'Address, Loaded'Address, Unsigned_64 (Size / 8));
         return Result;
      end Parts_Of;

      function Lanes_With_Bits_Of
        (Value : Item; Mask : Lane_Mask) return Lane_Mask
      is
         Own    : constant Parts := Parts_Of (Value);
         Result : Lane_Mask := Mask;
      begin
         for Part of Own loop
            Result := Result and
              (if Size <= 32
               then Intrinsics.Match_Any_32 (Unsigned_32'Mod (Part), Mask)
               else Intrinsics.Match_Any_64 (Part, Mask));
         end loop;
         return Result;
      end Lanes_With_Bits_Of;

      function Have_All_Bits_Of (Value : Item; Mask : Lane_Mask) return Boolean
      is
         Own    : constant Parts := Parts_Of (Value);
         Result : Boolean := True;
      begin
         for Part of Own loop
            Result := Result and
              (if Size <= 32
               then Intrinsics.Match_All_32 (Unsigned_32'Mod (Part), Mask)
               else Intrinsics.Match_All_64 (Part, Mask));
         end loop;
         return Result;
      end Have_All_Bits_Of;

      ------------------------
      -- Comparing with "=" --
      ------------------------

      package Exchanges is new Shuffles (Item);

      function First_Group
        (Value : Item; Among, Mask : Lane_Mask) return Lane_Mask
      with Inline_Always;
      --  The first lane of Among, and the others whose Value equals its own.
      --  All lanes of Mask call this, with the same Among.

      function Lanes_Equal_To (Value : Item; Mask : Lane_Mask) return Lane_Mask
      with Inline_Always;

      function Are_All_Equal_To (Value : Item; Mask : Lane_Mask) return Boolean
      with Inline_Always;

      function First_Group
        (Value : Item; Among, Mask : Lane_Mask) return Lane_Mask is
      begin
         --  This spares the host a shuffle, which it cannot do.
         if Bits.Count_Ones (Among) <= 1 then
            return Among;
         end if;
         declare
            First    : constant Lane := Bits.Trailing_Zeros (Among);
            Of_First : constant Item :=
              Exchanges.Shuffle (Value, From => First, Mask => Mask);
         begin
            --  A value with a NaN in it does not equal itself.
            return Among
              and Ballot (Lane_Id = First or else Value = Of_First, Mask);
         end;
      end First_Group;

      function Lanes_Equal_To (Value : Item; Mask : Lane_Mask) return Lane_Mask
      is
         Caller    : constant Lane_Mask := Shift_Left (1, Lane_Id);
         Unmatched : Lane_Mask := Ballot (True, Mask);
         Group     : Lane_Mask;
         Result    : Lane_Mask := Caller;
      begin
         while Unmatched /= 0 loop
            Group := First_Group (Value, Among => Unmatched, Mask => Mask);
            if (Group and Caller) /= 0 then
               Result := Group;
            end if;
            Unmatched := Unmatched and not Group;
         end loop;
         return Result;
      end Lanes_Equal_To;

      function Are_All_Equal_To (Value : Item; Mask : Lane_Mask) return Boolean
      is
         Present : constant Lane_Mask := Ballot (True, Mask);
      begin
         return First_Group (Value, Among => Present, Mask => Mask) = Present;
      end Are_All_Equal_To;

      function Match_Any
        (Value : Item; Mask : Device.Lane_Mask := Device.Full_Warp)
         return Device.Lane_Mask
      is (if Is_Compared_As_Bits then Lanes_With_Bits_Of (Value, Mask)
          else Lanes_Equal_To (Value, Mask));

      function Match_All
        (Value : Item; Mask : Device.Lane_Mask := Device.Full_Warp)
         return Boolean
      is (if Is_Compared_As_Bits then Have_All_Bits_Of (Value, Mask)
          else Are_All_Equal_To (Value, Mask));
   end Matches;

   ----------------
   -- Reductions --
   ----------------

   function To_Word is new Ada.Unchecked_Conversion (Integer, Unsigned_32);
   function To_Integer is new Ada.Unchecked_Conversion (Unsigned_32, Integer);

   function Reduce_Add
     (Value : Integer; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Integer
   is (To_Integer (Intrinsics.Reduce (Sum, To_Word (Value), Mask)));

   function Reduce_Min
     (Value : Integer; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Integer
   is (To_Integer (Intrinsics.Reduce (Least, To_Word (Value), Mask)));

   function Reduce_Max
     (Value : Integer; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Integer
   is (To_Integer (Intrinsics.Reduce (Most, To_Word (Value), Mask)));

   function Reduce_Add
     (Value : Unsigned_32; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Unsigned_32
   is (Intrinsics.Reduce (Sum, Value, Mask));

   function Reduce_Min
     (Value : Unsigned_32; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Unsigned_32
   is (Intrinsics.Reduce (Least_Unsigned, Value, Mask));

   function Reduce_Max
     (Value : Unsigned_32; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Unsigned_32
   is (Intrinsics.Reduce (Most_Unsigned, Value, Mask));

   function Reduce_And
     (Value : Unsigned_32; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Unsigned_32
   is (Intrinsics.Reduce (Both, Value, Mask));

   function Reduce_Or
     (Value : Unsigned_32; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Unsigned_32
   is (Intrinsics.Reduce (Either, Value, Mask));

   function Reduce_Xor
     (Value : Unsigned_32; Mask : Device.Lane_Mask := Device.Full_Warp)
      return Unsigned_32
   is (Intrinsics.Reduce (Unequal, Value, Mask));

end CUDA.Warps;
