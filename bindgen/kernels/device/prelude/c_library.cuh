// ---- Intrinsics that stand in for the C library, for GCC's built-in functions and for GNAT's runtime ----

template <class Piece>
INLINE void move_pieces(ptr to, ptr from, u64 size) {
  // A target below the source wraps around to a large distance.
  const bool would_overwrite_source = u64(to) - u64(from) < size;
  if (would_overwrite_source) {
    copy_downwards<Piece>(to, from, size);
  } else {
    copy_upwards<Piece>(to, from, size);
  }
}

INLINE bool is_in_words(ptr to, ptr from, u64 size) {
  return (u64(to) | u64(from) | size) % sizeof(u32) == 0;
}

// With a size of zero, as for a null slice, the address may be anything.
INLINE void check_bytes([[maybe_unused]] ptr address, u64 size) {
  if (size > 0) {
    CHECK_AT_PLACE(address, size, 1);
  }
}

INTRINSIC(ptr, memmove, ptr to, ptr from, u64 size) {
  check_bytes(to, size);
  check_bytes(from, size);
  if (is_in_words(to, from, size)) {
    move_pieces<u32>(to, from, size);
  } else {
    move_pieces<u8>(to, from, size);
  }
  return to;
}

INTRINSIC(ptr, memcpy, ptr to, ptr from, u64 size) {
  check_bytes(to, size);
  check_bytes(from, size);
  if (is_in_words(to, from, size)) {
    copy_upwards<u32>(to, from, size);
  } else {
    copy_upwards<u8>(to, from, size);
  }
  return to;
}

INTRINSIC(ptr, memset, ptr to, i32 byte, u64 size) {
  check_bytes(to, size);
  if (is_in_words(to, to, size)) {
    constexpr u32 one_in_each_byte = 0x01010101;
    fill<u32>(to, u8(byte) * one_in_each_byte, size);
  } else {
    fill<u8>(to, byte, size);
  }
  return to;
}

INTRINSIC(i32, memcmp, ptr left, ptr right, u64 size) {
  check_bytes(left, size);
  check_bytes(right, size);
  for (u64 index = 0; index < size; index++) {
    if (left[index] != right[index]) {
      return u8(left[index]) - u8(right[index]);
    }
  }
  return 0;
}

INTRINSIC(u64, strlen, ptr text) {
  u64 length = 0;
  while (text[length] != 0) {
    length++;
  }
  return length;
}

#if ON_GPU
// CUDA C's headers know this name only as the host's function, which has another profile.
namespace driver {
extern "C" __device__ int vprintf(const char *format, void *values);
}
#endif

// The values lie one after another, each aligned to its size.
INTRINSIC(i32, vprintf, ptr format, ptr values) {
#if ON_GPU
  return driver::vprintf(format, values);
#else
  return cuda_simulator_print(format, values);
#endif
}

INTRINSIC(void, __assertfail, ptr message, ptr file, i32 line, ptr, u64) {
  bindgen_fail(message, file, line);
}

INTRINSIC(void, __builtin_trap) {
#if ON_GPU
  __trap();
#else
  cuda_simulator_trap();
#endif
}

// ---- The device keeps no table of tags. ----

INTRINSIC(void, ada__tags__register_tag, ptr) {}

INTRINSIC(void, ada__tags__unregister_tag, ptr) {}

INTRINSIC(void, ada__tags__check_tsd, ptr) {}

// ---- The lock of GNAT's runtime. It guards the lists of allocated controlled objects, and it can nest. ----

// Never zero, and another for each thread that runs.
INLINE u64 own_lock_mark() {
  u64 mark = 0;
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    mark = mark * intrinsic_cuda_grid_size(axis) + intrinsic_cuda_block_index(axis);
    mark = mark * intrinsic_cuda_block_size(axis) + intrinsic_cuda_thread_index(axis);
  }
#if ON_GPU
  constexpr int bits_for_threads = 44;
  mark += u64(launch_number()) << bits_for_threads;
#endif
  return ~mark;
}

INTRINSIC(void, system__soft_links__lock_task) {
  const ptr owner = ptr(&cuda_state.lock_owner);
  const u64 own = own_lock_mark();
  u32 pause = 0;
  while (true) {
    // Reading first spares the memory most of the waiters' writes.
    const u64 found = atomic_load<u64>(owner, order_relaxed);
    if (found == own || (found == 0 && atomic_try_swap<u64>(owner, 0, own, order_acquire))) {
      break;
    }
    constexpr u32 shortest_pause = 32;
    constexpr u32 longest_pause = 500000;
    pause = least(2 * pause + shortest_pause, longest_pause);
    SLEEP_NANOSECONDS(pause);
  }
  cuda_state.lock_depth++;
}

INTRINSIC(void, system__soft_links__unlock_task) {
  cuda_state.lock_depth--;
  if (cuda_state.lock_depth == 0) {
    atomic_store<u64>(ptr(&cuda_state.lock_owner), 0, order_release);
  }
}

