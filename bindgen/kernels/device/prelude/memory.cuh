// ---- Memory ----
// The usual accesses are macros, so that a tool that reports one names the Ada line and not a line here.

// A scalar at a fixed and aligned place in a variable.
#define PART(Type, address) (*(Type *)(address))

// A scalar whose alignment is proven.
#define READ_ALIGNED(Type, address) PART(Type, REACHED(address, sizeof(Type), sizeof(Type)))
#define WRITE_ALIGNED(Type, address, value) READ_ALIGNED(Type, address) = (value)

// A scalar that may lack its alignment.
#define READ_ANYWHERE(Type, address) read_anywhere((Type *)nullptr, REACHED(address, sizeof(Type), 1))
#define WRITE_ANYWHERE(Type, address, value) \
  write_anywhere((Type *)nullptr, REACHED(address, sizeof(Type), 1), value)

// A scalar whose alignment only a pointer's type promises. Before each function, POINTERS is defined as
// ALIGNED if the promise holds there, and else as ANYWHERE.
#define JOINED_NOW(left, right) left##right
#define JOINED(left, right) JOINED_NOW(left, right)
#define READ(Type, address) JOINED(READ_, POINTERS)(Type, address)
#define WRITE(Type, address, value) JOINED(WRITE_, POINTERS)(Type, address, value)

// The alignment of a copy, likewise.
#define PROMISED(alignment) JOINED(PROMISED_, POINTERS)(alignment)
#define PROMISED_ALIGNED(alignment) alignment
#define PROMISED_ANYWHERE(alignment) 1

// The first parameter of each of these only gives the type, which may be volatile.

template <class Scalar>
INLINE u8 *bytes_like(Scalar *, ptr address) {
  return (u8 *)address;
}

template <class Scalar>
INLINE volatile u8 *bytes_like(volatile Scalar *, ptr address) {
  return (volatile u8 *)address;
}

// It has no body: only the type of its result is used.
template <class Scalar>
MEMBER Scalar without_volatile(volatile Scalar *);

template <class Scalar>
using WithoutVolatile = decltype(without_volatile((Scalar *)nullptr));

template <class Scalar>
INLINE WithoutVolatile<Scalar> read_anywhere(Scalar *type, ptr address) {
  if (u64(address) % sizeof(Scalar) == 0) {
    return PART(Scalar, address);
  }
  Unsigned<Scalar> bits = 0;
  UNROLLED for (u32 index = 0; index < sizeof(Scalar); index++) {
    bits |= Unsigned<Scalar>(bytes_like(type, address)[index]) << (8 * index);
  }
  return same_bits<WithoutVolatile<Scalar>>(bits);
}

template <class Scalar>
INLINE void write_anywhere(Scalar *type, ptr address, WithoutVolatile<Scalar> value) {
  if (u64(address) % sizeof(Scalar) == 0) {
    PART(Scalar, address) = value;
    return;
  }
  const Unsigned<Scalar> bits = same_bits<Unsigned<Scalar>>(value);
  UNROLLED for (u32 index = 0; index < sizeof(Scalar); index++) {
    bytes_like(type, address)[index] = u8(bits >> (8 * index));
  }
}

// Of a variable that is a fat pointer. Through a copy, NVIDIA's compiler would find constant bounds too late
// to unroll the loops over them.
#define BOUNDS_OF(array) PART(ptr, ptr(&array) + sizeof(ptr))

// ---- Elements of array parameters. See ../../plugin/cuda_c/elements.h. ----

// An array's origin is where the element with indices of zero would be. It may be outside of every object.
#if ON_GPU
#define ELEMENT(origin, position, size) ptr((Bytes<size, 1> *)(origin) + i64(position))
#else
#define ELEMENT(origin, position, size) ptr(u64(origin) + u64(position) * size)
#endif

// For a usual launch the host has computed the origin, which lies before the bounds in an ArrayByValue. Where
// the kernel computes it, NVIDIA's compiler undoes that, and subtracts at each access.
#define ORIGIN(array, position_of_first, size)                 \
  (IS_USUAL_LAUNCH ? PART(ptr, BOUNDS_OF(array) - sizeof(ptr)) \
                   : ELEMENT(same_bits<FatPointer>(array).data, -(position_of_first), size))

// ---- Records and arrays ----
// The size of each of these is a multiple of its alignment.

#define WHOLE(address, size, alignment) (*(Bytes<size, alignment> *)REACHED(address, size, alignment))
#define COPY(to, from, size, alignment) \
  WHOLE(to, size, alignment) = Bytes<size, alignment>(WHOLE(from, size, alignment))
#define CLEAR(to, size, alignment) WHOLE(to, size, alignment) = {}

// NVIDIA's compiler would copy a large object byte by byte.
#define COPY_IN_LOOP(to, from, size, alignment)                                                           \
  copy_upwards<Bytes<alignment, alignment>>(REACHED(to, size, alignment), REACHED(from, size, alignment), \
                                            size)
