// ---- Atomic operations with a memory order ----
// Each becomes the instructions that cuda::std::atomic has for it: PTX's own orders, for the whole system,
// behind a fence where the order is sequentially consistent.

// GCC's numbers.
enum Order { order_relaxed, order_consume, order_acquire, order_release, order_acq_rel, order_seq_cst };

enum class Update { exchange, add, subtract, bit_and, bit_or, bit_xor, bit_nand };

template <Update How, class Value>
INLINE Value updated(Value old, Value operand) {
  switch (How) {
    case Update::exchange:
      return operand;
    case Update::add:
      return old + operand;
    case Update::subtract:
      return old - operand;
    case Update::bit_and:
      return old & operand;
    case Update::bit_or:
      return old | operand;
    case Update::bit_xor:
      return old ^ operand;
    default:
      return ~(old & operand);
  }
}

#if ON_GPU

// An instruction's text must be one string literal, so macros write out each form, and the compiler keeps the
// one that applies. They use the names of the function around them: Value, order, address, result, and either
// operand, or expected and desired.

// The same instruction for each size of Value. The letter "r" is for a register of 32 bits, and "l" of 64.
#define FOR_SIZE(Instruction, ...)           \
  if constexpr (sizeof(Value) == 1) {        \
    Instruction("8", "r", __VA_ARGS__);      \
  } else if constexpr (sizeof(Value) == 2) { \
    Instruction("16", "r", __VA_ARGS__);     \
  } else if constexpr (sizeof(Value) == 4) { \
    Instruction("32", "r", __VA_ARGS__);     \
  } else {                                   \
    Instruction("64", "l", __VA_ARGS__);     \
  }

// The same read-modify-write instruction in each order.
#define FOR_ORDER(Instruction, operation)       \
  if (order == order_relaxed) {                 \
    FOR_SIZE(Instruction, "relaxed", operation) \
  } else if (order == order_release) {          \
    FOR_SIZE(Instruction, "release", operation) \
  } else if (order == order_acq_rel) {          \
    FOR_SIZE(Instruction, "acq_rel", operation) \
  } else {                                      \
    FOR_SIZE(Instruction, "acquire", operation) \
  }

#define LOAD_PTX(bits, letter, order) \
  asm volatile("ld." order ".sys.u" bits " %0, [%1];" : "=" letter(result) : "l"(address) : "memory")
#define STORE_PTX(bits, letter, order) \
  asm volatile("st." order ".sys.u" bits " [%0], %1;" : : "l"(address), letter(operand) : "memory")
#define UPDATE_PTX(bits, letter, order, operation)                   \
  asm volatile("atom." order ".sys." operation bits " %0, [%1], %2;" \
               : "=" letter(result)                                  \
               : "l"(address), letter(operand)                       \
               : "memory")
#define SWAP_PTX(bits, letter, order, operation)                         \
  asm volatile("atom." order ".sys." operation bits " %0, [%1], %2, %3;" \
               : "=" letter(result)                                      \
               : "l"(address), letter(expected), letter(desired)         \
               : "memory")

template <class Value>
using Register = Either<sizeof(Value) == 8, u64, u32>;

INLINE void atomic_fence(int order) {
  if (order == order_seq_cst) {
    asm volatile("fence.sc.sys;" ::: "memory");
  } else if (order != order_relaxed) {
    asm volatile("fence.acq_rel.sys;" ::: "memory");
  }
}

INLINE void fence_if_seq_cst(int order) {
  if (order == order_seq_cst) {
    atomic_fence(order);
  }
}

// Each of these tests for a thread's own memory, where PTX has no atomic operations and none are needed.

template <class Value>
INLINE Value atomic_load(ptr address, int order) {
  POLL();
  if (__isLocal(address)) {
    return PART(Value, address);
  }
  fence_if_seq_cst(order);
  Register<Value> result;
  if (order == order_relaxed) {
    FOR_SIZE(LOAD_PTX, "relaxed")
  } else {
    FOR_SIZE(LOAD_PTX, "acquire")
  }
  return result;
}

template <class Value>
INLINE void atomic_store(ptr address, Value value, int order) {
  if (__isLocal(address)) {
    PART(Value, address) = value;
    return;
  }
  fence_if_seq_cst(order);
  const Register<Value> operand = value;
  if (order == order_relaxed || order == order_seq_cst) {
    FOR_SIZE(STORE_PTX, "relaxed")
  } else {
    FOR_SIZE(STORE_PTX, "release")
  }
}

// One instruction on four or eight bytes, with no fence before it. Returns the old value.
template <class Value>
INLINE Value swap_word(ptr address, Value expected, Value desired, int order) {
  Value result;
  FOR_ORDER(SWAP_PTX, "cas.b")
  return result;
}