// ---- The device has no tasks to abort or to wait for. ----

INTRINSIC(void, system__soft_links__abort_defer) {}

INTRINSIC(void, system__soft_links__abort_undefer) {}

INTRINSIC(void, system__standard_library__abort_undefer_direct) {}

INTRINSIC(void, system__soft_links__enter_master) {}

INTRINSIC(void, system__soft_links__complete_master) {}

INTRINSIC(i32, system__soft_links__current_master) {
  return 0;
}

// GNAT calls these for a limited class-wide object, which might hold tasks. Creating one is refused.

INTRINSIC(void, system__tasking__activation_chainIP, ptr, i32) {}

INTRINSIC(void, system__tasking__stages__activate_tasks, ptr) {}

INTRINSIC(void, system__tasking__stages__expunge_unactivated_tasks, ptr) {}

INTRINSIC(void, system__tasking__stages__move_activation_chain, ptr, ptr, i32) {}

// ---- Slices of packed arrays ----

// GNAT's own rewrites whole words around the slice. Those may lie outside the array, or be another thread's.
INTRINSIC(void, system__bitfields__utils__copy_bitfield, u64 from_address, i32 from_bit, u64 to_address,
          i32 to_bit, i32 count) {
  if (count == 0) {
    return;
  }
  check_bytes(ptr(from_address), (from_bit + count + 7) / 8);
  check_bytes(ptr(to_address), (to_bit + count + 7) / 8);
  const BitField<u8> from = {(u8 *)from_address, from_bit, count, false};
  const BitField<u8> to = {(u8 *)to_address, to_bit, count, false};
  const bool is_upwards = to_address < from_address || (to_address == from_address && to_bit < from_bit);
  const int part_count = (count + (most_bits_at_once - 1)) / most_bits_at_once;
  for (int step = 0; step < part_count; step++) {
    const long number = is_upwards ? step : part_count - 1 - step;
    const long offset = most_bits_at_once * number;
    write_bits(to.part(offset), read_bits<u64>(from.part(offset)));
  }
}

// ---- Bits. GCC's functions for long are those for long long. ----

INTRINSIC(i32, __builtin_popcountll, u64 bits) {
#if ON_GPU
  return __popcll(bits);
#else
  return __builtin_popcountll(bits);
#endif
}

INTRINSIC(i32, __builtin_popcount, u32 bits) {
#if ON_GPU
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

INTRINSIC(i32, __builtin_parityll, u64 bits) {
  return intrinsic___builtin_popcountll(bits) & 1;
}

INTRINSIC(i32, __builtin_parity, u32 bits) {
  return intrinsic___builtin_popcount(bits) & 1;
}

INTRINSIC(i32, __builtin_clzll, u64 bits) {
  return 64 - bit_length(bits);
}

INTRINSIC(i32, __builtin_clz, u32 bits) {
#if ON_GPU
  return __clz(bits);
#else
  return 32 - bit_length(bits);
#endif
}

// How many bits after the sign are the same as it.
INTRINSIC(i32, __builtin_clrsbll, i64 bits) {
  return intrinsic___builtin_clzll(bits < 0 ? ~bits : bits) - 1;
}

INTRINSIC(i32, __builtin_clrsb, i32 bits) {
  return intrinsic___builtin_clz(bits < 0 ? ~bits : bits) - 1;
}

INTRINSIC(i32, __builtin_ctzll, u64 bits) {
  const u64 below_lowest = ~bits & (bits - 1);
  return intrinsic___builtin_popcountll(below_lowest);
}

INTRINSIC(i32, __builtin_ctz, u32 bits) {
  const u32 below_lowest = ~bits & (bits - 1);
  return intrinsic___builtin_popcount(below_lowest);
}

// The place of the lowest bit that is set, counted from one.
INTRINSIC(i32, ffsll, i64 bits) {
  return bits == 0 ? 0 : intrinsic___builtin_ctzll(bits) + 1;
}

INTRINSIC(i32, ffs, i32 bits) {
  return bits == 0 ? 0 : intrinsic___builtin_ctz(bits) + 1;
}

INTRINSIC(u16, __builtin_bswap16, u16 bytes) {
  return reversed_bytes(bytes);
}

INTRINSIC(u32, __builtin_bswap32, u32 bytes) {
  return reversed_bytes(bytes);
}

INTRINSIC(u64, __builtin_bswap64, u64 bytes) {
  return reversed_bytes(bytes);
}

INTRINSIC(u128, __builtin_bswap128, u128 bytes) {
  return reversed_bytes(bytes);
}

// ---- Flags of one byte ----

INTRINSIC(u8, __atomic_test_and_set, ptr flag, i32 order) {
  return atomic_fetch_update<Update::exchange, u8>(flag, 1, order) != 0;
}

INTRINSIC(void, __atomic_clear, ptr flag, i32 order) {
  atomic_store<u8>(flag, 0, order);
}
