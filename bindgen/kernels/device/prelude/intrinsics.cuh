// ---- The intrinsics of CUDA's library for Ada ----
// Each works on every architecture from sm_70 on.

// ---- The thread's position. An axis is 0 for X, 1 for Y and 2 for Z. ----

#if ON_GPU
#define POSITION(on_gpu, simulated) on_gpu
#else
#define POSITION(on_gpu, simulated) cuda_simulator_position.simulated
#endif

template <class Triple>
INLINE u32 along(i32 axis, Triple triple) {
  if (axis == 0) {
    return triple.x;
  }
  return axis == 1 ? triple.y : triple.z;
}

// The hardware's limits let the compiler drop checks on index arithmetic.
INLINE u32 known_within(u32 value, [[maybe_unused]] u32 low, [[maybe_unused]] u32 high) {
#if ON_GPU
  __builtin_assume(value >= low);
  __builtin_assume(value <= high);
#endif
  return value;
}

enum { lanes_in_warp = 32 };

constexpr u32 most_threads = 1024;
constexpr u32 most_blocks_along_x = 0x7FFFFFFF;
constexpr u32 most_blocks_along_y_or_z = 0xFFFF;

INLINE u32 most_blocks(i32 axis) {
  return axis == 0 ? most_blocks_along_x : most_blocks_along_y_or_z;
}

INTRINSIC(u32, cuda_thread_index, i32 axis) {
  return known_within(along(axis, POSITION(uint3(threadIdx), thread)), 0, most_threads - 1);
}

INTRINSIC(u32, cuda_block_index, i32 axis) {
  return known_within(along(axis, POSITION(uint3(blockIdx), block)), 0, most_blocks(axis) - 1);
}

INTRINSIC(u32, cuda_block_size, i32 axis) {
  return known_within(along(axis, POSITION(dim3(blockDim), block_size)), 1, most_threads);
}

INTRINSIC(u32, cuda_grid_size, i32 axis) {
  return known_within(along(axis, POSITION(dim3(gridDim), grid_size)), 1, most_blocks(axis));
}

INTRINSIC(i32, cuda_lane) {
#if ON_GPU
  u32 lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return known_within(lane, 0, lanes_in_warp - 1);
#else
  return cuda_simulator_position.lane;
#endif
}

// ---- Dynamic shared memory ----

#if ON_GPU
extern __shared__ __align__(16) char cuda_dynamic_shared[];
#endif

INTRINSIC(u64, cuda_dynamic_shared_address) {
  return u64(POSITION(cuda_dynamic_shared, dynamic_shared));
}

INTRINSIC(i32, cuda_dynamic_shared_bytes) {
#if ON_GPU
  u32 bytes;
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
  return bytes;
#else
  return cuda_simulator_position.dynamic_shared_bytes;
#endif
}

// ---- Barriers and fences ----
// __syncthreads would promise that a warp's lanes arrive together. ptxas may then gather them well before the
// barrier, so that a lane waits there with a lock that the others spin on. `barrier` makes no such promise,
// and gives the same machine code wherever the lanes cannot have parted.

#if ON_GPU
INLINE u32 counting_barrier(i32 condition) {
  u32 count;
  asm volatile("{ .reg .pred holds; setp.ne.s32 holds, %1, 0; barrier.red.popc.u32 %0, 0, holds; }"
               : "=r"(count)
               : "r"(condition)
               : "memory");
  return count;
}
#endif

// Waits for the block. Returns how many of its threads gave a condition other than zero.
INTRINSIC(i32, cuda_sync_threads_count, i32 condition) {
#if ON_GPU
  const u32 count = counting_barrier(condition);
  // If all have been counted, none has failed.
  if (SURVIVES_FAILURES && count < blockDim.x * blockDim.y * blockDim.z) {
    end_if_launch_has_failed();
  }
  return count;
#else
  cuda_simulator_at(placed_file, placed_line);
  return cuda_simulator_barrier(condition);
#endif
}

