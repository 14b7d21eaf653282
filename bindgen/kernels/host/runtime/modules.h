// A module is the kernels of one executable or library. A program may have several, and one runtime for all.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "cuda_calls.h"
#include "device_state.h"
#include "kernels.h"

// A row of the tables, and what has been found out about it.
struct second_function {
  const struct cuda_second_function *row;
  atomic_bool may_lack_settings;            // Of those that the program has given the first.
  atomic_short most_threads[most_devices];  // Zero before the first question.
};

struct module_on_device {
  struct cuda_failure_record *_Atomic record;  // Null until the device is set up.
  atomic_bool is_prepared;
};

struct module {
  const struct cuda_tables *tables;
  struct module *_Atomic next;
  struct module_on_device on_device[most_devices];
  struct second_function second_functions[];
};

// The list only grows, so any thread may walk it.
extern struct module *_Atomic cuda_first_module;
#define FOR_EACH_MODULE(each) for (struct module *each = cuda_first_module; each != NULL; each = each->next)

// Whether any module was built with --survive-failures.
extern atomic_bool cuda_may_survive_failures;

// For the library's CUDA.Internal.
bool cuda_has_kernel(const void *host);

// ---- What differs between a GPU and the simulator ----

extern const bool cuda_is_simulated;
extern const long cuda_major_version;

// Makes the kernels and constants known to what runs them. The module is not in the list yet.
void cuda_register_module(const struct module *module);
