--  A matrix product in tiles of shared memory, on managed memory.

with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   A       : constant Matrix_Access := new Matrix (0 .. 99, 0 .. 69);
   B       : constant Matrix_Access := new Matrix (0 .. 69, 0 .. 49);
   Product : constant Matrix_Access := new Matrix (0 .. 99, 0 .. 49);

   procedure Fill (M : out Matrix; Period : Positive) is
   begin
      for Row in M'Range (1) loop
         for Column in M'Range (2) loop
            M (Row, Column) := Float ((3 * Row + Column) mod Period);
         end loop;
      end loop;
   end Fill;

   Expected : Float;
begin
   Fill (A.all, 7);
   Fill (B.all, 5);

   pragma CUDA_Execute
     (Multiply (A, B, Product),
      (Product'Last (2) / Side + 1, Product'Last (1) / Side + 1, 1),
      (Side, Side, 1));
   CUDA.Runtime_Api.Device_Synchronize;

   for Row in Product'Range (1) loop
      for Column in Product'Range (2) loop
         Expected := 0.0;
         for K in A'Range (2) loop
            Expected := Expected + A (Row, K) * B (K, Column);
         end loop;
         if Product (Row, Column) /= Expected then
            raise Program_Error with "wrong product";
         end if;
      end loop;
   end loop;
   Ada.Text_IO.Put_Line ("matrix product: ok");
end Main;
