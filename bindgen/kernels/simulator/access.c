// Refuses the accesses that the CPU would allow and a GPU would not.

#include <stdbool.h>
#include <stdint.h>

#include "failure.h"
#include "grid.h"
#include "memory.h"
#include "threads.h"

// An address below this is taken for a component of what a null pointer designates.
enum { null_page_bytes = 4096 };

static inline bool is_within(const void *address, size_t size, const void *start, size_t bytes) {
  // An address below the start wraps around to a large offset.
  const size_t offset = (uintptr_t)address - (uintptr_t)start;
  return offset < bytes && size <= bytes - offset;
}

// The tests that need no call come first.
static inline bool is_reachable(const void *address, size_t size) {
  const char *stack_start = simulator_selected_thread->stack_end - thread_stack_bytes;
  const struct cuda_simulator_position *position = &cuda_simulator_position;
  const struct cuda_simulated_memory *own = &simulator_memory_of_module;
  // The thread's stack, static and dynamic shared memory, and the device's variables.
  if (is_within(address, size, stack_start, thread_stack_bytes) ||
      is_within(address, size, own->shared_start, own->shared_end - own->shared_start) ||
      is_within(address, size, position->dynamic_shared, position->dynamic_shared_bytes) ||
      is_within(address, size, own->variables_start, own->variables_end - own->variables_start)) {
    return true;
  }
  const struct memory_place place = simulator_memory_at(address);
  return is_allocated(place.kind) && size <= place.room;
}

static const char *why_unreachable(const void *address) {
  if ((uintptr_t)address < null_page_bytes) {
    return "The pointer is null.";
  }
  if (is_within(address, 1, cuda_simulator_position.dynamic_shared, most_shared_bytes)) {
    return "It is beyond the dynamic shared memory that the launch asked for.";
  }
  switch (simulator_memory_at(address).kind) {
    case other_memory:
      return "Allocate it on the device, or from CUDA.Storage_Pools.";
    case freed_memory:
      return "It has been freed.";
    default:
      return "It is beyond the end of an allocation.";
  }
}

void cuda_simulator_check_access(const void *address, size_t size, size_t alignment, const char *file,
                                 int line) {
  if (size == 0) {
    return;
  }

  // An alignment is a power of two, and a division would be slow.
  const size_t excess = (uintptr_t)address & (alignment - 1);
  if (excess != 0) {
    simulator_report(misaligned_address,
                     "%s:%d: a kernel used a misaligned address in %s. It is not a multiple of %zu.",
                     simulator_base_name(file), line, simulator_position_text(), alignment);
    simulator_abandon_thread();
  }
  if (!is_reachable(address, size)) {
    simulator_report(illegal_address, "%s:%d: a kernel used memory that a GPU cannot reach in %s. %s",
                     simulator_base_name(file), line, simulator_position_text(), why_unreachable(address));
    simulator_abandon_thread();
  }
}
