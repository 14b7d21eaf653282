--  The memory orders of GCC's atomic built-ins.

package Memory_Orders is
   type Order is new Integer range 0 .. 5;

   Relaxed         : constant Order := 0;
   Consume         : constant Order := 1;
   Acquire         : constant Order := 2;
   Release         : constant Order := 3;
   Acquire_Release : constant Order := 4;
   Sequential      : constant Order := 5;

   type Protocol is
     (Release_And_Acquire, Release_And_Consume, Sequential_Accesses, Exchanges, Relaxed_With_Fences,
      Sync_Built_Ins);
   --  The ways to publish a message behind a flag.

   procedure Fence (How : Order) with Import, Convention => Intrinsic, External_Name => "__atomic_thread_fence";
   procedure Full_Fence with Import, Convention => Intrinsic, External_Name => "__sync_synchronize";
end Memory_Orders;
