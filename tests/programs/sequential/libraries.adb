with Ada.Containers.Bounded_Doubly_Linked_Lists;
with Ada.Containers.Bounded_Hashed_Maps;
with Ada.Containers.Bounded_Ordered_Sets;
with Ada.Containers.Bounded_Vectors;
with Ada.Exceptions; use Ada.Exceptions;
with Ada.Numerics.Complex_Arrays;
with Ada.Numerics.Long_Real_Arrays;
with Ada.Strings.Fixed;
with Ada.Strings.Maps.Constants;

package body Libraries is
   --  The device may round the last bits otherwise.
   function Rounded (Value : Long_Float) return String is (Integer (1000.0 * Value)'Image);

   procedure Real_Arrays (Into : Log_Access; One : Integer) is
      use Ada.Numerics.Long_Real_Arrays;
      A : constant Real_Matrix := ((4.0, 1.0, 0.0), (1.0, 3.0, Long_Float (One)), (0.0, 1.0, 2.0));
      X : constant Real_Vector := Solve (A, (1.0, 2.0, 3.0));
   begin
      for Each of X loop
         Note (Into, Rounded (Each));
      end loop;
      for Each of Real_Matrix'(Inverse (A) * Transpose (A) + Unit_Matrix (3)) loop
         Note (Into, Rounded (Each));
      end loop;
      Note (Into, Rounded (Determinant (A)) & Rounded (abs X) & Rounded (Eigenvalues (A) (A'First (1))));
      Note (Into, Rounded (X * Unit_Vector (One, 2)));
   exception
      when Error : Constraint_Error =>
         Note (Into, Exception_Message (Error));
   end Real_Arrays;

   procedure Complex_Arrays (Into : Log_Access; One : Integer) is
      use Ada.Numerics.Complex_Arrays;
      A : constant Complex_Matrix := (((2.0, 0.0), (0.0, Float (One))), ((0.0, -1.0), (3.0, 0.0)));
      X : constant Complex_Vector := Solve (A, ((1.0, 1.0), (2.0, -1.0)));
   begin
      for Each of Complex_Vector'(Conjugate (A) * X) loop
         Note (Into, Rounded (Long_Float (Each.Re)) & Rounded (Long_Float (Each.Im)));
      end loop;
      Note (Into, Rounded (Long_Float (Eigenvalues (A) (A'First (1)))));
   end Complex_Arrays;

   procedure Strings (Into : Log_Access; One : Integer) is
      use Ada.Strings, Ada.Strings.Fixed;
      Text  : constant String := "  one, two," & One'Image & "  ";
      Field : String (1 .. 6);
   begin
      Note (Into, Trim (Text, Both) & Index (Text, "two")'Image & Fixed.Count (Text, ",")'Image);
      Note (Into, Translate (Text, Maps.Constants.Upper_Case_Map));
      Note (Into, Replace_Slice (Text, 3, 5, 3 * "ab") & Tail (Text, 5) & Head ("x", 3, '.'));
      Note (Into, Index (Text, Maps.To_Set ("wt"), Going => Backward)'Image);
      Move (Text, Field);
   exception
      when Error : Length_Error =>
         Note (Into, Exception_Name (Error));
   end Strings;

   function Hash (Key : Integer) return Ada.Containers.Hash_Type is (Ada.Containers.Hash_Type'Mod (Key));

   package Vectors is new Ada.Containers.Bounded_Vectors (Positive, Integer);
   package Sorting is new Vectors.Generic_Sorting;
   package Lists is new Ada.Containers.Bounded_Doubly_Linked_Lists (Integer);
   package Sets is new Ada.Containers.Bounded_Ordered_Sets (Integer);
   package Maps is new Ada.Containers.Bounded_Hashed_Maps (Integer, Character, Hash, "=");

   procedure Containers (Into : Log_Access; One : Integer) is
      Vector : Vectors.Vector (8);
      List   : Lists.List (8);
      Set    : Sets.Set (8);
      Map    : Maps.Map (Capacity => 8, Modulus => 5);
   begin
      for Step in 1 .. 8 loop
         Vector.Append (Step * 5 mod 7 + One);
      end loop;
      Sorting.Sort (Vector);
      for Each of Vector loop
         List.Prepend (Each);
         Set.Include (Each);
         Map.Include (Each, Character'Val (64 + Each));
      end loop;
      for Each of List loop
         Note (Into, Each'Image & Map (Each));
      end loop;
      Note (Into, Set.Length'Image & Set.Last_Element'Image);
      begin
         for Each of Vector loop
            Vector.Delete_Last;
         end loop;
      exception
         when Error : Program_Error =>
            Note (Into, Exception_Message (Error));
      end;
      Vector.Delete_Last;
      Vector.Append (1, Count => 2);
   exception
      when Error : others =>
         Note (Into, Exception_Name (Error));
   end Containers;
end Libraries;
