--  The kernels' bodies for one size of word, each in global and in shared memory.

with Atomic_Words;
with CUDA.Storage_Pools;
with Memory_Orders; use Memory_Orders;

generic
   with package Words is new Atomic_Words (<>);
package Atomic_Trials is
   use Words;

   Blocks            : constant := 2;
   Threads_Per_Block : constant := 64;

   type Letters is array (Protocol) of aliased Letter;
   type Messages is array (Protocol) of Message;

   function Text_For (How : Protocol) return Message is (1, 2, 3, 4, 5, 6, 7, Protocol'Pos (How));

   type Findings is record
      Contended_In_Global, Contended_In_Shared : aliased Cells := Untouched;
      Traced                                   : aliased Cells := Untouched;
      Trace_In_Global, Trace_In_Shared         : Trace := (others => 0);

      For_Warp, For_Block : Letters := (others => (Text => (others => 0), Flag => 0));

      From_Warp, From_Warp_In_Shared, From_Block : Messages := (others => (others => 0));
   end record;
   type Findings_Access is access Findings with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Run (Found : in out Findings);
   --  Every thread of the grid calls it.
end Atomic_Trials;
