with Ada.Exceptions; use Ada.Exceptions;
with Ada.Unchecked_Deallocation;

package body Kernels is
   type Text_Access is access String;
   procedure Free is new Ada.Unchecked_Deallocation (String, Text_Access);

   function Count (Text : String) return Natural is
     (if Text (Text'Last) = 'x' then Text'Length else 0)
   with No_Inline;

   function Depth (Levels : Natural) return Natural is
      Filler  : String (1 .. 64) := (others => 'x') with Volatile;
      On_Heap : Text_Access := new String'("x");
   begin
      --  The driver's allocator must find room at the deepest level too.
      Free (On_Heap);
      if Levels = 0 then
         return 0;
      end if;
      return Depth (Levels - 1) + Boolean'Pos (Filler (Levels mod 64 + 1) = 'x');
   end Depth;

   function On_Stack (Length : Natural) return Natural is
      Text : constant String (1 .. Length) := (others => 'x');
   begin
      return Count (Text);
   end On_Stack;

   function Returned (Length : Natural) return String is
   begin
      return Text : String (1 .. Length) do
         Text (Length) := 'x';
      end return;
   end Returned;

   function On_Heap (Length : Natural) return Natural is
      Text : Text_Access := new String (1 .. Length);
   begin
      Free (Text);
      return Length;
   end On_Heap;

   procedure Take (Kind : Storage; Amount : Natural; Result : Outcome_Access) is
      procedure Say (Text : String) is
      begin
         Result.Length := Text'Length;
         Result.Text (1 .. Text'Length) := Text;
      end Say;

      Taken : Natural;
   begin
      Taken := (case Kind is
                   when Recursion       => Depth (Amount),
                   when Local_Object    => On_Stack (Amount),
                   when Secondary_Stack => Count (Returned (Amount)),
                   when Heap            => On_Heap (Amount));
      Say (if Taken = Amount then "taken" else "wrong");
   exception
      when Error : Storage_Error =>
         Say (Exception_Message (Error));
   end Take;
end Kernels;
