--  A program that is built with --survive-failures hears of each failure once, and goes on.

with Ada.Exceptions;
with Ada.Strings.Fixed;
with CUDA.Device_Arrays;
with CUDA.Exceptions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations;     use Expectations;
with Kernels;          use Kernels;

procedure Main is
   type Vector is array (Positive range <>) of Integer;
   package Vectors is new CUDA.Device_Arrays (Positive, Integer, Vector);

   Kept   : constant Vectors.Device_Array := Vectors.To_Device ((1, 2, 3));
   Shared : constant Board_Access := new Board;
   Report : constant String :=
     "kernels.adb:34: block: [0,0,0], thread: [37,0,0]: Kernels.Bad_Sample: number 37";

   procedure Launch (How : Waiting; Failing : Integer) is
   begin
      Shared.all := (others => <>);
      pragma CUDA_Execute (Work (How, Failing, Shared), 3, 64);
   end Launch;

   procedure Expect_Failure (Wait : access procedure; Text, What : String) is
   begin
      Wait.all;
      Expect (False, What & " raises");
   exception
      when Error : CUDA.Exceptions.Error_cudaErrorAssert =>
         Expect (Ada.Strings.Fixed.Index (Ada.Exceptions.Exception_Message (Error), Text) > 0,
                 What & ": " & Ada.Exceptions.Exception_Message (Error));
         Wait.all;
   end Expect_Failure;

   procedure Copy is
   begin
      Expect (Kept.To_Host = (1, 2, 3), "device memory outlasts a failure");
   end Copy;

   procedure Wait_For_Stream is
   begin
      Stream_Synchronize (null);
   end Wait_For_Stream;

   Going_On : constant array (Waiting) of Natural :=
     (At_Barrier => 64, In_Warp => 32, On_Volatile | On_Atomic => 192, others => 0);
begin
   for How in Nobody .. On_Lock loop
      Launch (How, Failing => 37);
      Expect_Failure (Device_Synchronize'Access, Report, How'Image);
      Expect (Shared.Went_On = 0, How'Image & ": no waiting thread goes on");
      Expect (Shared.Finalized = 1, How'Image & ": the failing thread finalizes");

      Launch (How, Failing => -1);
      Device_Synchronize;
      Expect (Shared.Went_On = Going_On (How), How'Image & " works afterwards");
   end loop;

   Launch (All_Fail, Failing => -1);
   Expect_Failure (Copy'Access, "Kernels.Bad_Sample: number ", "a copy");
   Launch (Nobody, Failing => 37);
   Expect_Failure (Wait_For_Stream'Access, Report, "a stream");
   Conclude ("survival");
end Main;
