// ---- Types ----
// Memory is accessed under any of these, whatever was stored there. NVIDIA's compiler does not conclude from
// types that two accesses are apart, and g++ is told not to.

using i8 = signed char;
using i16 = short;
using i32 = int;
using i64 = long long;
using i128 = __int128;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using u128 = unsigned __int128;
using f32 = float;
using f64 = double;
using ptr = char *;

// Either is std::conditional_t. NVRTC has no standard library.
template <bool Condition, class WhenTrue, class WhenFalse>
struct Choice {
  using Type = WhenTrue;
};

template <class WhenTrue, class WhenFalse>
struct Choice<false, WhenTrue, WhenFalse> {
  using Type = WhenFalse;
};

template <bool Condition, class WhenTrue, class WhenFalse>
using Either = typename Choice<Condition, WhenTrue, WhenFalse>::Type;

template <int Size>
using NarrowWord = Either<Size == 1, u8, u16>;

template <int Size>
using WideWord = Either<Size == 4, u32, u64>;

// The largest unsigned type of up to 64 bits that fits into so many bytes, which are a power of two.
template <int Size>
using Word = Either<(Size < 4), NarrowWord<Size>, WideWord<Size>>;

template <class Integer>
using Unsigned = Either<sizeof(Integer) == 16, u128, Word<sizeof(Integer)>>;

template <class Integer>
constexpr bool is_signed = Integer(-1) < Integer(0);

// A record or an array. It is made of words so that a copy moves as many bytes at once as it can.
template <long Size, int Alignment>
struct alignas(Alignment) Bytes {
  using Piece = Word<Alignment>;
  Piece words[(Size + sizeof(Piece) - 1) / sizeof(Piece)];
};

template <class Real>
struct Complex {
  Real re;
  Real im;
};

template <class Real>
INLINE Complex<Real> make_complex(Real re, Real im) {
  return {re, im};
}

template <class Real>
INLINE bool operator==(Complex<Real> left, Complex<Real> right) {
  return left.re == right.re && left.im == right.im;
}

template <class Real>
INLINE bool operator!=(Complex<Real> left, Complex<Real> right) {
  return !(left == right);
}

// GNAT's access to an unconstrained array.
struct FatPointer {
  ptr data;
  ptr bounds;
};

using FatBytes = Bytes<16, 8>;  // As it is passed.

template <class To, class From>
INLINE To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From), "a view must have the size of what it views");
  To to;
  COPY_BYTES(&to, &from, sizeof to);
  return to;
}

INLINE u128 make_u128(u64 high, u64 low) {
  return u128(high) << 64 | low;
}
