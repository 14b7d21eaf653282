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

struct cuda_constant {
  // The address of the host's variable, by which a copy names it.
  void *host;

  // Its name in the fat binary. In the simulator, the address of the device's variable.
  void *device;

  unsigned long size;
};

// Both end with a null entry.
extern const struct cuda_kernel cuda_kernels[];
extern const struct cuda_constant cuda_constants[];

// These kernels have no procedure on the host, and go by the address of a byte. Null if nothing is
// elaborated.
extern void *const cuda_elaboration_kernel;
extern void *const cuda_finalization_kernel;

extern const char cuda_fat_binary[];
