// Sets each device up before its first launch, and elaborates and finalizes the kernels' packages there.

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "cuda_calls.h"
#include "failures.h"
#include "kernels.h"
#include "settings.h"

int __real_main(int count, char **arguments, char **environment);

static pthread_mutex_t preparation_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_prepared[most_devices];
static atomic_bool has_launched;

// Runs a kernel in one thread, and waits for it. Null stands for one with nothing to do.
static int run_alone(const void *kernel) {
  if (kernel == NULL) {
    return success;
  }
  has_launched = true;
  const struct dim3 one = {1, 1, 1};
  const int status = __real_cudaLaunchKernel(kernel, one, one, NULL, 0, NULL);
  if (status != success) {
    return status;
  }
  return cudaDeviceSynchronize();
}

static int prepare_current_device(void) {
  if (cuda_kernels[0].host == NULL) {
    return success;
  }
  int device;
  int status = cudaGetDevice(&device);
  if (status != success || is_prepared[device]) {
    return status;
  }

  pthread_mutex_lock(&preparation_lock);

  // Another task may have done it while this one waited for the lock.
  if (!is_prepared[device]) {
    status = cuda_set_up_device(device);
    if (status == success) {
      status = run_alone(cuda_elaboration_kernel);
    }
    is_prepared[device] = status == success;
  }
  pthread_mutex_unlock(&preparation_lock);
  return status;
}

static int prepare_launch(void) {
  const int status = prepare_current_device();
  cuda_note_launch();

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

// A reset gives the device's variables their static values again, and frees the record of failures.
int __wrap_cudaDeviceReset(void) {
  int device;
  if (cudaGetDevice(&device) == success) {
    if (is_prepared[device]) {
      run_alone(cuda_finalization_kernel);
    }
    is_prepared[device] = false;
    cuda_forget_device(device);
  }
  has_launched = false;
  return __real_cudaDeviceReset();
}

// Waits for the kernels that still run, and finalizes each device. Stops at the first error.
static int finalize_devices(void) {
  int status = has_launched ? cudaDeviceSynchronize() : success;
  for (int device = 0; device < most_devices && status == success; device++) {
    if (!is_prepared[device] || cuda_finalization_kernel == NULL) {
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
  if (cuda_elaboration_kernel != NULL || cuda_program.survives_failures) {
    prepare_current_device();
  }

  const int exit_status = __real_main(count, arguments, environment);
  if (cuda_report_if_unnoticed(finalize_devices()) && exit_status == EXIT_SUCCESS) {
    return EXIT_FAILURE;
  }
  return exit_status;
}
