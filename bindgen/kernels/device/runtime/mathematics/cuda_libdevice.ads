--  NVIDIA's elementary functions. GCC may compute the intrinsic ones itself.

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

   function Log (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_logf";
   function Log (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log";

   function Log2 (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log2f";
   function Log2 (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log2";

   function Log10 (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log10f";
   function Log10 (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_log10";

   function Exp (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_expf";
   function Exp (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_exp";

   function Sin (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sinf";
   function Sin (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sin";

   function Cos (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_cosf";
   function Cos (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_cos";

   function Tan (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tanf";
   function Tan (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tan";

   function Asin (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asinf";
   function Asin (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asin";

   function Acos (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acosf";
   function Acos (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acos";

   function Atan (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atanf";
   function Atan (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atan";

   function Sinh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sinhf";
   function Sinh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_sinh";

   function Cosh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_coshf";
   function Cosh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_cosh";

   function Tanh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tanhf";
   function Tanh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_tanh";

   function Asinh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asinhf";
   function Asinh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_asinh";

   function Acosh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acoshf";
   function Acosh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_acosh";

   function Atanh (X : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atanhf";
   function Atanh (X : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atanh";

   function Pow (X, Y : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_powf";
   function Pow (X, Y : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_pow";

   function Atan2 (X, Y : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atan2f";
   function Atan2 (X, Y : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_atan2";

   function Remainder (X, Y : Float) return Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_remainderf";
   function Remainder (X, Y : Long_Float) return Long_Float
   with Import, Convention => Intrinsic, Pure_Function,
        External_Name => "__builtin_remainder";

   function Sinpi (X : Float) return Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_sinpif";
   function Sinpi (X : Long_Float) return Long_Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_sinpi";

   function Cospi (X : Float) return Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_cospif";
   function Cospi (X : Long_Float) return Long_Float
   with Import, Convention => C, Pure_Function,
        External_Name => "__nv_cospi";

end CUDA_Libdevice;