#define COPY_VOLATILE(to, from, size, alignment) \
  copy_upwards<volatile Word<alignment>>(REACHED(to, size, alignment), REACHED(from, size, alignment), size)
#define CLEAR_IN_LOOP(to, size, alignment) \
  fill<Bytes<alignment, alignment>>(REACHED(to, size, alignment), {}, size)

template <class Piece>
INLINE void copy_upwards(ptr to, ptr from, u64 size) {
  for (u64 offset = 0; offset < size; offset += sizeof(Piece)) {
    const auto piece = PART(Piece, from + offset);
    PART(Piece, to + offset) = piece;
  }
}

template <class Piece>
INLINE void copy_downwards(ptr to, ptr from, u64 size) {
  for (u64 end = size; end > 0; end -= sizeof(Piece)) {
    PART(Piece, to + end - sizeof(Piece)) = PART(Piece, from + end - sizeof(Piece));
  }
}

template <class Piece>
INLINE void fill(ptr to, Piece piece, u64 size) {
  for (u64 offset = 0; offset < size; offset += sizeof(Piece)) {
    PART(Piece, to + offset) = piece;
  }
}

// ---- A kernel's arguments ----

// What a kernel's second function takes for each array, besides its access value.
template <long Size>
struct ArrayByValue {
  ptr origin;
  Bytes<Size - sizeof(ptr), sizeof(ptr)> bounds;
};

// For a kernel's second function, which is launched with no null array. See ../by_value.py.
INLINE void set_bounds(FatPointer &array, ptr bounds) {
  array.bounds = bounds;
#if ON_GPU
  __builtin_assume(array.data != nullptr);
#endif
}

#if !ON_GPU
template <class Argument>
INLINE Argument copied_argument(const void *address, u64 size) {
  Argument argument = {};
  __builtin_memcpy(&argument, address, size);
  return argument;
}
#endif

// ---- Bit fields ----
// They are accessed a byte at a time, so that no byte outside the field is touched: another thread may own
// it.

// A longer field is copied in parts of this many bits.
enum { most_bits_at_once = 64 };

template <class Byte>
struct BitField {
  Byte *bytes;
  int first;  // Within the first byte.
  long count;
  bool is_reversed;  // Bits then count from the top of each byte, and the first one is the highest.

  MEMBER int byte_count() const {
    return (first + count + 7) / 8;
  }

  // From that bit on, as many as can be read or written at once.
  MEMBER BitField part(long offset) const {
    const long start = first + offset;
    return {bytes + start / 8, int(start % 8), least<long>(count - offset, most_bits_at_once), is_reversed};
  }
};

#define BITS(Byte, address, first, count, is_reversed)                              \
  BitField<Byte> {                                                                  \
    (Byte *)REACHED(address, (first + count + 7) / 8, 1), first, count, is_reversed \
  }

// The bits of a field that lie in one of its bytes.
struct BitsInByte {
  u8 mask;
  int place_in_byte;
  int place_in_value;
};

template <class Byte>
INLINE BitsInByte bits_in_byte(BitField<Byte> field, int index) {
  const int byte_start = 8 * index;
  const int field_end = field.first + field.count;
  const int start = greatest(field.first, byte_start);
  const int end = least(field_end, byte_start + 8);
  const int place_in_byte = field.is_reversed ? byte_start + 8 - end : start - byte_start;
  const int place_in_value = field.is_reversed ? field_end - end : start - field.first;
  const u8 mask = ((1 << (end - start)) - 1) << place_in_byte;
  return {mask, place_in_byte, place_in_value};
}

template <class Value, class Byte>
INLINE Value read_bits(BitField<Byte> field) {
  Value value = 0;
  UNROLLED for (int index = 0; index < field.byte_count(); index++) {
    const BitsInByte bits = bits_in_byte(field, index);
    value |= Value((field.bytes[index] & bits.mask) >> bits.place_in_byte) << bits.place_in_value;
  }
  return value;
}

template <class Value, class Byte>
INLINE void write_bits(BitField<Byte> field, Value value) {
  UNROLLED for (int index = 0; index < field.byte_count(); index++) {
    const BitsInByte bits = bits_in_byte(field, index);
    const u8 others = bits.mask == 0xFF ? 0 : field.bytes[index] & ~bits.mask;
    const u8 own = (u8(value >> bits.place_in_value) << bits.place_in_byte) & bits.mask;
    field.bytes[index] = others | own;
  }
}

template <class ToByte, class FromByte>
INLINE void copy_bits(BitField<ToByte> to, BitField<FromByte> from) {
  for (long offset = 0; offset < to.count; offset += most_bits_at_once) {
    write_bits(to.part(offset), read_bits<u64>(from.part(offset)));
  }
}

template <class Byte>
INLINE void clear_bits(BitField<Byte> to) {
  for (long offset = 0; offset < to.count; offset += most_bits_at_once) {
    write_bits(to.part(offset), u64(0));
  }
}
