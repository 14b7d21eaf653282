// ---- Areas, which give out memory and take it back in the reverse order ----

constexpr u64 area_alignment = 16;

// Null if there is no room.
INLINE ptr allocate_in(Area &area, u64 size, u64 alignment) {
  // The area's own address matters only for a larger alignment than it has.
  const u64 base = alignment > area_alignment ? u64(area.memory) : 0;
  const u64 padding = (0 - base - area.used) % alignment;  // Up to the next multiple.
  const u64 start = area.used + padding;
  if (start > area.size || size > area.size - start) {
    return nullptr;
  }
  area.used = start + size;
  return area.memory + start;
}

// ---- The stack ----
// The build knows what a kernel needs of it, but for recursion and for objects whose size is known only at
// run time. Both test for room. See ../stack.py.

// ptxas gets alloca wrong where registers are few: it loses the size, or spills through a frame pointer that
// it has not yet set. So nothing here moves the stack pointer, and the objects lie in an area of their
// kernel.

// A small object lies in its function's frame instead. If its size turns out to be constant, it can then be
// in registers. Under recursion that would cost depth.
using SmallObject = Bytes<256, 16>;
#define IS_SMALL_OBJECT(size) (!IS_UNDER_RECURSION && u64(size) <= sizeof(SmallObject))

// GNAT may mark the stack in a function that has no such object, and so perhaps no thread.
#define STACK_MARK() ptr(GROWS_STACK ? thread->objects.used : 0)
#define STACK_RELEASE(mark) \
  if (GROWS_STACK)          \
  thread->objects.used = u64(mark)

// Gives back a function's objects when it returns.
struct OwnObjects {
  Thread *thread;
  u64 used_before;

  MEMBER explicit OwnObjects(Thread *own) : thread(own), used_before(own->objects.used) {}

  MEMBER ~OwnObjects() {
    thread->objects.used = used_before;
  }
};

// These two are named as macros, since the simulator's are: its alloca must be in the kernel's own frame.
#if ON_GPU

// The host has had CUDA reserve it, further down than any call goes.
INLINE ptr AREA_BELOW_CALLS(u64 size) {
  u64 top;
  asm("stacksave.u64 %0;" : "=l"(top));
  const u64 start = top - cuda_state.settings.bytes_above_objects - size;
  return ptr(__cvta_local_to_generic(start - start % area_alignment));
}

INLINE u64 STACK_POINTER() {
  u64 top;
  asm volatile("stacksave.u64 %0;" : "=l"(top) : : "memory");
  return top;
}

#else

#define AREA_BELOW_CALLS(size) ptr(__builtin_alloca(size))
#define STACK_POINTER() cuda_simulator_stack_pointer()

#endif

// For the start of a kernel. `in_frame` has the size from the build, which the host may have changed since.
#define SET_AREA_FOR_OBJECTS(in_frame, room_to_finalize)                        \
  thread->objects.size = bytes_for_objects(sizeof in_frame - room_to_finalize); \
  thread->objects.memory = cuda_state.settings.bytes_above_objects == 0         \
                               ? ptr(&in_frame)                                 \
                               : AREA_BELOW_CALLS(thread->objects.size + room_to_finalize)

INLINE u64 bytes_for_objects(u64 from_build) {
  const u64 from_host = cuda_state.settings.object_bytes;
  return from_host != 0 ? from_host : from_build;
}

// For the start of a kernel, once it has its area for objects. The stack grows downwards from `top`.
INLINE void set_stack_limit(Thread *thread, u64 top) {
  const u64 bytes = cuda_state.settings.stack_bytes;
  const bool has_no_limit = bytes == 0 || bytes > top;
  thread->stack_limit = has_no_limit ? 0 : top - bytes;
}

#define STACK_HAS_ROOM() (STACK_POINTER() >= thread->stack_limit)

// After an overflow, objects are finalized while the stack is still full. So both limits give way for as long
// as a function has one of these, and only once.
struct RoomToFinalize {
  Thread *thread;
  u64 room;
  u64 limit_before;

  MEMBER explicit RoomToFinalize(Thread *own)
      : thread(own), room(own->room_to_finalize), limit_before(own->stack_limit) {
    thread->room_to_finalize = 0;
    thread->stack_limit -= least(room, limit_before);
    thread->objects.size += room;
  }

  MEMBER ~RoomToFinalize() {
    thread->room_to_finalize = room;
    thread->stack_limit = limit_before;
    thread->objects.size -= room;
  }
};

// ---- The secondary stack, where functions leave results whose size their caller cannot know ----

template <long Size>
INLINE void set_secondary_stack(Thread *thread, Bytes<Size, area_alignment> &memory) {
  thread->secondary_stack.memory = ptr(&memory);
  thread->secondary_stack.size = Size;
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
