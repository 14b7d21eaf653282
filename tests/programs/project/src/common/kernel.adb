with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Interfaces.C; use Interfaces.C;

package body Kernel is
   procedure Add (A : On_Device; B : Unified; C : Pagelocked; D : On_Stream; Sum : On_Device) is
      I : constant Integer := A'First + Integer (Block_Dim.X * Block_Idx.X + Thread_Idx.X);
   begin
      if I <= A'Last then
         Sum (I) := A (I) + B (I) + C (I) + D (I);
      end if;
   end Add;
end Kernel;
