// Nothing tells a thread that waits from one that works with atomics, so each gives way after some polls.

#include <stdint.h>

#include "polling.h"
#include "threads.h"

// The number varies. With a fixed one, a thread that takes and releases a lock in a loop could be holding it
// every time that it gives way, and no other would ever get it.
enum { fewest_polls = 32, most_polls = 95 };

static uint32_t random_state;

void simulator_reset_polling(void) {
  random_state = 1;
}

// A linear congruential generator, whose high bits are the good ones.
static unsigned next_poll_count(void) {
  const uint32_t multiplier = 1664525;
  const uint32_t increment = 1013904223;
  random_state = random_state * multiplier + increment;
  const uint32_t high_bits = random_state >> 16;
  const unsigned choices = most_polls - fewest_polls + 1;
  return fewest_polls + high_bits % choices;
}

void cuda_simulator_poll(void) {
  struct thread *thread = simulator_selected_thread;
  if (thread->polls_left == 0) {
    thread->polls_left = next_poll_count();
  }
  thread->polls_left--;
  if (thread->polls_left == 0) {
    simulator_wait(thread_polling);
  }
}

bool simulator_wake_polling_threads(void) {
  bool has_woken_any = false;
  for (int number = 0; number < simulator_thread_count; number++) {
    if (simulator_threads[number].state == thread_polling) {
      simulator_threads[number].state = thread_ready;
      has_woken_any = true;
    }
  }
  return has_woken_any;
}
