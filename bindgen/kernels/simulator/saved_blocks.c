// Every block has its shared memory and its threads' stacks at the same addresses, as on a GPU. So a block
// that is set aside is copied out, and later back. Only the part of a stack that is in use is copied, which
// lets far more threads wait at once than could have stacks of their own.

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "grid.h"
#include "saved_blocks.h"
#include "threads.h"

enum action { measuring, saving, restoring };

struct copy {
  enum action action;
  char *saved;
  size_t size;  // Of the parts so far.
};

static void copy_part(struct copy *copy, void *part, size_t size) {
  if (size == 0) {
    return;
  }
  if (copy->action == saving) {
    memcpy(copy->saved + copy->size, part, size);
  } else if (copy->action == restoring) {
    memcpy(part, copy->saved + copy->size, size);
  }
  copy->size += size;
}

// Returns the bytes of the copy.
static size_t copy_block(enum action action, char *saved) {
  struct copy copy = {.action = action, .saved = saved, .size = 0};
  const struct cuda_simulated_memory *own = &simulator_memory_of_module;
  copy_part(&copy, own->shared_start, own->shared_end - own->shared_start);
  copy_part(&copy, cuda_simulator_position.dynamic_shared, cuda_simulator_position.dynamic_shared_bytes);

  // The threads come before their stacks, since they say how much of each is in use.
  copy_part(&copy, simulator_threads, simulator_thread_count * sizeof simulator_threads[0]);
  for (int number = 0; number < simulator_thread_count; number++) {
    const struct thread *thread = &simulator_threads[number];
    const bool uses_stack = thread->state != thread_unstarted && thread->state != thread_ended;
    if (uses_stack) {
      copy_part(&copy, thread->stack_in_use, thread->stack_end - thread->stack_in_use);
    }
  }
  return copy.size;
}

char *simulator_save_block(char *earlier) {
  char *saved = realloc(earlier, copy_block(measuring, NULL));
  if (saved == NULL) {
    free(earlier);
    simulator_report(launch_failed, "the simulator has no memory for a block that waits for another");
    return NULL;
  }
  copy_block(saving, saved);
  return saved;
}

void simulator_restore_block(char *saved) {
  copy_block(restoring, saved);
}
