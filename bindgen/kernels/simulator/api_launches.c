// The calls that launch a kernel. They reject what a GPU would, with its error.

#include <stdbool.h>
#include <stdlib.h>

#include "api.h"
#include "device_limits.h"
#include "grid.h"
#include "kernels.h"

// The dynamic shared memory that cudaFuncSetAttribute has allowed a kernel.
struct shared_allowance {
  const struct cuda_kernel *kernel;
  size_t bytes;
  struct shared_allowance *next;
};

static struct shared_allowance *shared_allowances;

static struct shared_allowance *find_allowance(const struct cuda_kernel *kernel) {
  for (struct shared_allowance *allowance = shared_allowances; allowance != NULL;
       allowance = allowance->next) {
    if (allowance->kernel == kernel) {
      return allowance;
    }
  }
  return NULL;
}

static cudaError_t allow_dynamic_shared(const struct cuda_kernel *kernel, int bytes) {
  if (kernel == NULL) {
    return cudaErrorInvalidDeviceFunction;
  }
  if (bytes < 0 || kernel->static_shared_bytes + bytes > most_shared_bytes) {
    return cudaErrorInvalidValue;
  }
  struct shared_allowance *allowance = find_allowance(kernel);
  if (allowance == NULL) {
    allowance = malloc(sizeof *allowance);
    if (allowance == NULL) {
      return cudaErrorMemoryAllocation;
    }
    *allowance = (struct shared_allowance){.kernel = kernel, .next = shared_allowances};
    shared_allowances = allowance;
  }
  allowance->bytes = bytes;
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
  cudaError_t status = simulator_begin_call();
  if (status == cudaSuccess) {
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
      const struct cuda_tables *tables;
      status = allow_dynamic_shared(cuda_find_kernel(kernel, &tables), value);
    } else {
      status = cudaErrorNotSupported;
    }
  }
  return simulator_end_call(status);
}

// For the host's runtime. Here no function runs out of registers.
int cuda_most_threads_of(const void *function) {
  (void)function;
  return most_threads_in_block;
}

static bool is_shared_memory_allowed(const struct cuda_kernel *kernel, size_t dynamic_bytes) {
  const struct shared_allowance *allowance = find_allowance(kernel);
  if (allowance != NULL) {
    return dynamic_bytes <= allowance->bytes;
  }
  const long bytes_left = usual_shared_bytes - kernel->static_shared_bytes;
  return bytes_left >= 0 && dynamic_bytes <= (size_t)bytes_left;
}

static bool is_from_one_to(unsigned value, unsigned most) {
  return value >= 1 && value <= most;
}

static unsigned threads_in(dim3 block) {
  return block.x * block.y * block.z;
}

static bool is_valid_block(dim3 block) {
  return is_from_one_to(block.x, most_threads_in_block) && is_from_one_to(block.y, most_threads_in_block) &&
         is_from_one_to(block.z, most_block_depth) && threads_in(block) <= most_threads_in_block;
}

static bool is_valid_grid(dim3 grid) {
  return is_from_one_to(grid.x, most_grid_width) && is_from_one_to(grid.y, most_grid_height_or_depth) &&
         is_from_one_to(grid.z, most_grid_height_or_depth);
}

static cudaError_t check_launch(const struct cuda_kernel *kernel, dim3 grid, dim3 block,
                                size_t shared_bytes) {
  if (kernel == NULL) {
    return cudaErrorInvalidDeviceFunction;
  }
  if (!is_valid_block(block) || !is_valid_grid(grid)) {
    // CUDA 13 changed this error.
    return CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
  }
  const bool has_launch_bounds = kernel->most_threads != 0;
  if (has_launch_bounds && threads_in(block) > kernel->most_threads) {
    return cudaErrorInvalidValue;
  }
  if (!is_shared_memory_allowed(kernel, shared_bytes)) {
    return cudaErrorInvalidValue;
  }
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *host, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                             cudaStream_t stream) {
  const struct cuda_tables *tables = NULL;
  const struct cuda_kernel *kernel = cuda_find_kernel(host, &tables);
  cudaError_t status = simulator_begin_call_in_stream(stream);
  if (status == cudaSuccess) {
    status = check_launch(kernel, grid, block, shared_bytes);
  }
  if (status == cudaSuccess) {
    const struct launch launch = {
        .entry = (void (*)(void **))kernel->device,
        .arguments = arguments,
        .grid_size = {grid.x, grid.y, grid.z},
        .block_size = {block.x, block.y, block.z},
        .dynamic_shared_bytes = shared_bytes,
        .memory_of_module = tables->simulated_memory,
    };

    // As on a GPU, the launch itself succeeds, and the next call hears of a failure.
    const enum failure failure = simulator_run_grid(&launch);
    if (failure != survived_failure) {
      simulator_set_kernel_failure((cudaError_t)failure);
    }
  }
  return simulator_end_call(status);
}
