// Reports why a kernel failed: a check, a trap or a signal.

#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "failure.h"
#include "simulated_device.h"
#include "threads.h"

enum failure simulator_failure;

void simulator_report(enum failure failure, const char *format, ...) {
  // What the kernel printed comes before the report.
  fflush(stdout);

  va_list values;
  va_start(values, format);
  vfprintf(stderr, format, values);
  va_end(values);
  fputc('\n', stderr);
  simulator_failure = failure;
}

const char *simulator_position_text(void) {
  static char text[128];
  const struct cuda_simulator_triple block = cuda_simulator_position.block;
  const struct cuda_simulator_triple thread = cuda_simulator_position.thread;
  snprintf(text, sizeof text, "block: [%u,%u,%u], thread: [%u,%u,%u]", block.x, block.y, block.z, thread.x,
           thread.y, thread.z);
  return text;
}

const char *simulator_base_name(const char *path) {
  const char *last_slash = strrchr(path, '/');
  return last_slash == NULL ? path : last_slash + 1;
}

void cuda_simulator_fail(const char *message, const char *file, int line) {
  simulator_report(assertion_failed, "%s:%d: Ada: %s Assertion `%s` failed.", simulator_base_name(file), line,
                   simulator_position_text(), message);
  simulator_abandon_thread();
}

void cuda_simulator_end_launch(void) {
  simulator_failure = survived_failure;
  simulator_abandon_thread();
}

void cuda_simulator_trap(void) {
  simulator_report(launch_failed, "a kernel trapped in %s", simulator_position_text());
  simulator_abandon_thread();
}

static const int caught_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
enum { caught_signal_count = sizeof caught_signals / sizeof caught_signals[0] };

static struct sigaction earlier_actions[caught_signal_count];
static stack_t earlier_handler_stack;

static bool is_in_stack_guard(const char *address) {
  const char *guard_end = simulator_selected_thread->stack_end - thread_stack_bytes;
  return address >= guard_end - guard_bytes && address < guard_end;
}

static const char *cause_of_signal(int number, const siginfo_t *details) {
  if (number == SIGFPE) {
    return "divided by zero";
  }
  return is_in_stack_guard(details->si_addr) ? "overflowed its stack" : "used an illegal address";
}

static void on_signal(int number, siginfo_t *details, __attribute__((unused)) void *context) {
  if (number == SIGILL) {
    // This is how the host's compiler traps.
    cuda_simulator_trap();
  }
  const char *what = cause_of_signal(number, details);
  simulator_report(illegal_address, "a kernel %s in %s", what, simulator_position_text());
  simulator_abandon_thread();
}

void simulator_catch_signals(void) {
  // The handler needs a stack of its own, since the thread's may have overflowed.
  static char handler_memory[64 * 1024];
  const stack_t handler_stack = {.ss_sp = handler_memory, .ss_size = sizeof handler_memory};
  sigaltstack(&handler_stack, &earlier_handler_stack);

  // The handler never returns, so the signal must not be blocked while it runs.
  const struct sigaction action = {.sa_sigaction = on_signal,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  for (int index = 0; index < caught_signal_count; index++) {
    sigaction(caught_signals[index], &action, &earlier_actions[index]);
  }
}

void simulator_restore_signals(void) {
  for (int index = 0; index < caught_signal_count; index++) {
    sigaction(caught_signals[index], &earlier_actions[index], NULL);
  }
  sigaltstack(&earlier_handler_stack, NULL);
}
