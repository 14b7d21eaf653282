with Ada.Exceptions; use Ada.Exceptions;
with Ada.Finalization;
with Ada.Unchecked_Deallocation;
with System.Storage_Elements; use System.Storage_Elements;
with System.Storage_Pools;

package body Lifetimes is
   package Witnesses is
      type Witness is new Ada.Finalization.Controlled with record
         Into   : Log_Access;
         Number : Integer := 0;
      end record;

      overriding procedure Adjust (Item : in out Witness);
      overriding procedure Finalize (Item : in out Witness);
      --  It handles an exception of its own. For a negative number it raises.

      function Make (Into : Log_Access; Number : Integer) return Witness is
        (Ada.Finalization.Controlled with Into, Number);
   end Witnesses;
   use Witnesses;

   package body Witnesses is
      overriding procedure Adjust (Item : in out Witness) is
      begin
         Note (Item.Into, "adjust" & Item.Number'Image);
      end Adjust;

      overriding procedure Finalize (Item : in out Witness) is
      begin
         if Item.Number < 0 then
            raise Tasking_Error with "number " & Item.Number'Image;
         elsif Item.Into /= null then
            raise Constraint_Error with "finalize" & Item.Number'Image;
         end if;
      exception
         when Error : Constraint_Error =>
            Note (Item.Into, Exception_Message (Error));
      end Finalize;
   end Witnesses;

   --  All threads share its list of allocated objects.
   type Any_Witness is access Witness'Class;
   procedure Free is new Ada.Unchecked_Deallocation (Witness'Class, Any_Witness);

   procedure Finalization (Into : Log_Access; One : Integer) is
      procedure Descend (Level : Natural) is
         First : constant Witness := Make (Into, Level);
         Row   : array (1 .. 2) of Witness;
      begin
         Row (2) := First;
         if Level = 0 then
            raise Program_Error with "from level" & Level'Image;
         end if;
         Descend (Level - 1);
      end Descend;
   begin
      Descend (One);
   exception
      when Error : others =>
         Note (Into, Exception_Message (Error));
   end Finalization;

   procedure Failing_Finalization (Into : Log_Access; One : Integer) is
   begin
      declare
         First, Second : Witness;
      begin
         First.Into := Into;
         Second.Number := -One;
      end;
   exception
      when Error : others =>
         Note (Into, Exception_Name (Error) & ": " & Exception_Message (Error));
   end Failing_Finalization;

   procedure Allocation (Into : Log_Access; One : Integer) is
      Shared : Any_Witness := new Witness'(Make (Into, One));
   begin
      declare
         type Local_Access is access Witness;
         Left_Behind : constant Local_Access := new Witness;
      begin
         Left_Behind.Into := Into;
         Left_Behind.Number := 2;
      end;
      Free (Shared);
      Note (Into, "freed");
   end Allocation;

   package Arenas is
      type Arena (Into : Log_Access) is new System.Storage_Pools.Root_Storage_Pool with record
         Used  : Storage_Count := 0;
         Bytes : Storage_Array (0 .. 63);
      end record;

      overriding procedure Allocate
        (From : in out Arena; Place : out System.Address; Size, Alignment : Storage_Count);
      overriding procedure Deallocate
        (From : in out Arena; Place : System.Address; Size, Alignment : Storage_Count);
      overriding function Storage_Size (Item : Arena) return Storage_Count is (Item.Bytes'Length);
   end Arenas;

   package body Arenas is
      overriding procedure Allocate
        (From : in out Arena; Place : out System.Address; Size, Alignment : Storage_Count) is
      begin
         if From.Used + Size > From.Bytes'Length then
            raise Storage_Error with "the arena is full";
         end if;
         Place := From.Bytes (From.Used)'Address;
         From.Used := From.Used + Size;
      end Allocate;

      overriding procedure Deallocate
        (From : in out Arena; Place : System.Address; Size, Alignment : Storage_Count) is
      begin
         Note (From.Into, "deallocate" & Size'Image);
      end Deallocate;
   end Arenas;

   procedure Own_Pool (Into : Log_Access; One : Integer) is
      Pool : Arenas.Arena (Into);

      type Node;
      type List is access Node with Storage_Pool => Pool;
      type Node is record
         Value : Integer;
         Next  : List;
      end record;
      procedure Free is new Ada.Unchecked_Deallocation (Node, List);

      Head : List;
   begin
      loop
         Head := new Node'(One, Head);
      end loop;
   exception
      when Error : Storage_Error =>
         Note (Into, Exception_Message (Error) & Pool.Used'Image);
         Note (Into, Boolean'Image (Head /= null and then Head.Next.Value = One));
         Free (Head);
   end Own_Pool;
end Lifetimes;
