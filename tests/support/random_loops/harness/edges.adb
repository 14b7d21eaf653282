with Arguments; use Arguments;
with Dispatch;
with Interfaces; use Interfaces;
with Outcomes; use Outcomes;

package body Edges is
   Tries_For_A_Start : constant := 40;
   Turns_In_A_Walk   : constant := 40;

   --  Of the turns that change no outcome, one in so many is kept. A check under an `if` has its edges there.
   Quiet_Turns_For_A_Run : constant := 12;

   function Outcome_Of (Kernel : Positive; Chosen : Setting) return Outcome is
      Given  : Argument_Set := Create (Chosen, Dispatch.Arrays_Of (Kernel));
      Result : constant Outcome := Run_On_Host (Kernel, Given);
   begin
      Free (Given);
      return Result;
   end Outcome_Of;

   function Any_Knob return Knob is (Knob'Val (Between (0, Knob'Pos (Knob'Last))));

   --  One that passes, if any is found. Some kernels need an unusual setting, so later tries are wilder.
   function Starting_Setting (Kernel : Positive) return Setting is
      Chosen : Setting;
      Which  : Knob;
   begin
      for Try in 1 .. Tries_For_A_Start loop
         Chosen := Roomy_Setting;
         for Change in 1 .. Try / 3 loop
            Which := Any_Knob;
            Chosen (Which) := Any_Value (Which);
         end loop;
         exit when Outcome_Of (Kernel, Chosen) = Passed;
      end loop;
      return Chosen;
   end Starting_Setting;

   --  The two differ in that knob, and only Near has that outcome. It stays so while they become neighbours.
   procedure Bisect (Kernel : Positive; Which : Knob; Near_Outcome : Outcome; Near, Far : in out Setting) is
      Halfway : Setting := Near;
   begin
      while abs (Integer_64 (Near (Which)) - Integer_64 (Far (Which))) > 1 loop
         Halfway (Which) := Integer ((Integer_64 (Near (Which)) + Integer_64 (Far (Which))) / 2);
         if Outcome_Of (Kernel, Halfway) = Near_Outcome then
            Near := Halfway;
         else
            Far := Halfway;
         end if;
      end loop;
   end Bisect;

   function Settings_For (Kernel : Positive) return Setting_List is
      Found : Setting_List (1 .. Dispatch.Runs_For_A_Kernel);
      Count : Natural := 0;

      procedure Keep (Chosen : Setting) is
      begin
         if Count < Found'Last then
            Count := Count + 1;
            Found (Count) := Chosen;
         end if;
      end Keep;

      procedure Walk is
         Current         : Setting := Starting_Setting (Kernel);
         Current_Outcome : Outcome := Outcome_Of (Kernel, Current);
         Other           : Setting;
         Which           : Knob;
      begin
         Keep (Current);
         for Turn in 1 .. Turns_In_A_Walk loop
            Which := Any_Knob;
            Other := Current;
            Other (Which) := Any_Value (Which);

            if Outcome_Of (Kernel, Other) = Current_Outcome then
               if Between (1, Quiet_Turns_For_A_Run) = 1 then
                  Keep (Other);
               end if;
               --  Going on from each of these would soon leave only loops that are empty.
               if Between (1, 5) = 1 then
                  Current := Other;
               end if;
            else
               --  Away from the edge, it is an iteration in the middle that fails.
               if Between (1, 2) = 1 then
                  Keep (Other);
               end if;
               Bisect (Kernel, Which, Current_Outcome, Near => Current, Far => Other);
               Keep (Current);
               Keep (Other);
               if Current_Outcome /= Passed or else Between (1, 8) = 1 then
                  Current := Other;
                  Current_Outcome := Outcome_Of (Kernel, Current);
               end if;
            end if;
         end loop;
      end Walk;
   begin
      Reset (Dispatch.Seed mod 1_000_000 * 1_000 + Kernel);
      while Count < Found'Last loop
         Walk;
      end loop;
      return Found;
   end Settings_For;
end Edges;
