--  Launches a vector add in CUDA C through the thin layer alone.

with Ada.Command_Line;
with Ada.Text_IO;
with Interfaces.C.Strings; use Interfaces.C;
with System;

with cuda_runtime_api_h; use cuda_runtime_api_h;
with driver_types_h; use driver_types_h;

procedure Main is
   --  nvcc's stub on the host, whose address names the kernel.
   procedure Vector_Add
   with Import, Convention => C, External_Name => "vector_add";

   Failed : exception;

   procedure Check (Status : cudaError_t) is
   begin
      if Status /= cudaSuccess then
         Ada.Text_IO.Put_Line
           (Ada.Text_IO.Standard_Error,
            Strings.Value (cudaGetErrorName (Status)) & ": "
            & Strings.Value (cudaGetErrorString (Status)));
         raise Failed;
      end if;
   end Check;

   Count : aliased constant int := 100_000;
   Bytes : constant unsigned_long := 4 * unsigned_long (Count);

   type Vector is array (1 .. Count) of Float with Convention => C;
   A, B, Sum : aliased Vector;

   On_GPU    : array (1 .. 3) of aliased System.Address;
   Arguments : aliased constant array (1 .. 4) of System.Address :=
     (On_GPU (1)'Address, On_GPU (2)'Address, On_GPU (3)'Address,
      Count'Address);
begin
   for I in Vector'Range loop
      A (I) := Float (I);
      B (I) := 2.0 * Float (I);
   end loop;

   for Memory of On_GPU loop
      Check (cudaMalloc (Memory'Address, Bytes));
   end loop;
   Check (cudaMemcpy (On_GPU (1), A'Address, Bytes, cudaMemcpyHostToDevice));
   Check (cudaMemcpy (On_GPU (2), B'Address, Bytes, cudaMemcpyHostToDevice));
   Check (cudaLaunchKernel
            (Vector_Add'Address, (unsigned (Count + 255) / 256, 1, 1),
             (256, 1, 1), Arguments'Address, 0, null));
   Check (cudaMemcpy (Sum'Address, On_GPU (3), Bytes, cudaMemcpyDeviceToHost));
   for Memory of On_GPU loop
      Check (cudaFree (Memory));
   end loop;

   if (for some I in Vector'Range => Sum (I) /= A (I) + B (I)) then
      raise Program_Error with "wrong sum";
   end if;
   Ada.Text_IO.Put_Line ("thin Ada: ok");
exception
   when Failed =>
      Ada.Command_Line.Set_Exit_Status (Ada.Command_Line.Failure);
end Main;
