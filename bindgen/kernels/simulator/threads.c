// Switches between the scheduler and the threads of a block, each of which has its own stack.
//
// A stack is entered once through setcontext, and from then on through _longjmp, which makes no system call.

// Fortified builds forbid a jump to another stack.
#undef _FORTIFY_SOURCE

#include <setjmp.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "failure.h"
#include "threads.h"

// A stack serves the thread of one number in every block of every launch.
struct stack {
  char *end;  // Null until it is first needed.
  jmp_buf kernel_start;
};

struct cuda_simulator_position cuda_simulator_position;
struct thread simulator_threads[most_threads_in_block];
int simulator_thread_count;
struct thread *simulator_selected_thread;

static struct stack stacks[most_threads_in_block];
static jmp_buf scheduler;
static void (*kernel_entry)(void **arguments);
static void **kernel_arguments;

void simulator_prepare_threads(void (*entry)(void **arguments), void **arguments,
                               struct cuda_simulator_triple block_size) {
  kernel_entry = entry;
  kernel_arguments = arguments;
  simulator_thread_count = block_size.x * block_size.y * block_size.z;
  for (int number = 0; number < simulator_thread_count; number++) {
    simulator_threads[number].index = index_of_number(number, block_size);
  }
}

void simulator_reset_threads(void) {
  for (int number = 0; number < simulator_thread_count; number++) {
    struct thread *thread = &simulator_threads[number];
    thread->state = thread_unstarted;
    thread->polls_left = 0;
    thread->file = "";
    thread->line = 0;
  }
}

void simulator_select_thread(int number) {
  simulator_selected_thread = &simulator_threads[number];
  cuda_simulator_position.thread = simulator_selected_thread->index;
  cuda_simulator_position.lane = number % warp_size;
}

void cuda_simulator_at(const char *file, int line) {
  simulator_selected_thread->file = file;
  simulator_selected_thread->line = line;
}

void simulator_abandon_thread(void) {
  _longjmp(scheduler, 1);
}

__attribute__((noinline)) unsigned long long cuda_simulator_stack_pointer(void) {
  return (unsigned long long)__builtin_frame_address(0);
}

void simulator_wait(enum thread_state state) {
  simulator_selected_thread->state = state;
  simulator_selected_thread->stack_in_use = (char *)cuda_simulator_stack_pointer();
  // It returns again, and not with zero, when the scheduler lets the thread go on.
  if (_setjmp(simulator_selected_thread->continuation) == 0) {
    _longjmp(scheduler, 1);
  }
}

// The outermost frame of every stack. It never returns, so kernel_start stays valid for later threads.
static void run_kernel(void) {
  const int number = simulator_selected_thread - simulator_threads;
  _setjmp(stacks[number].kernel_start);
  kernel_entry(kernel_arguments);
  simulator_selected_thread->state = thread_ended;
  simulator_abandon_thread();
}

static bool allocate_stack(struct stack *stack) {
  const size_t size = guard_bytes + thread_stack_bytes;
  char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    return false;
  }
  mprotect(start, guard_bytes, PROT_NONE);
  stack->end = start + size;
  return true;
}

static void enter_new_stack(const struct stack *stack) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = stack->end - thread_stack_bytes, .ss_size = thread_stack_bytes};
  context.uc_link = NULL;
  makecontext(&context, run_kernel, 0);
  setcontext(&context);
}

// Returns only if there is no memory for the thread.
static void start_thread(struct thread *thread, struct stack *stack) {
  const bool is_new_stack = stack->end == NULL;
  if (is_new_stack && !allocate_stack(stack)) {
    simulator_report(launch_failed, "the simulator has no memory for a thread's stack");
    return;
  }
  thread->state = thread_ready;
  thread->stack_end = stack->end;
  if (is_new_stack) {
    enter_new_stack(stack);
  } else {
    _longjmp(stack->kernel_start, 1);
  }
}

void simulator_run_thread(int number) {
  simulator_select_thread(number);
  // It returns again, and not with zero, when the thread gives way.
  if (_setjmp(scheduler) != 0) {
    return;
  }
  if (simulator_selected_thread->state == thread_unstarted) {
    start_thread(simulator_selected_thread, &stacks[number]);
  } else {
    _longjmp(simulator_selected_thread->continuation, 1);
  }
}
