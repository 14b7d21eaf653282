with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Volatile_Objects.Test is
   Box  : constant Mailbox_Access := new Mailbox;
   Seen : constant Vector_Access := new Vector'(0 .. 63 => -1);

   procedure Expect_Every_Turn (What : String) is
   begin
      Device_Synchronize;
      Expect (Seen (0 .. 1) = (Last_Turn - 2, Last_Turn - 1), "turns through " & What);
      Seen (0 .. 1) := (-1, -1);
   end Expect_Every_Turn;
begin
   pragma CUDA_Execute (Meet_In_Callee (Seen), 1, 64);
   Device_Synchronize;
   Expect ((for all Value of Seen.all => Value = 42), "a barrier in a subprogram that is not inlined");

   pragma CUDA_Execute (Use_Locals (Seen), 1, 64);
   Device_Synchronize;
   Expect ((for all I in Seen'Range => Seen (I) = 8 * I + 1), "Volatile and Atomic locals");

   pragma CUDA_Execute (Wait_For_Flag (Seen), 1, 64);
   Device_Synchronize;
   Expect (Seen (0) = 42, "a wait for a Volatile flag");

   for Through in Channel loop
      pragma CUDA_Execute (Take_Turns_In_Global (Box, Through, Seen), 1, 64);
      Expect_Every_Turn (Through'Image);
   end loop;
   for Through in Volatile_Byte .. Volatile_Record_Component loop
      pragma CUDA_Execute (Take_Turns_In_Shared (Through, Seen), 1, 64);
      Expect_Every_Turn (Through'Image & " in shared memory");
   end loop;
end Volatile_Objects.Test;
