with Ada.Numerics.Elementary_Functions;
with Ada.Unchecked_Conversion;
with CUDA.Device; use CUDA.Device;
with CUDA.Shared_Memory;

package body Arrays is
   procedure Add (A, B : Vector_View; Sum : Vector_Access) is
      I : constant Natural := Global_Index;
   begin
      if I in Sum'Range then
         Sum (I) := A (I) + B (I);
      end if;
   end Add;

   procedure In_Nested (A, B : Vector_Access) is
      Target : constant Vector_Access := A;
      Source : Vector renames B.all;

      procedure Step (I : Natural) is
         function Item return Float is (B (I) + Source (Source'Last));
      begin
         Target (I) := Item;
      end Step;
   begin
      Step (Global_Index);
      Step (A'Last);
   end In_Nested;

   function Last_Of (Items : Vector) return Float is (Items (Items'Last));

   procedure Set_First (Items : Vector_Access; Value : Float) is
   begin
      Items (Items'First) := Value;
   end Set_First;

   procedure In_Callee (A, B : Vector_Access) is
   begin
      Set_First (A, Last_Of (B.all));
   end In_Callee;

   procedure In_Slice (A : Vector_Access) is
   begin
      A (A'Last) := Last_Of (A (A'First .. Global_Index));
   end In_Slice;

   procedure Swap (Left, Right : in out Vector_Access) is
      Before : constant Vector_Access := Left;
   begin
      Left := Right;
      Right := Before;
   end Swap;

   function Same (Items : Vector_Access) return Vector_Access is (Items);

   procedure In_Locals (A, B : Vector_Access) is
      Source : Vector_Access := A;
      Target : Vector_Access := Same (B);
   begin
      Swap (Source, Target);
      Target (Global_Index) := Last_Of (Vector_View (Source).all);
   end In_Locals;

   procedure If_Not_Null (A : access Vector) is
   begin
      if A /= null then
         A (A'Last) := 1.0;
      end if;
   end If_Not_Null;

   procedure Each_Index (M : Matrix_Access; V : Volume_Access; W : Wide_Access) is
   begin
      M (M'Last (1), M'Last (2)) := V (V'Last (1), Green, V'Last (3)) + W (W'Last);
   end Each_Index;

   procedure With_Library (A : Vector_Access) is
   begin
      A (A'Last) := Ada.Numerics.Elementary_Functions.Sqrt (A (A'First));
      pragma Assert (A (A'Last) < 5.0, "too large");
   end With_Library;

   procedure With_Handler (A : Vector_Access) is
   begin
      A (Global_Index) := 1.0;
   exception
      when Constraint_Error =>
         Put_Line ("outside" & A'Last'Image);
   end With_Handler;

   procedure Bounded (A : Vector_Access) is
   begin
      A (A'Last) := 1.0;
   end Bounded;

   procedure Compares (A, B : Vector_Access) is
   begin
      A (0) := (if A = B then 1.0 else 0.0);
   end Compares;

   procedure Compares_In_Nested (A, B : Vector_Access) is
      function Are_Same return Boolean is (A = B);
   begin
      A (0) := (if Are_Same then 1.0 else 0.0);
   end Compares_In_Nested;

   procedure Compares_Records (A, B : Vector_Access) is
      Left  : constant Holder := (Items => A);
      Right : constant Holder := (Items => B);
   begin
      A (0) := (if Left = Right then 1.0 else 0.0);
   end Compares_Records;

   Kept      : Vector_Access;
   Kept_Heap : Holder_Access;
   Keeper    : access procedure (Items : Vector_Access);
   package Tile is new CUDA.Shared_Memory (Pair);

   procedure Keeps_In_Package (A : Vector_Access) is
   begin
      Kept := A;
   end Keeps_In_Package;

   procedure Keeps_In_Shared (A : Vector_Access) is
      In_Tile : Vector_Access with Import, Address => Tile.Data'Address;
   begin
      In_Tile := A;
   end Keeps_In_Shared;

   procedure Keeps_In_Record (A : Vector_Access; Into : Holder_Access) is
   begin
      Into.all := (Items => A);
   end Keeps_In_Record;

   procedure Keeps_In_Heap (A : Vector_Access) is
   begin
      Kept_Heap := new Holder'(Items => A);
   end Keeps_In_Heap;

   procedure Keeps_Result (A : Vector_Access) is
   begin
      Kept := Same (A);
   end Keeps_Result;

   procedure Keep_Array (Items : Vector) is
   begin
      Kept := Items'Unrestricted_Access;
   end Keep_Array;

   procedure Keeps_Formal (A : Vector_Access) is
   begin
      Keep_Array (A.all);
   end Keeps_Formal;

   procedure Keep (Items : Vector_Access) is
   begin
      Kept := Items;
   end Keep;

   procedure Choose_Keeper is
   begin
      Keeper := Keep'Access;
   end Choose_Keeper;

   procedure Keeps_Indirectly (A : Vector_Access) is
   begin
      Keeper (A);
   end Keeps_Indirectly;

   procedure Use_Kept is
   begin
      Kept (0) := Kept_Heap.Items (0);
   end Use_Kept;

   function To_Pair is new Ada.Unchecked_Conversion (Vector_Access, Pair);

   procedure Converts (A : Vector_Access; Into : Pair_Access) is
   begin
      Into.Bounds := To_Pair (A).Bounds;
   end Converts;

   procedure Converts_In_Nested (A : Vector_Access; Into : Pair_Access) is
      function Converted return Pair is (To_Pair (A));
   begin
      Into.all := Converted;
   end Converts_In_Nested;

   procedure Overlays (A : Vector_Access; Into : Pair_Access) is
      Halves : constant Pair with Import, Address => A'Address;
   begin
      Into.all := Halves;
   end Overlays;

   procedure Overlays_In_Nested (A : Vector_Access; Into : Pair_Access) is
      procedure Copy is
         Halves : constant Pair with Import, Address => A'Address;
      begin
         Into.all := Halves;
      end Copy;
   begin
      Copy;
   end Overlays_In_Nested;

   procedure Unites (A : Vector_Access; Into : Pair_Access) is
      type Either (Is_Typed : Boolean := True) is record
         case Is_Typed is
            when True  => Items  : Vector_Access;
            when False => Halves : Pair;
         end case;
      end record
      with Unchecked_Union;

      Both : Either;
   begin
      Both.Items := A;
      Into.all := Both.Halves;
   end Unites;

   procedure Gives_To_C (A : Vector_Access; Into : Pair_Access) is
      type Parcel is record
         Items : Vector_Access;
      end record
      with Convention => C_Pass_By_Copy;

      procedure Store (Item : Parcel; Into : Pair_Access)
      with Import, Convention => C, External_Name => "store_pair";
   begin
      Store ((Items => A), Into);
   end Gives_To_C;
end Arrays;
