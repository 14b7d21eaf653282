--  GCC's atomic built-ins on words of one size. GNAT picks the variant for the size, such as __atomic_load_2.

with Memory_Orders; use Memory_Orders;
with System;

generic
   type Word is mod <>;

   --  GNAT 12 knows these three only by the names that carry a size.
   with procedure Store (Place : System.Address; Value : Word; How : Order);
   with procedure Unlock (Place : System.Address);
   with function Sync_Swapped (Place : System.Address; Expected, Value : Word) return Boolean;
package Atomic_Words is
   type Cell is (Added, Subtracted, Cleared, Set, Flipped, Counted, Swapped, Swapped_Out, Locked, Lock);

   --  The cells are neighbours, so an operation that is wider than its word spoils another.
   type Cells is array (Cell) of Word;
   Untouched : constant Cells := (Cleared => Word'Last, others => 0);

   procedure Contend (Target : aliased in out Cells; Thread : Natural);
   --  Changes each cell in every memory order.

   function Is_Complete (Target : Cells; Threads : Positive) return Boolean;
   --  Whether no change by the threads 0 .. Threads - 1 was lost.

   type Trace is array (1 .. 64) of Word;

   procedure Trace_Results (Target : aliased in out Cells; Results : out Trace);
   --  Calls each built-in once, and notes what it returned and what it left.

   type Message is array (1 .. 8) of Integer;
   type Letter is record
      Text : Message;
      Flag : aliased Word;
   end record;

   procedure Send (Item : aliased in out Letter; Text : Message; How : Protocol);
   function Receive (Item : aliased in out Letter; How : Protocol) return Message;
   --  Waits until the flag, which starts at zero, says that the text is there.
end Atomic_Words;
