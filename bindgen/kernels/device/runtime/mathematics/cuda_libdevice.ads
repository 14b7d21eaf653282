--  NVIDIA's elementary functions. GCC may compute the intrinsic ones itself.
--
--  All are for the device. Each has one form for Float and one for Long_Float,
--  which share the comment after them. Angles are in radians unless it says
--  otherwise. None raises or waits: an argument outside the stated domain
--  gives a NaN or an infinity. a-ngelfu.adb adds the checks that Ada wants.

package CUDA_Libdevice is
   pragma Pure;

   function Too_Precise return Long_Float
   with Import, External_Name => "cuda_long_long_float_mathematics";
   --  Nothing defines it, so the build refuses a kernel that reaches it.

   function Sqrt (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sqrtf";
   function Sqrt (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sqrt";
   --  The square root. X must not be negative.

   function Log (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_logf";
   function Log (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log";
   --  The natural logarithm. X must be positive.

   function Log2 (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log2f";
   function Log2 (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log2";
   --  The logarithm to the base 2. X must be positive.

   function Log10 (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log10f";
   function Log10 (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log10";
   --  The logarithm to the base 10. X must be positive.

   function Exp (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_expf";
   function Exp (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_exp";
   --  e to the power of X.

   function Sin (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sinf";
   function Sin (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sin";
   --  The sine.

   function Cos (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_cosf";
   function Cos (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_cos";
   --  The cosine.

   function Tan (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tanf";
   function Tan (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tan";
   --  The tangent.

   function Asin (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asinf";
   function Asin (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asin";
   --  The angle in -Pi / 2 .. Pi / 2 whose sine is X, which must be in -1 ..
   --  1.

   function Acos (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acosf";
   function Acos (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acos";
   --  The angle in 0 .. Pi whose cosine is X, which must be in -1 .. 1.

   function Atan (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atanf";
   function Atan (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atan";
   --  The angle in -Pi / 2 .. Pi / 2 whose tangent is X.

   function Sinh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sinhf";
   function Sinh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sinh";
   --  The hyperbolic sine.

   function Cosh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_coshf";
   function Cosh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_cosh";
   --  The hyperbolic cosine.

   function Tanh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tanhf";
   function Tanh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tanh";
   --  The hyperbolic tangent.

   function Asinh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asinhf";
   function Asinh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asinh";
   --  The inverse of Sinh.

   function Acosh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acoshf";
   function Acosh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acosh";
   --  The inverse of Cosh that is not negative. X must be at least 1.

   function Atanh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atanhf";
   function Atanh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atanh";
   --  The inverse of Tanh. X must be strictly between -1 and 1.

   function Pow (X, Y : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_powf";
   function Pow (X, Y : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_pow";
   --  X to the power of Y. A negative X needs a whole Y, and an X of zero one
   --  that is not negative.

   function Atan2 (X, Y : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atan2f";
   function Atan2 (X, Y : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atan2";
   --  The angle in -Pi .. Pi of the point whose ordinate is X and whose
   --  abscissa is Y. The ordinate comes first, as in C.

   function Remainder (X, Y : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_remainderf";
   function Remainder (X, Y : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_remainder";
   --  X less the nearest multiple of Y, exactly. Y must not be zero.

   function Sinpi (X : Float) return Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_sinpif";
   function Sinpi (X : Long_Float) return Long_Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_sinpi";
   --  The sine of X half turns. It is exactly zero for a whole X.

   function Cospi (X : Float) return Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_cospif";
   function Cospi (X : Long_Float) return Long_Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_cospi";
   --  The cosine of X half turns. It is exactly zero midway between whole
   --  ones.

end CUDA_Libdevice;
