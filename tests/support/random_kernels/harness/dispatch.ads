--  Reaches the kernels by number. The body is generated.

with Data_Types; use Data_Types;
with Mixing; use Mixing;

package Dispatch is
   function First_Kernel return Positive;
   function Last_Kernel return Positive;

   procedure Call
     (Kernel : Positive; Data : State_Access; Left, Right : Vector_Access; Table : Matrix_Access; Seed : Word;
      Result : Word_Access);
   --  Does the kernel's work on the host.

   procedure Launch
     (Kernel : Positive; Data : State_Access; Left, Right : Vector_Access; Table : Matrix_Access; Seed : Word;
      Result : Word_Access);
end Dispatch;
