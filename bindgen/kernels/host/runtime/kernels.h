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

// Where its first bound lies among an array's bounds. The last bound follows.
struct cuda_dimension {
  long offset;
  long size;
  long is_signed;
};

// A parameter that is an access value for an unconstrained array.
struct cuda_array_parameter {
  long position;
  long bounds_size;
  long element_size;
  long dimension_count;
  const struct cuda_dimension *dimensions;  // From the one that is outermost in memory.
};

// It takes a kernel's parameters, and then one with the bounds of all arrays. Both functions are among
// cuda_kernels.
struct cuda_second_function {
  const void *first;

  // It has no procedure on the host, and goes by the address of a byte.
  const void *host;

  long parameter_count;  // Of the first.
  long array_count;
  const struct cuda_array_parameter *arrays;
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
  unsigned long object_bytes;
  unsigned long heap_size;
};

extern const struct cuda_program cuda_program;

// The address by which a copy names the device's variable of device_state.h.
extern const char cuda_state;

// Each ends with a null entry.
extern const struct cuda_kernel cuda_kernels[];
extern const struct cuda_second_function cuda_second_functions[];
extern const struct cuda_constant cuda_constants[];

// These kernels have no procedure on the host, and go by the address of a byte. Null if nothing is
// elaborated.
extern void *const cuda_elaboration_kernel;
extern void *const cuda_finalization_kernel;

extern const char cuda_fat_binary[];
