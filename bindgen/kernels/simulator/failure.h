// How a kernel fails in the simulator: with a report on standard error, and the code that a GPU gives.
#pragma once

// The values are those of cudaError_t.
enum failure {
  survived_failure = -1,  // Only the launch hears of it.
  no_failure = 0,
  illegal_address = 700,
  assertion_failed = 710,
  misaligned_address = 716,
  launch_failed = 719,
};

// What has stopped the running launch.
extern enum failure simulator_failure;

// Prints one line and makes the launch fail. A kernel's thread then calls simulator_abandon_thread.
__attribute__((format(printf, 2, 3))) void simulator_report(enum failure failure, const char *format, ...);

// The selected thread as CUDA names it: "block: [0,0,0], thread: [3,0,0]". The next call overwrites it.
const char *simulator_position_text(void);

const char *simulator_base_name(const char *path);

// Between these two, a signal that a kernel's instruction raises fails the launch and not the program.
void simulator_catch_signals(void);
void simulator_restore_signals(void);
