// Makes the threads of a block wait for each other.

#include <string.h>

#include "barriers.h"
#include "failure.h"
#include "threads.h"

unsigned cuda_simulator_barrier(int condition) {
  simulator_selected_thread->barrier_condition = condition;
  simulator_wait(thread_at_barrier);
  return simulator_selected_thread->result;
}

static const struct thread *first_waiter(void) {
  for (int number = 0; number < simulator_thread_count; number++) {
    if (simulator_threads[number].state == thread_at_barrier) {
      return &simulator_threads[number];
    }
  }
  return NULL;
}

static bool is_same_place(const struct thread *one, const struct thread *other) {
  return one->line == other->line && (one->file == other->file || strcmp(one->file, other->file) == 0);
}

void simulator_check_barrier(void) {
  const struct thread *waiter = first_waiter();
  if (waiter == NULL) {
    return;
  }
  for (int number = 0; number < simulator_thread_count; number++) {
    const struct thread *thread = &simulator_threads[number];
    if (thread->state == thread_ended) {
      simulator_select_thread(number);
      simulator_report(launch_failed, "%s:%d: not all threads reach this barrier: %s has ended",
                       simulator_base_name(waiter->file), waiter->line, simulator_position_text());
      return;
    }
    if (thread->state == thread_at_barrier && !is_same_place(thread, waiter)) {
      simulator_select_thread(number);
      simulator_report(launch_failed, "%s:%d: not all threads reach this barrier: %s waits at %s:%d",
                       simulator_base_name(waiter->file), waiter->line, simulator_position_text(),
                       simulator_base_name(thread->file), thread->line);
      return;
    }
  }
}

bool simulator_pass_barrier(void) {
  unsigned true_conditions = 0;
  for (int number = 0; number < simulator_thread_count; number++) {
    if (simulator_threads[number].state != thread_at_barrier) {
      return false;
    }
    if (simulator_threads[number].barrier_condition != 0) {
      true_conditions++;
    }
  }
  for (int number = 0; number < simulator_thread_count; number++) {
    simulator_threads[number].result = true_conditions;
    simulator_threads[number].state = thread_ready;
  }
  return true;
}
