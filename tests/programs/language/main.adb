--  Every form of launch and argument, and the device API.

with Ada.Text_IO;
with Arguments.State; use Arguments;
with Common; use Common;
with Cooperation;
with CUDA.Driver_Types;
with CUDA.Exceptions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Vector_Types;
with Interfaces.C; use Interfaces.C;

procedure Main is
   subtype L is Long_Long_Integer;
   type Values is array (Natural range <>) of L;

   Into   : constant Log_Access := new Log'(others => 0);
   Table  : constant Grid_Access := new Grid'(-3 .. 2 => (5 .. 9 => 11));
   Stream : constant CUDA.Driver_Types.Stream_T := Stream_Create;
   Size   : constant CUDA.Vector_Types.Dim3 := (2, 3, 4);
   Count  : constant unsigned := Size.X + 3;

   procedure Store_Integer (Into : Log_Access; Value : Integer) renames Store;
   procedure Store_Float (Into : Log_Access; Value : Float) renames Store;

   procedure Expect (Wanted : Values; What : String; From : Natural := 0) is
   begin
      Device_Synchronize;
      Common.Expect ((for all I in Wanted'Range => Into (From + I) = Wanted (I)), What);
   end Expect;
begin
   pragma CUDA_Execute (Scalars (Into, True, Blue, -7, 'A', 2.0, 1.0E10, 5), 1, 1);
   Expect ((1, 2, -7, 65, 2, 10**10, 5), "positional scalars");
   pragma CUDA_Execute
     (Scalars (Into, Wide => 6.0, Real => 5.0, Letter => 'B', Tiny => 3, Tint => Green, Flag => False), 1, 1);
   Expect ((0, 1, 3, 66, 5, 6, 77), "named arguments out of order, and a default");
   pragma CUDA_Execute
     (Composites ((True, 9.0, Blue, Into), (4, 3), (1.0, 2.0, 30.0), (True, 2**50)), 1, 1);
   Expect ((1, 9, 2, 403, 30, 2**50), "records and arrays by value");
   pragma CUDA_Execute (Pointers (Into (0)'Address, Into (1)'Access, Table), 1, 1);
   Expect ((-2991, 11), "an address, an access parameter and a fat pointer");

   pragma CUDA_Execute (Shape (Into), Size, (5, 6, 7));
   Expect ((2, 3, 4, 5, 6, 7, 32), "a Dim3 and an aggregate");
   pragma CUDA_Execute (Shape (Into), Count, Size, 64, Stream);
   Expect ((5, 1, 1, 2, 3, 4), "an integer, shared bytes and a stream");

   pragma CUDA_Execute (Store_Integer (Into, 1), 1, 1);
   pragma CUDA_Execute (Store_Float (Into, 2.0), 1, 1);
   pragma CUDA_Execute (Exported (Into), 1, 1);
   Launch_Hidden (Into);
   Expect ((1, 2, 3, 4, 5), "overloaded, exported, hidden and generic kernels");

   Into (0) := 125;
   pragma CUDA_Execute (Device_Only (Into), 1, 1);
   Expect ((0 => 15), "CUDA_Device");

   pragma CUDA_Execute (State.Bump, 1, 1);
   pragma CUDA_Execute (State.Bump, 1, 1);
   pragma CUDA_Execute (State.Read (Into), 1, 1);
   Expect ((0 => 1042), "the device's own variables");
   Common.Expect (State.Count = 40, "the host's own variables");

   pragma CUDA_Execute (Cooperation.Warps (Into), 1, 64);
   for I in 0 .. 63 loop
      declare
         function Of_Lane (Thread : Integer) return L is (L (Thread) * 2**33 + 1);
         function Flipped (Bits : unsigned) return Integer is (Integer (unsigned (I) xor Bits));
      begin
         Expect ((Of_Lane (I / 8 * 8 + 5), Of_Lane (if I mod 16 < 13 then I + 3 else I),
                  Of_Lane (if I mod 32 >= 2 then I - 2 else I), Of_Lane (Flipped (9)),
                  L (Flipped (1) mod 3), 16#1111_1111#, (if I < 32 then 10 else 1), 5001),
                 "warp operations of thread" & I'Image, 8 * I);
      end;
   end loop;

   Into (9) := 0;
   pragma CUDA_Execute (Cooperation.Atomics (Into), 1, 256);
   Expect ((255 * 128, -255, 246, 128, 64, 512, 255, 7, 11, 255 * 2**40), "atomics");

   pragma CUDA_Execute (Cooperation.Either_Memory (Into), 1, 64);
   Expect ((0, 1, 2000, 3, 4000, 5), "pointers into either memory");

   pragma CUDA_Execute (Cooperation.Speak, 1, 1);
   Device_Synchronize;

   begin
      pragma CUDA_Execute (Cooperation.Speak, 1, 64);
      Common.Expect (False, "a launch beyond the launch bounds");
   exception
      when CUDA.Exceptions.Error_cudaErrorInvalidValue
         | CUDA.Exceptions.Error_cudaErrorLaunchOutOfResources => null;
   end;

   begin
      Common.Expect (Tripled (1) = 0, "a call of CUDA_Device on the host");
   exception
      when Program_Error => null;
   end;

   if Failures = 0 then
      Ada.Text_IO.Put_Line ("language: ok");
   end if;
end Main;
