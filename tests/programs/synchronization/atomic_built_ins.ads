--  __atomic_* and __sync_* on words of one, two, four and eight bytes.

with Atomic_Trials;
with Atomic_Words;
with CUDA.Storage_Pools;
with Interfaces; use Interfaces;
with Memory_Orders; use Memory_Orders;
with System; use System;

package Atomic_Built_Ins is
   procedure Store_1 (Place : Address; Value : Unsigned_8; How : Order);
   pragma Import (Intrinsic, Store_1, "__atomic_store_1");
   procedure Unlock_1 (Place : Address);
   pragma Import (Intrinsic, Unlock_1, "__sync_lock_release_1");
   function Swapped_1 (Place : Address; Expected, Value : Unsigned_8) return Boolean;
   pragma Import (Intrinsic, Swapped_1, "__sync_bool_compare_and_swap_1");
   package Words_1 is new Atomic_Words (Unsigned_8, Store_1, Unlock_1, Swapped_1);
   package On_1 is new Atomic_Trials (Words_1);

   procedure Store_2 (Place : Address; Value : Unsigned_16; How : Order);
   pragma Import (Intrinsic, Store_2, "__atomic_store_2");
   procedure Unlock_2 (Place : Address);
   pragma Import (Intrinsic, Unlock_2, "__sync_lock_release_2");
   function Swapped_2 (Place : Address; Expected, Value : Unsigned_16) return Boolean;
   pragma Import (Intrinsic, Swapped_2, "__sync_bool_compare_and_swap_2");
   package Words_2 is new Atomic_Words (Unsigned_16, Store_2, Unlock_2, Swapped_2);
   package On_2 is new Atomic_Trials (Words_2);

   procedure Store_4 (Place : Address; Value : Unsigned_32; How : Order);
   pragma Import (Intrinsic, Store_4, "__atomic_store_4");
   procedure Unlock_4 (Place : Address);
   pragma Import (Intrinsic, Unlock_4, "__sync_lock_release_4");
   function Swapped_4 (Place : Address; Expected, Value : Unsigned_32) return Boolean;
   pragma Import (Intrinsic, Swapped_4, "__sync_bool_compare_and_swap_4");
   package Words_4 is new Atomic_Words (Unsigned_32, Store_4, Unlock_4, Swapped_4);
   package On_4 is new Atomic_Trials (Words_4);

   procedure Store_8 (Place : Address; Value : Unsigned_64; How : Order);
   pragma Import (Intrinsic, Store_8, "__atomic_store_8");
   procedure Unlock_8 (Place : Address);
   pragma Import (Intrinsic, Unlock_8, "__sync_lock_release_8");
   function Swapped_8 (Place : Address; Expected, Value : Unsigned_64) return Boolean;
   pragma Import (Intrinsic, Swapped_8, "__sync_bool_compare_and_swap_8");
   package Words_8 is new Atomic_Words (Unsigned_64, Store_8, Unlock_8, Swapped_8);
   package On_8 is new Atomic_Trials (Words_8);

   procedure Try_1 (Found : On_1.Findings_Access) with CUDA_Global;
   procedure Try_2 (Found : On_2.Findings_Access) with CUDA_Global;
   procedure Try_4 (Found : On_4.Findings_Access) with CUDA_Global;
   procedure Try_8 (Found : On_8.Findings_Access) with CUDA_Global;

   type Bits is mod 2**32;
   type Bits_Access is access all Bits;
   type Managed_Bits_Access is access Bits with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Raise_Peak (Scale : Float; Peak : Bits_Access) with CUDA_Global;
   --  Floats that are not negative are ordered as their bits are, so an integer's maximum serves.
end Atomic_Built_Ins;
