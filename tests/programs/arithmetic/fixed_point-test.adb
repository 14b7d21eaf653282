with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Random_Bits;

procedure Fixed_Point.Test is
   Small : constant array (Kind) of Long_Long_Float :=
     (Volt'Small, Money'Small, Long_Money'Small, Thirds'Small, Coarse'Small, Long_Binary'Small, Duration'Small);

   --  Counts of so many bits are well inside the type's range.
   Width : constant array (Kind) of Positive := (14, 29, 59, 21, 28, 61, 62);

   --  The floats lie on a multiple of the small, halfway between two, or one step to either side of those.
   function Random_Sample (Fixed_Type : Kind) return Sample is
      Magnitude : constant Count := Count (Random_Bits.Next (Random_Bits.Below (Width (Fixed_Type) + 1)));
      Fixed     : constant Count := (if Random_Bits.Below (2) = 0 then Magnitude else -Magnitude);
      Fraction  : constant Long_Long_Float := Long_Long_Float (Random_Bits.Below (3)) / 4.0;
      Exact     : constant Long_Long_Float := (Long_Long_Float (Fixed) + Fraction) * Small (Fixed_Type);
      Single    : constant Float := Float (Exact);
      Double    : constant Long_Float := Long_Float (Exact);
   begin
      case Random_Bits.Below (4) is
         when 0      => return (Fixed_Type, Fixed, Float'Pred (Single), Long_Float'Pred (Double));
         when 1      => return (Fixed_Type, Fixed, Float'Succ (Single), Long_Float'Succ (Double));
         when others => return (Fixed_Type, Fixed, Single, Double);
      end case;
   end Random_Sample;

   Blocks    : constant := 16;
   Threads   : constant := 64;
   Given     : constant Samples_Access := new Samples (0 .. Blocks * Threads - 1);
   Found     : constant Results_Access := new Results (Given'Range);
   Quantized : constant Volt_Access := new Volt'(0.0);
begin
   pragma CUDA_Execute (Quantize (-12.625, Quantized), 1, 1);
   Device_Synchronize;
   Expect (Quantized.all = -12.625, "a Float converted to fixed point");

   for Fixed_Type in Kind loop
      for Item of Given.all loop
         Item := Random_Sample (Fixed_Type);
      end loop;
      pragma CUDA_Execute (Convert_Each (Given, Found), Blocks, Threads);
      Device_Synchronize;
      for I in Given'Range loop
         Expect (Found (I) = Convert (Given (I)), Fixed_Type'Image & " near" & Given (I).Fixed'Image & " smalls");
      end loop;
   end loop;
end Fixed_Point.Test;
