with Ada.Exceptions; use Ada.Exceptions;
with Ada.Finalization;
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

   package Guards is
      type Guard (Open : access Natural) is
        new Ada.Finalization.Limited_Controlled with null record;
      overriding procedure Finalize (Item : in out Guard);
   end Guards;

   package body Guards is
      --  It takes more of each part of the stack than Guarded leaves.
      overriding procedure Finalize (Item : in out Guard) is
      begin
         if On_Stack (Item.Open.all + 1_000) > Depth (1) then
            Item.Open.all := Item.Open.all - 1;
         end if;
      end Finalize;
   end Guards;

   procedure Guarded (Levels : Natural; Open : access Natural) is
      Unused : Guards.Guard (Open);
   begin
      Open.all := Open.all + 1;
      if Levels > 0 then
         Guarded (Levels - 1, Open);
      end if;
   end Guarded;

   function Room_For_Object (Unless_Over : Natural) return Natural is
   begin
      return On_Stack (Unless_Over);
   exception
      when Storage_Error =>
         return Room_For_Object (Unless_Over - 500);
   end Room_For_Object;

   --  It leaves little room for objects, and overflows more than once.
   procedure Guarded_Twice (Levels : Natural; Open : access Natural) is
      Filler : String (1 .. Room_For_Object (Unless_Over => 12_000)) with Volatile;
   begin
      Filler (1) := 'x';
      Guarded (Levels, Open);
   exception
      when Storage_Error =>
         Guarded (Levels, Open);
   end Guarded_Twice;

   --  A return, the end of a block and an exception each give their objects back.
   function Repeatedly (Length : Natural) return Natural is
      procedure Fail is
         Text : constant String (1 .. Length) := (others => 'x');
      begin
         if Count (Text) = Length then
            raise Program_Error;
         end if;
      end Fail;

      Sum : Natural := 0;
   begin
      for Round in 1 .. 10 loop
         declare
            Text : constant String (1 .. On_Stack (Length)) := (others => 'x');
         begin
            Sum := Sum + Count (Text);
         end;
         begin
            Fail;
         exception
            when Program_Error => null;
         end;
      end loop;
      return Sum / 10;
   end Repeatedly;

   --  How much of an object is unharmed by a recursion that takes all the room it can.
   function Beside_Overflow (Length : Natural) return Natural is
      Text     : String (1 .. Length) := (others => 'x') with Volatile;
      Unharmed : Natural := 0;
   begin
      return Depth (Natural'Last);
   exception
      when Storage_Error =>
         for Index in Text'Range loop
            Unharmed := Unharmed + Boolean'Pos (Text (Index) = 'x');
         end loop;
         return Unharmed;
   end Beside_Overflow;

   procedure Take (Kind : Storage; Amount : Natural; Result : Outcome_Access) is
      procedure Say (Text : String) is
      begin
         Result.Length := Text'Length;
         Result.Text (1 .. Text'Length) := Text;
      end Say;

      Taken : Natural;
      Open  : aliased Natural := 0;
   begin
      if Kind = Guarded_Recursion then
         Guarded_Twice (Amount, Open'Access);
      end if;
      Taken := (case Kind is
                   when Recursion             => Depth (Amount),
                   when Guarded_Recursion     => Amount + Open,
                   when Local_Object          => On_Stack (Amount),
                   when Repeated_Objects      => Repeatedly (Amount),
                   when Objects_And_Recursion => Beside_Overflow (Amount),
                   when Secondary_Stack       => Count (Returned (Amount)),
                   when Heap                  => On_Heap (Amount));
      Say (if Taken = Amount then "taken" else "wrong");
   exception
      when Error : Storage_Error =>
         if Open = 0 then
            Say (Exception_Message (Error));
         else
            Say ("not all finalized");
         end if;
   end Take;
end Kernels;
