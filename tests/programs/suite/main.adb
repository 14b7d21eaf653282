--  Runs each case on the GPU and on the host, for every input, and compares.

with Ada.Command_Line;
with Ada.Text_IO; use Ada.Text_IO;
with Ada.Unchecked_Conversion;
with Cases; use Cases;
with CUDA.Runtime_Api;

procedure Main is
   use type Word;
   function Real is new Ada.Unchecked_Conversion (Word, Long_Float);

   function Agree (Which : Case_Name; Host, GPU : Word) return Boolean is
     (Host = GPU
      or else (Tolerance (Which) > 0.0
               and then abs (Real (Host) - Real (GPU)) <= Tolerance (Which) * (1.0 + abs Real (Host))));

   Results : constant Words_Access := new Words;
   Wrong   : Natural := 0;
begin
   for Which in Case_Name loop
      Results.all := (others => 16#BAD#);
      pragma CUDA_Execute (Run (Which, Results), 4, 128);
      CUDA.Runtime_Api.Device_Synchronize;
      for I in Input loop
         if not Agree (Which, Compute (Which, I), Results (I)) then
            Put_Line (Which'Image & ": for" & I'Image & " the host has" & Compute (Which, I)'Image
                      & " and the GPU" & Results (I)'Image);
            Wrong := Wrong + 1;
            exit;
         end if;
      end loop;
   end loop;
   if Wrong = 0 then
      Put_Line ("suite: ok");
   else
      Ada.Command_Line.Set_Exit_Status (Ada.Command_Line.Failure);
   end if;
end Main;
