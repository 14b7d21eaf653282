// The functions of CUDA C that a simulated kernel can import: the C library's mathematics, and these.
// CUDA's approximate ones are exact here.
#pragma once

#include <math.h>
#include <stdlib.h>

// ---- Bits ----

inline int __popc(unsigned bits) {
  return __builtin_popcount(bits);
}

inline int __popcll(unsigned long long bits) {
  return __builtin_popcountll(bits);
}

inline int __clz(int bits) {
  return bits == 0 ? 32 : __builtin_clz(bits);
}

inline int __clzll(long long bits) {
  return bits == 0 ? 64 : __builtin_clzll(bits);
}

inline int __ffs(int bits) {
  return __builtin_ffs(bits);
}

inline int __ffsll(long long bits) {
  return __builtin_ffsll(bits);
}

inline unsigned long long __brevll(unsigned long long bits) {
  unsigned long long reversed = 0;
  for (int place = 0; place < 64; place++) {
    const unsigned long long bit = (bits >> place) & 1;
    reversed = (reversed << 1) | bit;
  }
  return reversed;
}

inline unsigned __brev(unsigned bits) {
  return __brevll(bits) >> 32;
}

// ---- The high half of a product ----

inline int __mulhi(int left, int right) {
  return static_cast<long long>(left) * right >> 32;
}

inline unsigned __umulhi(unsigned left, unsigned right) {
  return static_cast<unsigned long long>(left) * right >> 32;
}

inline long long __mul64hi(long long left, long long right) {
  return static_cast<__int128>(left) * right >> 64;
}

inline unsigned long long __umul64hi(unsigned long long left, unsigned long long right) {
  return static_cast<unsigned __int128>(left) * right >> 64;
}

// ---- Mathematics ----

// These are macros, since the C library declares __expf, __logf, __sinf and their kin, but keeps them to
// itself.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __powf powf

inline double rsqrt(double value) {
  return 1 / sqrt(value);
}

inline float rsqrtf(float value) {
  return rsqrt(value);
}

inline double normcdf(double value) {
  return erfc(-value * M_SQRT1_2) / 2;
}

inline float normcdff(float value) {
  return normcdf(value);
}

inline float __fdividef(float left, float right) {
  return left / right;
}

inline float __saturatef(float value) {
  return fminf(fmaxf(value, 0), 1);
}

inline float __fmaf_rn(float left, float right, float addend) {
  return fmaf(left, right, addend);
}

inline float __fadd_rn(float left, float right) {
  return left + right;
}

inline float __fmul_rn(float left, float right) {
  return left * right;
}
