--  The primitives in PTX. The constraint "r" serves for every type.

with Interfaces.C;
with System.Machine_Code;

package body CUDA.Primitives is
   use Interfaces.C, System.Machine_Code;
   use type Word;

   procedure Assume (Fact : Boolean) with Inline_Always;
   --  The hardware's limits let the compiler drop checks on index arithmetic.

   procedure Assume (Fact : Boolean) is
      procedure Unreachable
      with Import, Convention => Intrinsic, No_Return,
           External_Name => "__builtin_unreachable";
   begin
      if not Fact then
         Unreachable;
      end if;
   end Assume;

   function Thread_Idx return Vector_Types.Uint3 is
      Result : Vector_Types.Uint3;
   begin
      Asm ("mov.u32 %0, %%tid.x;",
           unsigned'Asm_Output ("=r", Result.X));
      Asm ("mov.u32 %0, %%tid.y;",
           unsigned'Asm_Output ("=r", Result.Y));
      Asm ("mov.u32 %0, %%tid.z;",
           unsigned'Asm_Output ("=r", Result.Z));
      Assume (Result.X in 0 .. 1023);
      Assume (Result.Y in 0 .. 1023);
      Assume (Result.Z in 0 .. 63);
      return Result;
   end Thread_Idx;

   function Block_Idx return Vector_Types.Uint3 is
      Result : Vector_Types.Uint3;
   begin
      Asm ("mov.u32 %0, %%ctaid.x;",
           unsigned'Asm_Output ("=r", Result.X));
      Asm ("mov.u32 %0, %%ctaid.y;",
           unsigned'Asm_Output ("=r", Result.Y));
      Asm ("mov.u32 %0, %%ctaid.z;",
           unsigned'Asm_Output ("=r", Result.Z));
      Assume (Result.X in 0 .. 2**31 - 2);
      Assume (Result.Y in 0 .. 65534);
      Assume (Result.Z in 0 .. 65534);
      return Result;
   end Block_Idx;

   function Block_Dim return Vector_Types.Dim3 is
      Result : Vector_Types.Dim3;
   begin
      Asm ("mov.u32 %0, %%ntid.x;",
           unsigned'Asm_Output ("=r", Result.X));
      Asm ("mov.u32 %0, %%ntid.y;",
           unsigned'Asm_Output ("=r", Result.Y));
      Asm ("mov.u32 %0, %%ntid.z;",
           unsigned'Asm_Output ("=r", Result.Z));
      Assume (Result.X in 1 .. 1024);
      Assume (Result.Y in 1 .. 1024);
      Assume (Result.Z in 1 .. 64);
      return Result;
   end Block_Dim;

   function Grid_Dim return Vector_Types.Dim3 is
      Result : Vector_Types.Dim3;
   begin
      Asm ("mov.u32 %0, %%nctaid.x;",
           unsigned'Asm_Output ("=r", Result.X));
      Asm ("mov.u32 %0, %%nctaid.y;",
           unsigned'Asm_Output ("=r", Result.Y));
      Asm ("mov.u32 %0, %%nctaid.z;",
           unsigned'Asm_Output ("=r", Result.Z));
      Assume (Result.X in 1 .. 2**31 - 1);
      Assume (Result.Y in 1 .. 65535);
      Assume (Result.Z in 1 .. 65535);
      return Result;
   end Grid_Dim;

   function Lane_Id return Natural is
      Result : unsigned;
   begin
      Asm ("mov.u32 %0, %%laneid;", unsigned'Asm_Output ("=r", Result));
      Assume (Result < 32);
      return Natural (Result);
   end Lane_Id;

   procedure Sync_Threads is
   begin
      Asm ("bar.sync 0;", Clobber => "memory", Volatile => True);
   end Sync_Threads;

   function Sync_Threads (Kind : Tally; Condition : Boolean) return Natural is
      Given  : constant Natural :=
        Boolean'Pos (Condition xor (Kind = Every));
      Result : Natural;
   begin
      Asm ("{ .reg .pred p; setp.ne.u32 p, %1, 0;"
           & " bar.red.popc.u32 %0, 0, p; }",
           Natural'Asm_Output ("=r", Result), Natural'Asm_Input ("r", Given),
           Clobber => "memory", Volatile => True);
      return (case Kind is
                 when Count => Result,
                 when Every => Boolean'Pos (Result = 0),
                 when Any   => Boolean'Pos (Result /= 0));
   end Sync_Threads;

   procedure Sync_Warp (Mask : Word) is
   begin
      Asm ("bar.warp.sync %0;", Inputs => Word'Asm_Input ("r", Mask),
           Clobber => "memory", Volatile => True);
   end Sync_Warp;

   procedure Fence (Reach : Extent) is
   begin
      case Reach is
         when Block =>
            Asm ("membar.cta;", Clobber => "memory", Volatile => True);
         when Device =>
            Asm ("membar.gl;", Clobber => "memory", Volatile => True);
         when Whole_System =>
            Asm ("membar.sys;", Clobber => "memory", Volatile => True);
      end case;
   end Fence;

   function Shuffle
     (From : Source; Value, Operand, Width, Mask : Word) return Word
   is
      Segments : constant Word := (32 - Width) * 256;
      Result   : Word;
   begin
      case From is
         when Numbered =>
            Asm ("shfl.sync.idx.b32 %0, %1, %2, %3, %4;",
                 Word'Asm_Output ("=r", Result),
                 (Word'Asm_Input ("r", Value), Word'Asm_Input ("r", Operand),
                  Word'Asm_Input ("r", Segments + 31),
                  Word'Asm_Input ("r", Mask)),
                 Volatile => True);
         when Above =>
            Asm ("shfl.sync.down.b32 %0, %1, %2, %3, %4;",
                 Word'Asm_Output ("=r", Result),
                 (Word'Asm_Input ("r", Value), Word'Asm_Input ("r", Operand),
                  Word'Asm_Input ("r", Segments + 31),
                  Word'Asm_Input ("r", Mask)),
                 Volatile => True);
         when Below =>
            Asm ("shfl.sync.up.b32 %0, %1, %2, %3, %4;",
                 Word'Asm_Output ("=r", Result),
                 (Word'Asm_Input ("r", Value), Word'Asm_Input ("r", Operand),
                  Word'Asm_Input ("r", Segments),
                  Word'Asm_Input ("r", Mask)),
                 Volatile => True);
         when Mirrored =>
            Asm ("shfl.sync.bfly.b32 %0, %1, %2, %3, %4;",
                 Word'Asm_Output ("=r", Result),
                 (Word'Asm_Input ("r", Value), Word'Asm_Input ("r", Operand),
                  Word'Asm_Input ("r", Segments + 31),
                  Word'Asm_Input ("r", Mask)),
                 Volatile => True);
      end case;
      return Result;
   end Shuffle;

   function Ballot (Condition : Boolean; Mask : Word) return Word is
      Result : Word;
   begin
      Asm ("{ .reg .pred p; setp.ne.u32 p, %1, 0;"
           & " vote.sync.ballot.b32 %0, p, %2; }",
           Word'Asm_Output ("=r", Result),
           (Word'Asm_Input ("r", Boolean'Pos (Condition)),
            Word'Asm_Input ("r", Mask)),
           Volatile => True);
      return Result;
   end Ballot;

   function Dynamic_Shared return System.Address is
      Result : System.Address;
   begin
      Asm ("cvta.shared.u64 %0, cuda_dynamic_shared;",
           System.Address'Asm_Output ("=r", Result));
      return Result;
   end Dynamic_Shared;

   function Dynamic_Shared_Bytes return Natural is
      Result : Natural;
   begin
      Asm ("mov.u32 %0, %%dynamic_smem_size;",
           Natural'Asm_Output ("=r", Result));
      return Result;
   end Dynamic_Shared_Bytes;

   procedure Print (Format, Text : System.Address; Value : System.Address) is
      function Print_Listed (Format, Values : System.Address) return int
      with Import, Convention => C, External_Name => "vprintf";

      Bytes  : constant System.Address with Import, Address => Value;
      Listed : aliased constant array (1 .. 2) of System.Address :=
        (Text, Bytes);
      Unused : constant int := Print_Listed (Format, Listed'Address);
   begin
      null;
   end Print;

end CUDA.Primitives;
