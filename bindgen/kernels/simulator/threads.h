// The threads of the running block. Each is a coroutine, which runs until it has to wait for others.
// All of them run on the host thread that launched the kernel, so a debugger stops in kernels.
#pragma once

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

#include "device_limits.h"
#include "simulated_device.h"

enum thread_state {
  thread_unstarted,
  thread_ready,
  thread_polling,  // It could go on, but lets the others run first.
  thread_at_barrier,
  thread_in_exchange,
  thread_ended,
};

// What a lane gave to cuda_simulator_exchange.
struct exchange {
  enum cuda_simulator_exchange kind;
  unsigned value;
  unsigned operand;
  unsigned width;
  unsigned mask;
};

struct thread {
  enum thread_state state;
  struct cuda_simulator_triple index;
  unsigned polls_left;  // Until it next lets the others run.

  // The barrier or warp operation that it waits in, what it gave, and what it gets back.
  const char *file;
  int line;
  int barrier_condition;
  struct exchange exchange;
  unsigned result;

  // While it waits: where it goes on, and the part of its stack that is in use.
  jmp_buf continuation;
  char *stack_in_use;
  char *stack_end;
};

// The bytes of a thread's stack, which end at its stack_end. Kernels keep to a smaller limit of their own.
enum { thread_stack_bytes = 8 * 1024 * 1024 };

// No access is allowed below a stack, so that an overflow faults.
enum { guard_bytes = 64 * 1024 };

extern struct thread simulator_threads[most_threads_in_block];
extern int simulator_thread_count;
extern struct thread *simulator_selected_thread;

// For the scheduler.

// The index of a thread in its block, or of a block in its grid. Numbers count along X first.
static inline struct cuda_simulator_triple index_of_number(uint64_t number,
                                                           struct cuda_simulator_triple size) {
  const uint64_t row = number / size.x;
  return (struct cuda_simulator_triple){.x = number % size.x, .y = row % size.y, .z = row / size.y};
}

// Prepares for a launch, whose threads each call entry(arguments).
void simulator_prepare_threads(void (*entry)(void **arguments), void **arguments,
                               struct cuda_simulator_triple block_size);

// Puts every thread before the start of the kernel, for a new block.
void simulator_reset_threads(void);

// Makes cuda_simulator_position, and so the reports, speak of this thread.
void simulator_select_thread(int number);

// Runs a thread that is unstarted or ready, until it waits, ends or fails.
void simulator_run_thread(int number);

// For the running thread.

// Gives way to the scheduler, and returns when that runs the thread again.
void simulator_wait(enum thread_state state);

// Gives way to the scheduler for good.
__attribute__((noreturn)) void simulator_abandon_thread(void);
