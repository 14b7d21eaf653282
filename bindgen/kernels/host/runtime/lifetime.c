// Elaborates and finalizes the kernels' packages on each device, and reports a failure that the program never
// asked about. The linker's --wrap sends each call of NAME to __wrap_NAME here, and __real_NAME to the real
// one.

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

// What this file needs of CUDA's runtime. Its headers would rename calls from one version to the next.

enum { success = 0, first_kernel_failure = 700, last_kernel_failure = 719 };

struct dim3 {
  unsigned x, y, z;
};

typedef int launcher(const void *kernel, struct dim3 grid, struct dim3 block, void **arguments,
                     size_t shared_bytes, void *stream);

int cudaGetDevice(int *device);
int cudaSetDevice(int device);
int cudaDeviceSynchronize(void);
const char *cudaGetErrorName(int status);

launcher __real_cudaLaunchKernel;
launcher __real_cudaLaunchKernel_ptsz;
int __real_cudaDeviceReset(void);
const char *__real_cudaGetErrorString(int status);
int __real_main(int count, char **arguments, char **environment);

enum { most_devices = 256 };

static pthread_mutex_t elaboration_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_elaborated[most_devices];
static atomic_bool has_launched;
static atomic_bool has_noticed_failure;

// Runs a kernel in one thread, and waits for it.
static int run_alone(const void *kernel) {
  const struct dim3 one = {1, 1, 1};
  const int status = __real_cudaLaunchKernel(kernel, one, one, NULL, 0, NULL);
  if (status != success) {
    return status;
  }
  return cudaDeviceSynchronize();
}

static int elaborate_current_device(void) {
  if (cuda_elaboration_kernel == NULL) {
    return success;
  }
  int device;
  int status = cudaGetDevice(&device);
  if (status != success || is_elaborated[device]) {
    return status;
  }

  pthread_mutex_lock(&elaboration_lock);
  has_launched = true;

  // Another task may have done it while this one waited for the lock.
  if (!is_elaborated[device]) {
    status = run_alone(cuda_elaboration_kernel);
    is_elaborated[device] = status == success;
  }
  pthread_mutex_unlock(&elaboration_lock);
  return status;
}

static int prepare_launch(void) {
  const int status = elaborate_current_device();

  // An atomic store costs more than a load, and this is on the path of every launch.
  if (!has_launched) {
    has_launched = true;
  }
  return status;
}

int __wrap_cudaLaunchKernel(const void *kernel, struct dim3 grid, struct dim3 block, void **arguments,
                            size_t shared_bytes, void *stream) {
  const int status = prepare_launch();
  if (status != success) {
    return status;
  }
  return __real_cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

// The same for the per-thread default stream.
int __wrap_cudaLaunchKernel_ptsz(const void *kernel, struct dim3 grid, struct dim3 block, void **arguments,
                                 size_t shared_bytes, void *stream) {
  const int status = prepare_launch();
  if (status != success) {
    return status;
  }
  return __real_cudaLaunchKernel_ptsz(kernel, grid, block, arguments, shared_bytes, stream);
}

static bool is_kernel_failure(int status) {
  return status >= first_kernel_failure && status <= last_kernel_failure;
}

// The bindings ask for an error's text when they raise its exception.
const char *__wrap_cudaGetErrorString(int status) {
  if (is_kernel_failure(status)) {
    has_noticed_failure = true;
  }
  return __real_cudaGetErrorString(status);
}

// A reset gives the device's variables their static values again.
int __wrap_cudaDeviceReset(void) {
  int device;
  if (cuda_elaboration_kernel != NULL && cudaGetDevice(&device) == success && is_elaborated[device]) {
    run_alone(cuda_finalization_kernel);
    is_elaborated[device] = false;
  }
  has_launched = false;
  return __real_cudaDeviceReset();
}

// Waits for the kernels that still run, and finalizes each device. Stops at the first error.
static int finalize_devices(void) {
  int status = has_launched ? cudaDeviceSynchronize() : success;
  for (int device = 0; device < most_devices && status == success; device++) {
    if (!is_elaborated[device]) {
      continue;
    }
    status = cudaSetDevice(device);
    if (status == success) {
      status = run_alone(cuda_finalization_kernel);
    }
  }
  return status;
}

int __wrap_main(int count, char **arguments, char **environment) {
  // If this fails, the first launch tries again and raises.
  elaborate_current_device();

  const int exit_status = __real_main(count, arguments, environment);
  const int status = finalize_devices();
  if (!is_kernel_failure(status) || has_noticed_failure) {
    return exit_status;
  }
  fprintf(stderr, "a kernel failed, and no call of the program noticed: %s\n", cudaGetErrorName(status));
  return exit_status == EXIT_SUCCESS ? EXIT_FAILURE : exit_status;
}
