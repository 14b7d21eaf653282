--  A read that is hoisted out of its loop, or a write that is put off, makes these kernels hang.

with CUDA.Storage_Pools;

package Volatile_Objects is
   type Vector is array (Natural range <>) of Integer;
   type Vector_Access is access Vector with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Volatile_Shorts is array (1 .. 3) of Short_Integer with Volatile_Components;
   type Atomic_Longs is array (1 .. 3) of Long_Long_Integer with Atomic_Components;

   type Pair is record
      Turn, Negated : Short_Integer;
   end record
   with Atomic, Size => 32, Alignment => 4;

   type Volatile_Record is record
      Unused, Turn : Integer;
   end record
   with Volatile;

   type Mailbox is record
      Volatile_Byte : Short_Short_Integer with Volatile;
      Atomic_Byte   : Short_Short_Integer with Atomic;
      Volatile_Real : Long_Float with Volatile;
      Atomic_Real   : Float with Atomic;
      Shorts        : Volatile_Shorts;
      Longs         : Atomic_Longs;
      Both_Halves   : Pair;
      Whole_Record  : Volatile_Record;
   end record;
   type Mailbox_Access is access Mailbox with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Channel is
     (Volatile_Byte, Atomic_Byte, Volatile_Real, Atomic_Real, Volatile_Element, Atomic_Element,
      Atomic_Record, Volatile_Record_Component,
      Volatile_Variable, Atomic_Variable, Shared_Volatile_Variable, Shared_Atomic_Variable);
   --  The first eight are components of a Mailbox.

   Last_Turn : constant := 20;

   --  Two warps count to Last_Turn in turns, through one object. Each writes what it read last into Seen.
   procedure Take_Turns_In_Global (Box : Mailbox_Access; Through : Channel; Seen : Vector_Access)
   with CUDA_Global;
   procedure Take_Turns_In_Shared (Through : Channel; Seen : Vector_Access) with CUDA_Global;

   procedure Wait_For_Flag (Seen : Vector_Access) with CUDA_Global;
   procedure Use_Locals (Seen : Vector_Access) with CUDA_Global;
   procedure Meet_In_Callee (Seen : Vector_Access) with CUDA_Global;
end Volatile_Objects;
