with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Random_Bits; use Random_Bits;

procedure Extended_Floats.Test is
   --  Few digits make ties and exact results likely.
   function Random_Value return Extended is
      Width    : constant Positive := (if Below (2) = 0 then 64 else 1 + Below (64));
      Fraction : constant Extended := Extended'Scaling (Extended (Next (Width)), -Width);
      Exponent : constant Integer :=
        (case Below (12) is
            when 0      => Extended'Machine_Emin + 8 - Below (72),
            when 1      => Extended'Machine_Emax - Below (4),
            when 2      => Float'Machine_Emin + 4 - Below (32),
            when 3      => Long_Float'Machine_Emin + 4 - Below (64),
            when 4 .. 7 => Below (140) - 20,
            when others => Below (6));
      Value    : constant Extended := Extended'Scaling (Fraction, Exponent);
   begin
      return (if Below (2) = 0 then Value else -Value);
   end Random_Value;

   function Same (Left, Right : Extended) return Boolean is
      Neither_Is_A_Number : constant Boolean := Left /= Left and Right /= Right;
   begin
      return Neither_Is_A_Number
        or else (Left = Right and Extended'Copy_Sign (1.0, Left) = Extended'Copy_Sign (1.0, Right));
   end Same;

   Blocks  : constant := 32;
   Threads : constant := 64;
   Items   : constant Samples_Access := new Samples (0 .. Blocks * Threads - 1);
   Third   : constant Extended := Extended'Machine (1.0 / 3.0);
begin
   for Item of Items.all loop
      Item.Left := Random_Value;
      Item.Right := (if Below (16) = 0 then Item.Left else Random_Value);
   end loop;

   for What in Operation loop
      pragma CUDA_Execute (Apply_To_Each (What, Items), Blocks, Threads);
      Device_Synchronize;
      for Item of Items.all loop
         if not Same (Item.Result, Apply (What, Item.Left, Item.Right)) then
            Expect (False, What'Image & " of " & Item.Left'Image & " and " & Item.Right'Image);
         end if;
      end loop;
   end loop;

   pragma CUDA_Execute (Scale (Third, Items), Blocks, Threads);
   Device_Synchronize;
   Expect ((for all Item of Items.all => Same (Item.Result, Third * Item.Left)), "a Long_Long_Float argument");
end Extended_Floats.Test;
