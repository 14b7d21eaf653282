// The tables that the build writes about a program's kernels, from tables.s.j2. Every field has eight bytes.
#pragma once

struct cuda_kernel {
  // The procedure's address, by which a launch names it.
  void *host;

  // Its name in the fat binary. In the simulator, its entry: a void (*)(void **arguments).
  void *device;

  // In a block. Zero without launch bounds.
  long most_threads;

  // Of the shared variables that it uses.
  long static_shared_bytes;
};

// Each variable in constant memory, and cuda_state.
struct cuda_constant {
  // The address of the host's variable, by which a copy names it.
  void *host;

  // Its name in the fat binary. In the simulator, the address of the device's variable.
  void *device;

  unsigned long size;
  long is_in_constant_memory;
};

// From the options of the build, and from ../../device/stack.py. A size of zero is left to CUDA.
struct cuda_program {
  long survives_failures;
  unsigned long stack_size;
  unsigned long stack_allowance;
  unsigned long stack_reserve;
  unsigned long heap_size;
};

extern const struct cuda_program cuda_program;

// The address by which a copy names the device's variable of device_state.h.
extern const char cuda_state;

// Both end with a null entry.
extern const struct cuda_kernel cuda_kernels[];
extern const struct cuda_constant cuda_constants[];

// These kernels have no procedure on the host, and go by the address of a byte. Null if nothing is
// elaborated.
extern void *const cuda_elaboration_kernel;
extern void *const cuda_finalization_kernel;

extern const char cuda_fat_binary[];
