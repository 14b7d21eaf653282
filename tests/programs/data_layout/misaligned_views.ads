--  GNAT compiles for a processor that reads a word at any address. A GPU does not.

with CUDA.Storage_Pools;
with Interfaces;
with Vectors; use Vectors;

package Misaligned_Views is
   type Bytes is array (Natural range <>) of Interfaces.Unsigned_8;
   type Bytes_Access is access Bytes with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Words is array (Natural range <>) of Interfaces.Unsigned_64;
   type Words_Access is access Words with Storage_Pool => CUDA.Storage_Pools.Managed;

   --  Each thread starts at another byte.
   procedure Read_Record_From_Bytes (Buffer : Bytes_Access; Sums : Vector_Access) with CUDA_Global;
   procedure Read_Word_From_Bytes (Buffer : Bytes_Access; Read : Words_Access) with CUDA_Global;
   procedure Read_Word_From_Local_Bytes (Buffer : Bytes_Access; Read : Words_Access) with CUDA_Global;
   procedure Write_Word_To_Bytes (Buffer : Bytes_Access; Given : Words_Access) with CUDA_Global;

   type Five_Bytes is record
      A : Short_Integer;
      B : Character;
      C : Short_Integer;
   end record
   with Pack;
   type Packed_Fives is array (0 .. 3) of Five_Bytes with Pack;
   type Packed_Fives_Access is access Packed_Fives with Storage_Pool => CUDA.Storage_Pools.Managed;

   function Sum (Item : Five_Bytes) return Integer with No_Inline;
   procedure Pass_Copy_Of_Element (Items : Packed_Fives_Access; Sums : Vector_Access) with CUDA_Global;

   type Labelled is record
      Value : Long_Float;
      Label : Character;
   end record;
   type Packed_Labelled is array (Short_Integer range <>) of Labelled with Pack;
   type Packed_Labelled_Access is access Packed_Labelled with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Relabel (Items : Packed_Labelled_Access) with CUDA_Global;

   type Totals is record
      Whole : Long_Long_Integer;
      Real  : Long_Float;
      Extra : Long_Long_Integer;
   end record;

   --  It takes 49 bytes, so that in an array its components fall on every alignment.
   type Packet is record
      Label   : Character;
      Sums    : Totals;
      Samples : Vector (1 .. 6);
   end record
   with Pack;
   type Packets is array (0 .. 15) of Packet;
   type Packets_Access is access Packets with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Way is (By_Reference, Renamed, Iterated, Unconstrained, Nested);

   procedure Accumulate (Items : Packets_Access; How : Way) with CUDA_Global;
   --  Adds a packet's samples to each of its sums, and then doubles the samples.
end Misaligned_Views;
