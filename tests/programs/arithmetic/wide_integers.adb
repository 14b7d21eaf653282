with Ada.Unchecked_Conversion;
with CUDA.Device; use CUDA.Device;

package body Wide_Integers is
   function Bits is new Ada.Unchecked_Conversion (Signed, Unsigned);
   function Bits is new Ada.Unchecked_Conversion (Float, Unsigned_32);
   function Bits is new Ada.Unchecked_Conversion (Long_Float, Unsigned_64);

   function Apply (What : Operation; Given : Sample) return Unsigned is
      Left  : constant Unsigned := Bits (Given.Left);
      Right : constant Unsigned := Bits (Given.Right);
   begin
      case What is
         when Product                  => return Bits (Given.Left * Given.Factor);
         when Quotient                 => return Bits (Given.Left / Given.Right);
         when Remainder                => return Bits (Given.Left rem Given.Right);
         when Modulus                  => return Bits (Given.Left mod Given.Right);
         when Quotient_By_Constant     => return Bits (Given.Left / 1_000_000_007);
         when Cube                     => return Bits ((Given.Left rem 2**42)**3);
         when Unsigned_Product         => return Left * Right;
         when Unsigned_Quotient        => return Left / Right;
         when Unsigned_Remainder       => return Left mod Right;
         when Left_Shift               => return Shift_Left (Left, Given.Places);
         when Right_Shift              => return Shift_Right (Left, Given.Places);
         when Arithmetic_Shift         => return Shift_Right_Arithmetic (Left, Given.Places);
         when Left_Rotation            => return Rotate_Left (Left, Given.Places);
         when Right_Rotation           => return Rotate_Right (Left, Given.Places);
         when To_Float                 => return Unsigned (Bits (Float (Given.Left)));
         when To_Long_Float            => return Unsigned (Bits (Long_Float (Given.Left)));
         when Unsigned_To_Float        => return Unsigned (Bits (Float (Left)));
         when Unsigned_To_Long_Float   => return Unsigned (Bits (Long_Float (Left)));
         when From_Float               => return Bits (Signed (Given.Single));
         when From_Long_Float          => return Bits (Signed (Given.Double));
         when Unsigned_From_Float      => return Unsigned (2.0 * abs Given.Single);
         when Unsigned_From_Long_Float => return Unsigned (2.0 * abs Given.Double);
      end case;
   end Apply;

   procedure Apply_To_Each (What : Operation; Items : Samples_Access) is
   begin
      Items (Global_Index).Result := Apply (What, Items (Global_Index));
   end Apply_To_Each;

   procedure Multiply (V : Vector_Access) is
   begin
      V (0) := V (1) * V (2);
   end Multiply;
end Wide_Integers;
