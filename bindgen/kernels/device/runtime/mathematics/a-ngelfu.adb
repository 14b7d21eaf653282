--  The GPU's body of Ada's elementary functions: one call of libdevice each.
--  With checks off, an argument outside the domain gives a NaN, as in C.

with CUDA_Checks;
with CUDA_Libdevice;

package body Ada.Numerics.Generic_Elementary_Functions is
   pragma Style_Checks (Off);

   package Lib renames CUDA_Libdevice;
   subtype Real is Float_Type'Base;

   Single : constant Boolean := Real'Digits <= Float'Digits;

   --  libdevice has nothing more precise than Long_Float.
   function Double (X : Real) return Long_Float is
     (if Real'Digits <= Long_Float'Digits then Long_Float (X)
      else Lib.Too_Precise);

   --  Each of these calls libdevice in the precision of Real, with no check.

   function C_Sqrt (X : Real) return Real is
     (if Single then Real (Lib.Sqrt (Float (X)))
      else Real (Lib.Sqrt (Double (X))));
   function C_Log (X : Real) return Real is
     (if Single then Real (Lib.Log (Float (X)))
      else Real (Lib.Log (Double (X))));
   function C_Log2 (X : Real) return Real is
     (if Single then Real (Lib.Log2 (Float (X)))
      else Real (Lib.Log2 (Double (X))));
   function C_Log10 (X : Real) return Real is
     (if Single then Real (Lib.Log10 (Float (X)))
      else Real (Lib.Log10 (Double (X))));
   function C_Exp (X : Real) return Real is
     (if Single then Real (Lib.Exp (Float (X)))
      else Real (Lib.Exp (Double (X))));
   function C_Sin (X : Real) return Real is
     (if Single then Real (Lib.Sin (Float (X)))
      else Real (Lib.Sin (Double (X))));
   function C_Cos (X : Real) return Real is
     (if Single then Real (Lib.Cos (Float (X)))
      else Real (Lib.Cos (Double (X))));
   function C_Tan (X : Real) return Real is
     (if Single then Real (Lib.Tan (Float (X)))
      else Real (Lib.Tan (Double (X))));
   function C_Asin (X : Real) return Real is
     (if Single then Real (Lib.Asin (Float (X)))
      else Real (Lib.Asin (Double (X))));
   function C_Acos (X : Real) return Real is
     (if Single then Real (Lib.Acos (Float (X)))
      else Real (Lib.Acos (Double (X))));
   function C_Atan (X : Real) return Real is
     (if Single then Real (Lib.Atan (Float (X)))
      else Real (Lib.Atan (Double (X))));
   function C_Sinh (X : Real) return Real is
     (if Single then Real (Lib.Sinh (Float (X)))
      else Real (Lib.Sinh (Double (X))));
   function C_Cosh (X : Real) return Real is
     (if Single then Real (Lib.Cosh (Float (X)))
      else Real (Lib.Cosh (Double (X))));
   function C_Tanh (X : Real) return Real is
     (if Single then Real (Lib.Tanh (Float (X)))
      else Real (Lib.Tanh (Double (X))));
   function C_Asinh (X : Real) return Real is
     (if Single then Real (Lib.Asinh (Float (X)))
      else Real (Lib.Asinh (Double (X))));
   function C_Acosh (X : Real) return Real is
     (if Single then Real (Lib.Acosh (Float (X)))
      else Real (Lib.Acosh (Double (X))));
   function C_Atanh (X : Real) return Real is
     (if Single then Real (Lib.Atanh (Float (X)))
      else Real (Lib.Atanh (Double (X))));
   function C_Pow (X, Y : Real) return Real is
     (if Single then Real (Lib.Pow (Float (X), Float (Y)))
      else Real (Lib.Pow (Double (X), Double (Y))));
   function C_Atan2 (X, Y : Real) return Real is
     (if Single then Real (Lib.Atan2 (Float (X), Float (Y)))
      else Real (Lib.Atan2 (Double (X), Double (Y))));
   function C_Remainder (X, Y : Real) return Real is
     (if Single then Real (Lib.Remainder (Float (X), Float (Y)))
      else Real (Lib.Remainder (Double (X), Double (Y))));
   function C_Sinpi (X : Real) return Real is
     (if Single then Real (Lib.Sinpi (Float (X)))
      else Real (Lib.Sinpi (Double (X))));
   function C_Cospi (X : Real) return Real is
     (if Single then Real (Lib.Cospi (Float (X)))
      else Real (Lib.Cospi (Double (X))));

   --  Ada wants Constraint_Error at a pole, where the result is infinite, and
   --  Argument_Error for any other argument outside the domain.
   procedure Refuse (Is_Wrong : Boolean; Is_Pole : Boolean := False) is
   begin
      if CUDA_Checks.Enabled and then Is_Wrong then
         if Is_Pole then
            raise Constraint_Error;
         end if;
         raise Argument_Error;
      end if;
   end Refuse;

   --  The angle X, of which Cycle is a whole turn, within -1.0 .. 1.0.
   function Half_Turns (X, Cycle : Real) return Real is
   begin
      Refuse (Cycle <= 0.0);
      return 2.0 * C_Remainder (X, Cycle) / Cycle;
   end Half_Turns;

   --  The same angle in the unit of which Cycle is a whole turn.
   function In_Cycles (Radians, Cycle : Real) return Real is
   begin
      Refuse (Cycle <= 0.0);
      return Radians / (2.0 * Pi) * Cycle;
   end In_Cycles;

   function "**" (Left, Right : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (Left < 0.0 or (Left = 0.0 and Right = 0.0));
      Refuse (Left = 0.0 and Right < 0.0, Is_Pole => True);
      return C_Pow (Left, Right);
   end "**";

   function Sqrt (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (X < 0.0);
      return C_Sqrt (X);
   end Sqrt;

   function Exp (X : Float_Type'Base) return Float_Type'Base is
     (C_Exp (X));

   function Log (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (X < 0.0);
      Refuse (X = 0.0, Is_Pole => True);
      return C_Log (X);
   end Log;

   function Log (X, Base : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (X < 0.0 or Base <= 0.0 or Base = 1.0);
      Refuse (X = 0.0, Is_Pole => True);
      return (if Base = 2.0 then C_Log2 (X)
              elsif Base = 10.0 then C_Log10 (X)
              else C_Log (X) / C_Log (Base));
   end Log;

   function Sin (X : Float_Type'Base) return Float_Type'Base is
     (C_Sin (X));

   function Cos (X : Float_Type'Base) return Float_Type'Base is
     (C_Cos (X));

   function Tan (X : Float_Type'Base) return Float_Type'Base is
     (C_Tan (X));

   function Cot (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (X = 0.0, Is_Pole => True);
      return 1.0 / C_Tan (X);
   end Cot;

   function Sin (X, Cycle : Float_Type'Base) return Float_Type'Base is
     (C_Sinpi (Half_Turns (X, Cycle)));

   function Cos (X, Cycle : Float_Type'Base) return Float_Type'Base is
     (C_Cospi (Half_Turns (X, Cycle)));

   function Tan (X, Cycle : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (Cos (X, Cycle) = 0.0, Is_Pole => True);
      return Sin (X, Cycle) / Cos (X, Cycle);
   end Tan;

   function Cot (X, Cycle : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (Sin (X, Cycle) = 0.0, Is_Pole => True);
      return Cos (X, Cycle) / Sin (X, Cycle);
   end Cot;

   function Arcsin (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (abs X > 1.0);
      return C_Asin (X);
   end Arcsin;

   function Arccos (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (abs X > 1.0);
      return C_Acos (X);
   end Arccos;

   function Arcsin (X, Cycle : Float_Type'Base) return Float_Type'Base is
     (In_Cycles (Arcsin (X), Cycle));

   function Arccos (X, Cycle : Float_Type'Base) return Float_Type'Base is
     (In_Cycles (Arccos (X), Cycle));

   function Arctan
     (Y : Float_Type'Base; X : Float_Type'Base := 1.0)
      return Float_Type'Base is
   begin
      Refuse (X = 0.0 and Y = 0.0);
      return (if X = 1.0 then C_Atan (Y) else C_Atan2 (Y, X));
   end Arctan;

   function Arctan
     (Y : Float_Type'Base; X : Float_Type'Base := 1.0;
      Cycle : Float_Type'Base)
      return Float_Type'Base is
     (In_Cycles (Arctan (Y, X), Cycle));

   function Arccot
     (X : Float_Type'Base; Y : Float_Type'Base := 1.0)
      return Float_Type'Base is
     (Arctan (Y, X));

   function Arccot
     (X : Float_Type'Base; Y : Float_Type'Base := 1.0;
      Cycle : Float_Type'Base)
      return Float_Type'Base is
     (Arctan (Y, X, Cycle));

   function Sinh (X : Float_Type'Base) return Float_Type'Base is
     (C_Sinh (X));

   function Cosh (X : Float_Type'Base) return Float_Type'Base is
     (C_Cosh (X));

   function Tanh (X : Float_Type'Base) return Float_Type'Base is
     (C_Tanh (X));

   function Coth (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (X = 0.0, Is_Pole => True);
      return 1.0 / C_Tanh (X);
   end Coth;

   function Arcsinh (X : Float_Type'Base) return Float_Type'Base is
     (C_Asinh (X));

   function Arccosh (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (X < 1.0);
      return C_Acosh (X);
   end Arccosh;

   function Arctanh (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (abs X > 1.0);
      Refuse (abs X = 1.0, Is_Pole => True);
      return C_Atanh (X);
   end Arctanh;

   function Arccoth (X : Float_Type'Base) return Float_Type'Base is
   begin
      Refuse (abs X < 1.0);
      Refuse (abs X = 1.0, Is_Pole => True);
      return C_Atanh (1.0 / X);
   end Arccoth;

end Ada.Numerics.Generic_Elementary_Functions;
