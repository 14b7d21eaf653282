with Interfaces; use Interfaces;
with Mixing; use Mixing;

package body Settings is
   type Choices is array (Positive range <>) of Integer;

   Last_Word : Word := 0;

   procedure Reset (Seed : Integer) is
   begin
      Last_Word := Word'Mod (Seed);
   end Reset;

   function Between (First, Last : Integer) return Integer is
      Count : constant Word := Word (Integer_64 (Last) - Integer_64 (First) + 1);
   begin
      Last_Word := Mix (Last_Word, 1);
      return Integer (Integer_64 (First) + Integer_64 (Last_Word mod Count));
   end Between;

   function One_Of (Values : Choices) return Integer is (Values (Between (Values'First, Values'Last)));

   function Near_An_End return Integer is
      Ends : constant Choices := (0, 0, 127, -128, 255, 32_767, -32_768, 65_535, 46_340, 2**30, -2**30);
   begin
      case Between (1, 4) is
         when 1 => return Integer'Last - One_Of ((0, 1, Between (0, 12), Between (0, 3_000)));
         when 2 => return Integer'First + One_Of ((0, 1, Between (0, 12), Between (0, 3_000)));
         when others => return One_Of (Ends) + Between (-8, 8);
      end case;
   end Near_An_End;

   function Any_Value (Which : Knob) return Integer is
   begin
      case Which is
         when Origin | Big | Start | Spike_Value | Wide_Lower =>
            return Near_An_End;
         when Spike_Index | K =>
            return (if Between (1, 4) = 1 then Near_An_End else Between (-30, 30));
         when Step =>
            return (if Between (1, 5) = 1 then Near_An_End else Between (-6, 6));
         when Wide_Upper =>
            return One_Of ((0, -1, 1, Integer'First, Integer'Last));
         when Low | High | Middle | Spike_Place =>
            return Between (-12, 22);
         when A_First .. Floats_Last | Far_First | Far_Last =>
            return Between (-12, 30);
         when Rows_First .. Layers_Last =>
            return Between (-3, 9);
         when Ring_First | Ring_Last | Least_Byte =>
            return One_Of ((0, 255, Between (0, 12), Between (243, 255)));
         when N | M =>
            return Between (-4, 18);
         when Data_Seed =>
            return Between (0, 1_000);
         when Spike_Is_NaN | B_Is_A | X_Is_A =>
            return Between (0, 1);
         when Maybe_Is =>
            return Between (0, 2);
      end case;
   end Any_Value;

   function Roomy_Value (Which : Knob) return Integer is
   begin
      case Which is
         when Origin => return One_Of ((0, 0, 1, Near_An_End));
         when Big | Start | Wide_Lower => return One_Of ((Between (0, 5), Between (-5, 5), Near_An_End));
         when Wide_Upper => return One_Of ((0, 0, Any_Value (Wide_Upper)));
         when Low | K => return Between (0, 2);
         when High => return Between (3, 7);
         when Middle | Spike_Place | Spike_Index | Spike_Value => return Between (0, 7);
         when A_First | B_First | X_First | Bytes_First | Floats_First | Far_First => return Between (-10, 0);
         when A_Last | B_Last | X_Last | Bytes_Last | Floats_Last | Far_Last => return Between (10, 30);
         when Rows_First | Columns_First | Layers_First => return Between (-3, 0);
         when Rows_Last | Columns_Last | Layers_Last => return Between (6, 9);
         when Ring_First => return 0;
         when Ring_Last => return One_Of ((255, Between (12, 30)));
         when N | M => return Between (1, 6);
         when Step => return One_Of ((1, 2, 3, -1, -2));
         when Data_Seed | Least_Byte => return Any_Value (Which);
         when Spike_Is_NaN => return 0;
         when B_Is_A | X_Is_A => return One_Of ((0, 0, 0, 1));
         when Maybe_Is => return Between (1, 2);
      end case;
   end Roomy_Value;

   function Roomy_Setting return Setting is
      Result : Setting;
   begin
      for Which in Knob loop
         Result (Which) := Roomy_Value (Which);
      end loop;
      return Result;
   end Roomy_Setting;
end Settings;
