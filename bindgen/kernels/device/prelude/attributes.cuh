// ---- Attributes of Float and Long_Float ----
// GNAT's runtime computes these from sums and comparisons. A GPU has an instruction, or a few, for each.

#if ON_GPU
#define OF_C_LIBRARY(name) name
#else
#define OF_C_LIBRARY(name) __builtin_##name
#endif

INTRINSIC(f32, system__fat_flt__attr_float__floor, f32 value) {
  return OF_C_LIBRARY(floorf)(value);
}

INTRINSIC(f32, system__fat_flt__attr_float__ceiling, f32 value) {
  return OF_C_LIBRARY(ceilf)(value);
}

INTRINSIC(f32, system__fat_flt__attr_float__truncation, f32 value) {
  return OF_C_LIBRARY(truncf)(value);
}

INTRINSIC(f32, system__fat_flt__attr_float__rounding, f32 value) {
  return OF_C_LIBRARY(roundf)(value);
}

INTRINSIC(f32, system__fat_flt__attr_float__unbiased_rounding, f32 value) {
  return OF_C_LIBRARY(rintf)(value);
}

INTRINSIC(f32, system__fat_flt__attr_float__copy_sign, f32 value, f32 sign) {
  return OF_C_LIBRARY(copysignf)(value, sign);
}

INTRINSIC(f64, system__fat_lflt__attr_long_float__floor, f64 value) {
  return OF_C_LIBRARY(floor)(value);
}

INTRINSIC(f64, system__fat_lflt__attr_long_float__ceiling, f64 value) {
  return OF_C_LIBRARY(ceil)(value);
}

INTRINSIC(f64, system__fat_lflt__attr_long_float__truncation, f64 value) {
  return OF_C_LIBRARY(trunc)(value);
}

INTRINSIC(f64, system__fat_lflt__attr_long_float__rounding, f64 value) {
  return OF_C_LIBRARY(round)(value);
}

INTRINSIC(f64, system__fat_lflt__attr_long_float__unbiased_rounding, f64 value) {
  return OF_C_LIBRARY(rint)(value);
}

INTRINSIC(f64, system__fat_lflt__attr_long_float__copy_sign, f64 value, f64 sign) {
  return OF_C_LIBRARY(copysign)(value, sign);
}