INTRINSIC(void, cuda_sync_threads) {
#if ON_GPU
  if (SURVIVES_FAILURES) {
    intrinsic_cuda_sync_threads_count(1);
  } else {
    asm volatile("barrier.sync 0;" ::: "memory");
  }
#else
  intrinsic_cuda_sync_threads_count(0);
#endif
}

// CUDA.Primitives.Extent, in its order.
enum class Extent { block, device, whole_system };

INTRINSIC(void, cuda_fence, i32 reach) {
#if ON_GPU
  if (Extent(reach) == Extent::block) {
    __threadfence_block();
  } else if (Extent(reach) == Extent::device) {
    __threadfence();
  } else {
    __threadfence_system();
  }
#else
  (void)reach;
  atomic_fence(order_seq_cst);
#endif
}

INTRINSIC(void, __atomic_thread_fence, i32 order) {
  atomic_fence(order);
}

INTRINSIC(void, __atomic_signal_fence, i32) {
  COMPILER_BARRIER();
}

INTRINSIC(void, __sync_synchronize) {
  atomic_fence(order_seq_cst);
}

// ---- Warps. Each waits for the lanes of its mask. ----

#if ON_GPU
// A lane of the mask that has failed would leave the others with a value that means nothing.
INLINE u32 with_no_failed_lane(u32 mask) {
  if (SURVIVES_FAILURES && __ballot_sync(mask, true) != mask) {
    end_if_launch_has_failed();
  }
  return mask;
}
#else
INLINE u32 exchange_in_warp(enum cuda_simulator_exchange kind, u32 value, u32 operand, u32 width, u32 mask) {
  cuda_simulator_at(placed_file, placed_line);
  return cuda_simulator_exchange(kind, value, operand, width, mask);
}
#endif

INTRINSIC(void, cuda_sync_warp, u32 mask) {
#if ON_GPU
  __syncwarp(with_no_failed_lane(mask));
#else
  exchange_in_warp(cuda_simulator_rendezvous, /*value=*/0, /*operand=*/0, lanes_in_warp, mask);
#endif
}

INTRINSIC(u32, cuda_ballot, i32 condition, u32 mask) {
#if ON_GPU
  return __ballot_sync(with_no_failed_lane(mask), condition);
#else
  return exchange_in_warp(cuda_simulator_ballot, condition != 0, /*operand=*/0, lanes_in_warp, mask);
#endif
}

// The value of the lane that the operand numbers, within a group of `width` lanes.
INTRINSIC(u32, cuda_shuffle, u32 value, u32 operand, u32 width, u32 mask) {
#if ON_GPU
  return __shfl_sync(with_no_failed_lane(mask), value, operand, width);
#else
  return exchange_in_warp(cuda_simulator_shuffle_numbered, value, operand, width, mask);
#endif
}

INTRINSIC(u32, cuda_shuffle_down, u32 value, u32 operand, u32 width, u32 mask) {
#if ON_GPU
  return __shfl_down_sync(with_no_failed_lane(mask), value, operand, width);
#else
  return exchange_in_warp(cuda_simulator_shuffle_down, value, operand, width, mask);
#endif
}

INTRINSIC(u32, cuda_shuffle_up, u32 value, u32 operand, u32 width, u32 mask) {
#if ON_GPU
  return __shfl_up_sync(with_no_failed_lane(mask), value, operand, width);
#else
  return exchange_in_warp(cuda_simulator_shuffle_up, value, operand, width, mask);
#endif
}

INTRINSIC(u32, cuda_shuffle_xor, u32 value, u32 operand, u32 width, u32 mask) {
#if ON_GPU
  return __shfl_xor_sync(with_no_failed_lane(mask), value, operand, width);
#else
  return exchange_in_warp(cuda_simulator_shuffle_xor, value, operand, width, mask);
#endif
}

// ---- CUDA.Atomics. As CUDA C's own, they order no other access. Each returns the old value. ----