// For what has no instruction of its own. The GPU swaps whole words, so a smaller object takes its neighbours
// along. Returns the old value.
template <class Value, class Change>
INLINE Value change_by_swapping(ptr address, int order, Change change) {
  if (__isLocal(address)) {
    const Value old = PART(Value, address);
    PART(Value, address) = change(old);
    return old;
  }
  using Whole = Register<Value>;
  const int offset = u64(address) % sizeof(Whole);
  const int place = 8 * offset;
  constexpr Value all_ones = Value(-1);
  const Whole mask = Whole(all_ones) << place;
  fence_if_seq_cst(order);
  Whole guess = atomic_load<Whole>(address - offset, order_relaxed);
  while (true) {
    const Value changed = change(Value(guess >> place));
    const Whole neighbours = guess & ~mask;
    const Whole desired = neighbours | (Whole(changed) << place);
    const Whole old = swap_word(address - offset, guess, desired, order);
    if (old == guess) {
      return old >> place;
    }
    guess = old;
  }
}

// Returns the old value.
template <class Value>
INLINE Value atomic_compare_and_swap(ptr address, Value expected, Value desired, int order) {
  POLL();
  if constexpr (sizeof(Value) >= 4) {
    if (!__isLocal(address)) {
      fence_if_seq_cst(order);
      return swap_word(address, expected, desired, order);
    }
  }
  return change_by_swapping<Value>(address, order,
                                   [=](Value old) { return old == expected ? desired : old; });
}

template <Update How, class Value>
INLINE Value update_by_swapping(ptr address, Value operand, int order) {
  return change_by_swapping<Value>(address, order, [=](Value old) { return updated<How>(old, operand); });
}

// Returns the old value.
template <Update How, class Value>
INLINE Value atomic_fetch_update(ptr address, Value operand, int order) {
  if constexpr (sizeof(Value) < 4 || How == Update::bit_nand) {
    return update_by_swapping<How>(address, operand, order);
  } else if constexpr (How == Update::subtract) {
    return atomic_fetch_update<Update::add, Value>(address, 0 - operand, order);
  } else {
    if (__isLocal(address)) {
      return update_by_swapping<How>(address, operand, order);
    }
    POLL();
    fence_if_seq_cst(order);
    Value result;
    if constexpr (How == Update::exchange) {
      FOR_ORDER(UPDATE_PTX, "exch.b")
    } else if constexpr (How == Update::add) {
      FOR_ORDER(UPDATE_PTX, "add.u")
    } else if constexpr (How == Update::bit_and) {
      FOR_ORDER(UPDATE_PTX, "and.b")
    } else if constexpr (How == Update::bit_or) {
      FOR_ORDER(UPDATE_PTX, "or.b")
    } else {
      FOR_ORDER(UPDATE_PTX, "xor.b")
    }
    return result;
  }
}

#else

// The simulator runs one thread at a time, but the host's other threads may share the object.

template <class Value>
INLINE Value *atomic_object(ptr address) {
  CHECK_AT_PLACE(address, sizeof(Value), sizeof(Value));
  POLL();
  return (Value *)address;
}

INLINE void atomic_fence(int) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

template <class Value>
INLINE Value atomic_load(ptr address, int) {
  return __atomic_load_n(atomic_object<Value>(address), __ATOMIC_SEQ_CST);
}

template <class Value>
INLINE void atomic_store(ptr address, Value value, int) {
  __atomic_store_n(atomic_object<Value>(address), value, __ATOMIC_SEQ_CST);
}

template <class Value>
INLINE Value atomic_compare_and_swap(ptr address, Value expected, Value desired, int) {
  return __sync_val_compare_and_swap(atomic_object<Value>(address), expected, desired);
}

template <class Value, class Change>
INLINE Value atomic_change(ptr address, Change change) {
  Value *object = atomic_object<Value>(address);
  while (true) {
    const Value old = __atomic_load_n(object, __ATOMIC_SEQ_CST);
    if (__sync_bool_compare_and_swap(object, old, Value(change(old)))) {
      return old;
    }
  }
}

template <Update How, class Value>
INLINE Value atomic_fetch_update(ptr address, Value operand, int) {
  return atomic_change<Value>(address, [=](Value old) { return updated<How>(old, operand); });
}

#endif

// Returns the new value.
template <Update How, class Value>
INLINE Value atomic_update_fetch(ptr address, Value operand, int order) {
  return updated<How>(atomic_fetch_update<How>(address, operand, order), operand);
}

template <class Value>
INLINE bool atomic_try_swap(ptr address, Value expected, Value desired, int order) {
  return atomic_compare_and_swap(address, expected, desired, order) == expected;
}

// One instruction serves for success and for failure, so it must have both orders.
INLINE int order_for_both(int on_success, int on_failure) {
  if (on_success == order_release && is_within<int>(on_failure, order_consume, order_acquire)) {
    return order_acq_rel;
  }
  return greatest(on_success, on_failure);
}

template <class Value>
INLINE bool atomic_compare_exchange(ptr address, ptr expected, Value desired, bool /* may_fail_spuriously */,
                                    int on_success, int on_failure) {
  const Value wanted = PART(Value, expected);
  const Value old = atomic_compare_and_swap(address, wanted, desired, order_for_both(on_success, on_failure));
  if (old != wanted) {
    PART(Value, expected) = old;
  }
  return old == wanted;
}
