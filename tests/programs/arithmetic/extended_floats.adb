with CUDA.Device; use CUDA.Device;

package body Extended_Floats is
   --  One bit for each operator.
   function Compare (Left, Right : Extended) return Natural is
     (Boolean'Pos (Left < Right)
      + 2 * Boolean'Pos (Left <= Right)
      + 4 * Boolean'Pos (Left = Right)
      + 8 * Boolean'Pos (Left >= Right)
      + 16 * Boolean'Pos (Left > Right)
      + 32 * Boolean'Pos (Left /= Right));

   function Apply (What : Operation; Left, Right : Extended) return Extended is
     (case What is
         when Sum                  => Left + Right,
         when Difference           => Left - Right,
         when Product              => Left * Right,
         when Quotient             => Left / Right,
         when Negation             => -Left,
         when Magnitude            => abs Left,
         when Product_And_Sum      => Left * Right + 0.1,
         when Comparisons          => Extended (Compare (Left, Right)),
         when Greater_One          => (if Left > Right then Left else Right),
         when Through_Float        => Extended (Float (Left)),
         when Through_Long_Float   => Extended (Long_Float (Left)),
         when Through_Integer      => (if abs Left < 2.0**30 then Extended (Integer (Left)) else 0.0),
         when Through_Long_Integer => (if abs Left < 2.0**62 then Extended (Long_Integer (Left)) else 0.0),
         when Through_128_Bits     =>
           (if abs Left < 2.0**120 then Extended (3 * Long_Long_Long_Integer (Left) + 1) else 0.0));

   procedure Apply_To_Each (What : Operation; Items : Samples_Access) is
      Item : Sample renames Items (Global_Index);
   begin
      Item.Result := Apply (What, Item.Left, Item.Right);
   end Apply_To_Each;

   procedure Scale (Factor : Extended; Items : Samples_Access) is
   begin
      Items (Global_Index).Result := Factor * Items (Global_Index).Left;
   end Scale;
end Extended_Floats;
