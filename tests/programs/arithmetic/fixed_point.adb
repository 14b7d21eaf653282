with CUDA.Device; use CUDA.Device;

package body Fixed_Point is
   generic
      type Fixed is delta <>;
   function Convert_Ordinary (Given : Sample) return Conversions;

   function Convert_Ordinary (Given : Sample) return Conversions is
      Value : constant Fixed := Fixed'Fixed_Value (Given.Fixed);
   begin
      return
        (From_Single => Count'Integer_Value (Fixed (Given.Single)),
         From_Double => Count'Integer_Value (Fixed (Given.Double)),
         To_Single   => Float (Value),
         To_Double   => Long_Float (Value));
   end Convert_Ordinary;

   generic
      type Fixed is delta <> digits <>;
   function Convert_Decimal (Given : Sample) return Conversions;

   --  A conversion to a decimal type truncates, and 'Round rounds.
   function Convert_Decimal (Given : Sample) return Conversions is
      Value : constant Fixed := Fixed'Fixed_Value (Given.Fixed);
   begin
      return
        (From_Single => Count'Integer_Value (Fixed (Given.Single)),
         From_Double =>
           Count'Integer_Value (Fixed (Given.Double)) + 2 * Count'Integer_Value (Fixed'Round (Given.Double)),
         To_Single   => Float (Value),
         To_Double   => Long_Float (Value));
   end Convert_Decimal;

   function Convert_Volt is new Convert_Ordinary (Volt);
   function Convert_Money is new Convert_Decimal (Money);
   function Convert_Long_Money is new Convert_Decimal (Long_Money);
   function Convert_Thirds is new Convert_Ordinary (Thirds);
   function Convert_Coarse is new Convert_Ordinary (Coarse);
   function Convert_Long_Binary is new Convert_Ordinary (Long_Binary);
   function Convert_Duration is new Convert_Ordinary (Duration);

   function Convert (Given : Sample) return Conversions is
     (case Given.Fixed_Type is
         when Of_Volt        => Convert_Volt (Given),
         when Of_Money       => Convert_Money (Given),
         when Of_Long_Money  => Convert_Long_Money (Given),
         when Of_Thirds      => Convert_Thirds (Given),
         when Of_Coarse      => Convert_Coarse (Given),
         when Of_Long_Binary => Convert_Long_Binary (Given),
         when Of_Duration    => Convert_Duration (Given));

   procedure Convert_Each (Given : Samples_Access; Found : Results_Access) is
   begin
      Found (Global_Index) := Convert (Given (Global_Index));
   end Convert_Each;

   procedure Quantize (Value : Float; Result : Volt_Access) is
   begin
      Result.all := Volt (Value);
   end Quantize;
end Fixed_Point;