// CUDA.Atomic_Steps.Operation, in its order.
enum class Step {
  sum,
  float_sum,
  least,
  least_unsigned,
  most,
  most_unsigned,
  both,
  either,
  unequal,
  swap,
  swap_if_equal
};

#if ON_GPU

template <class Value, class Signed, class Real>
INLINE Value atomic_step(Step step, ptr address, Value expected, Value value) {
  Value *target = (Value *)address;
  POLL();
  switch (step) {
    case Step::sum:
      return atomicAdd(target, value);
    case Step::float_sum:
      return same_bits<Value>(atomicAdd((Real *)address, same_bits<Real>(value)));
    case Step::least:
      return atomicMin((Signed *)address, Signed(value));
    case Step::least_unsigned:
      return atomicMin(target, value);
    case Step::most:
      return atomicMax((Signed *)address, Signed(value));
    case Step::most_unsigned:
      return atomicMax(target, value);
    case Step::both:
      return atomicAnd(target, value);
    case Step::either:
      return atomicOr(target, value);
    case Step::unequal:
      return atomicXor(target, value);
    case Step::swap:
      return atomicExch(target, value);
    default:
      return atomicCAS(target, expected, value);
  }
}

#else

template <class Value, class Signed, class Real>
INLINE Value atomic_step(Step step, ptr address, Value expected, Value value) {
  return atomic_change<Value>(address, [=](Value old) -> Value {
    switch (step) {
      case Step::sum:
        return old + value;
      case Step::float_sum:
        return same_bits<Value>(same_bits<Real>(old) + same_bits<Real>(value));
      case Step::least:
        return least<Signed>(old, value);
      case Step::least_unsigned:
        return least(old, value);
      case Step::most:
        return greatest<Signed>(old, value);
      case Step::most_unsigned:
        return greatest(old, value);
      case Step::both:
        return old & value;
      case Step::either:
        return old | value;
      case Step::unequal:
        return old ^ value;
      case Step::swap:
        return value;
      default:
        return old == expected ? value : old;
    }
  });
}

#endif

// On an object of four or of eight bytes.
INTRINSIC(u64, cuda_atomic, i32 step, i32 bytes, ptr address, u64 expected, u64 value) {
  if (bytes == 4) {
    return atomic_step<u32, i32, f32>(Step(step), address, expected, value);
  }
  return atomic_step<u64, i64, f64>(Step(step), address, expected, value);
}

// ---- Mathematics that libdevice has, and the C library lacks ----

#if !ON_GPU
// The reduction is exact, so that each whole number of half turns gives zero.
INLINE f64 sine_of_half_turns(f64 half_turns) {
  const f64 pi = 3.14159265358979323846;
  const f64 within_half_turn = __builtin_remainder(half_turns, 1);
  const bool is_odd = __builtin_fmod(half_turns - within_half_turn, 2) != 0;
  const f64 sine = __builtin_sin(pi * within_half_turn);
  const bool changes_sign = is_odd && sine != 0;
  return changes_sign ? -sine : sine;
}
#endif

INTRINSIC(f64, __nv_sinpi, f64 half_turns) {
#if ON_GPU
  return sinpi(half_turns);
#else
  return sine_of_half_turns(half_turns);
#endif
}

INTRINSIC(f64, __nv_cospi, f64 half_turns) {
#if ON_GPU
  return cospi(half_turns);
#else
  return sine_of_half_turns(0.5 - magnitude(__builtin_remainder(half_turns, 2)));
#endif
}

INTRINSIC(f32, __nv_sinpif, f32 half_turns) {
#if ON_GPU
  return sinpif(half_turns);
#else
  return intrinsic___nv_sinpi(half_turns);
#endif
}

INTRINSIC(f32, __nv_cospif, f32 half_turns) {
#if ON_GPU
  return cospif(half_turns);
#else
  return intrinsic___nv_cospi(half_turns);
#endif
}
