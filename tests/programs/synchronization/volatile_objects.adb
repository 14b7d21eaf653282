with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Volatile_Objects is
   pragma Warnings (Off, "*attribute directive ignored*");

   Global_Volatile : Integer := 0 with Volatile;
   Global_Atomic   : Integer := 0 with Atomic;

   Shared_Volatile : Integer with Volatile;
   pragma Machine_Attribute (Shared_Volatile, "shared");
   Shared_Atomic : Integer with Atomic;
   pragma Machine_Attribute (Shared_Atomic, "shared");

   package Shared_Box is new CUDA.Shared_Memory (Mailbox);
   package Shared_Cell is new CUDA.Shared_Memory (Integer);

   function Read (Box : Mailbox; Through : Channel) return Integer is
   begin
      case Through is
         when Volatile_Byte             => return Integer (Box.Volatile_Byte);
         when Atomic_Byte               => return Integer (Box.Atomic_Byte);
         when Volatile_Real             => return Integer (Box.Volatile_Real);
         when Atomic_Real               => return Integer (Box.Atomic_Real);
         when Volatile_Element          => return Integer (Box.Shorts (2));
         when Atomic_Element            => return Integer (Box.Longs (2));
         when Volatile_Record_Component => return Box.Whole_Record.Turn;
         when Volatile_Variable         => return Global_Volatile;
         when Atomic_Variable           => return Global_Atomic;
         when Shared_Volatile_Variable  => return Shared_Volatile;
         when Shared_Atomic_Variable    => return Shared_Atomic;
         when Atomic_Record =>
            declare
               Copy    : constant Pair := Box.Both_Halves;
               Is_Torn : constant Boolean := Copy.Negated /= -Copy.Turn;
            begin
               return (if Is_Torn then Integer'Last else Integer (Copy.Turn));
            end;
      end case;
   end Read;

   procedure Write (Box : in out Mailbox; Through : Channel; Turn : Integer) is
   begin
      case Through is
         when Volatile_Byte             => Box.Volatile_Byte := Short_Short_Integer (Turn);
         when Atomic_Byte               => Box.Atomic_Byte := Short_Short_Integer (Turn);
         when Volatile_Real             => Box.Volatile_Real := Long_Float (Turn);
         when Atomic_Real               => Box.Atomic_Real := Float (Turn);
         when Volatile_Element          => Box.Shorts (2) := Short_Integer (Turn);
         when Atomic_Element            => Box.Longs (2) := Long_Long_Integer (Turn);
         when Atomic_Record             => Box.Both_Halves := (Short_Integer (Turn), Short_Integer (-Turn));
         when Volatile_Record_Component => Box.Whole_Record.Turn := Turn;
         when Volatile_Variable         => Global_Volatile := Turn;
         when Atomic_Variable           => Global_Atomic := Turn;
         when Shared_Volatile_Variable  => Shared_Volatile := Turn;
         when Shared_Atomic_Variable    => Shared_Atomic := Turn;
      end case;
   end Write;

   procedure Take_Turns (Box : in out Mailbox; Through : Channel; Seen : Vector_Access) is
      Warp    : constant Natural := Global_Index / 32;
      Awaited : Integer := Warp;
      Found   : Integer := -1;
   begin
      if Global_Index = 0 then
         Write (Box, Through, 0);
      end if;
      Sync_Threads;
      if Lane_Id = 0 then
         while Awaited < Last_Turn loop
            loop
               Found := Read (Box, Through);
               exit when Found >= Awaited;
            end loop;
            exit when Found /= Awaited;
            Write (Box, Through, Awaited + 1);
            Awaited := Awaited + 2;
         end loop;
         Seen (Warp) := Found;
      end if;
   end Take_Turns;

   procedure Take_Turns_In_Global (Box : Mailbox_Access; Through : Channel; Seen : Vector_Access) is
   begin
      Take_Turns (Box.all, Through, Seen);
   end Take_Turns_In_Global;

   procedure Take_Turns_In_Shared (Through : Channel; Seen : Vector_Access) is
   begin
      Take_Turns (Shared_Box.Data, Through, Seen);
   end Take_Turns_In_Shared;

   Flag, Message : Integer := 0 with Volatile;
   Pause         : Integer := 0 with Atomic;

   procedure Wait_For_Flag (Seen : Vector_Access) is
   begin
      if Global_Index = 0 then
         while Flag = 0 loop
            null;
         end loop;
         Thread_Fence;
         Seen (0) := Message;
      elsif Global_Index = 32 then
         for Count in 1 .. 100 loop
            Pause := Count;
         end loop;
         Message := 42;
         Thread_Fence;
         Flag := 1;
      end if;
   end Wait_For_Flag;

   --  PTX has no volatile or atomic access to a thread's own memory.
   procedure Use_Locals (Seen : Vector_Access) is
      Volatile_Local : Integer := Global_Index with Volatile;
      Atomic_Local   : Integer := 0 with Atomic;
      Local_Box      : Mailbox;
   begin
      for Through in Volatile_Byte .. Volatile_Record_Component loop
         Write (Local_Box, Through, Volatile_Local);
         Atomic_Local := Atomic_Local + Read (Local_Box, Through);
      end loop;
      Volatile_Local := Atomic_Local + 1;
      Seen (Global_Index) := Volatile_Local;
   end Use_Locals;

   procedure Meet with No_Inline;
   procedure Meet is
   begin
      Sync_Threads;
   end Meet;

   procedure Meet_In_Callee (Seen : Vector_Access) is
      Thread : constant Natural := Natural (Thread_Idx.X);
   begin
      Shared_Cell.Data := 0;
      Meet;
      if Thread = 5 then
         Shared_Cell.Data := 42;
      end if;
      Meet;
      Seen (Thread) := Shared_Cell.Data;
   end Meet_In_Callee;
end Volatile_Objects;
