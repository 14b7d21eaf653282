// ---- The stack ----
// The build knows what a kernel needs of it, but for recursion and for objects whose size is known only at
// run time. Both test for room. See ../stack.py.

INLINE ptr aligned_upwards(ptr address, u64 alignment) {
  return address + (0 - u64(address)) % alignment;
}

#define STACK_ALLOCATE(size, alignment) \
  aligned_upwards(STACK_GROW(size + (alignment > 16 ? alignment : 0)), alignment)

// A small object lies in its function's frame instead. If its size turns out to be constant, it can then be
// in registers. Under recursion that would cost depth.
using SmallObject = Bytes<256, 16>;
#define IS_SMALL_OBJECT(size) (!IS_UNDER_RECURSION && u64(size) <= sizeof(SmallObject))

#if ON_GPU

// CUDA C has alloca, but no way to give the memory back before the function ends.

// After a stackrestore, ptxas takes the stack to be aligned to 16 bytes, where a frame has only 8. An unused
// variable makes it align the frame.
INLINE ptr STACK_GROW(u64 size) {
  asm volatile("{ .local .align 16 .b8 aligns_frame[1]; }");
  ptr memory;
  asm volatile("alloca.u64 %0, %1, 16; cvta.local.u64 %0, %0;" : "=l"(memory) : "l"(size) : "memory");
  return memory;
}

INLINE ptr STACK_MARK() {
  ptr mark;
  asm volatile("stacksave.u64 %0;" : "=l"(mark) : : "memory");
  return mark;
}

// The way through memory keeps ptxas from giving up the stack while loads from it are still to come.
INLINE void STACK_RELEASE(ptr mark) {
  asm volatile(
      "{ .reg.u64 top; alloca.u64 top, 16, 16; cvta.local.u64 top, top; st.volatile.u64 [top], %0; "
      "ld.volatile.u64 top, [top]; stackrestore.u64 top; }"
      :
      : "l"(mark)
      : "memory");
}

#define STACK_POINTER() u64(STACK_MARK())

#else

#define STACK_POINTER() cuda_simulator_stack_pointer()
#define STACK_GROW(size) ptr(__builtin_alloca(size))
#define STACK_MARK() ptr(__builtin_stack_save())
#define STACK_RELEASE(mark) __builtin_stack_restore(mark)

#endif

// For the start of a kernel. The stack grows downwards.
INLINE void set_stack_limits(Thread *thread, u64 top, u64 room_to_finalize) {
  const u64 bytes = cuda_state.settings.stack_bytes;
  thread->stack_limit = bytes == 0 || bytes > top ? 0 : top - bytes;
  thread->stack_limit_of_finalization = thread->stack_limit - least(room_to_finalize, thread->stack_limit);
}

INLINE bool has_room(u64 top, u64 limit, u64 size, u64 alignment) {
  const u64 room = top - limit;
  return top >= limit && size <= room && alignment <= room - size;
}

#define STACK_HAS_ROOM(size, alignment) has_room(STACK_POINTER(), thread->stack_limit, size, alignment)

// After an overflow, objects are finalized while the stack is still full. So the limit gives way for as long
// as a function has one of these.
struct RoomToFinalize {
  Thread *thread;
  u64 limit_before;

  MEMBER explicit RoomToFinalize(Thread *own) : thread(own), limit_before(own->stack_limit) {
    thread->stack_limit = thread->stack_limit_of_finalization;
  }

  MEMBER ~RoomToFinalize() {
    thread->stack_limit = limit_before;
  }
};

// ---- The secondary stack, where functions leave results whose size their caller cannot know ----

constexpr u64 secondary_stack_alignment = 16;

template <long Size>
INLINE void set_secondary_stack(Thread *thread, Bytes<Size, secondary_stack_alignment> &memory) {
  thread->secondary_stack = ptr(&memory);
  thread->secondary_size = Size;
}

// Null if there is no room.
INLINE ptr secondary_allocate(Thread *thread, u64 size, u64 alignment) {
  const u64 origin = alignment > secondary_stack_alignment ? u64(thread->secondary_stack) : 0;
  const u64 start = thread->secondary_used + (0 - origin - thread->secondary_used) % alignment;
  if (start > thread->secondary_size || size > thread->secondary_size - start) {
    return nullptr;
  }
  thread->secondary_used = start + size;
  return thread->secondary_stack + start;
}

// What a function notes when it returns an array. See ../../plugin/cuda_c/array_results.h.
template <class Bounds>
INLINE Bounds &noted_bounds(Thread *thread) {
  static_assert(sizeof(Bounds) <= sizeof thread->bounds_of_result, "the plugin leaves larger bounds alone");
  return PART(Bounds, &thread->bounds_of_result);
}

// The build keeps this only after the call of a function that notes them.
#define KEEP_BOUNDS(result, kept)              \
  kept = noted_bounds<decltype(kept)>(thread); \
  BOUNDS_OF(result) = ptr(&kept)

// ---- The heap ----

INTRINSIC(ptr, malloc, u64 size) {
#if ON_GPU
  return ptr(malloc(size));
#else
  return ptr(cuda_simulator_malloc(size));
#endif
}

INTRINSIC(void, free, ptr memory) {
#if ON_GPU
  free(memory);
#else
  cuda_simulator_free(memory);
#endif
}

// For an allocator, which must not give null for no bytes.
INLINE ptr heap_allocate(u64 size) {
  constexpr u64 more_than_any_heap = u64(1) << 48;  // CUDA's malloc wraps around near the largest size.
  return size < more_than_any_heap ? intrinsic_malloc(greatest<u64>(size, 1)) : nullptr;
}

INTRINSIC(void, __gnat_free, ptr memory) {
  intrinsic_free(memory);
}
