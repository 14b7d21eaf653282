// Sets each device up before its first launch, and elaborates and finalizes the kernels' packages there.

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "by_value.h"
#include "cuda_calls.h"
#include "failures.h"
#include "kernels.h"
#include "known_bounds.h"
#include "settings.h"

int __real_main(int count, char **arguments, char **environment);

static pthread_mutex_t preparation_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_prepared[most_devices];
static atomic_bool has_launched;
static atomic_bool has_one_device;  // Then a launch need not ask which is the current one.

static int launch_one_thread(const void *kernel, void *stream) {
  has_launched = true;
  const struct dim3 one = {1, 1, 1};
  return __real_cudaLaunchKernel(kernel, one, one, NULL, 0, stream);
}

// The launch that this comes before may be captured into a graph. So it waits for a stream of its own alone.
static int elaborate(void) {
  if (cuda_elaboration_kernel == NULL) {
    return success;
  }
  int capture_mode = relaxed_capture;
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  void *stream;
  int status = cudaStreamCreateWithFlags(&stream, non_blocking);
  if (status == success) {
    status = launch_one_thread(cuda_elaboration_kernel, stream);
    if (status == success) {
      status = cudaStreamSynchronize(stream);
    }
    cudaStreamDestroy(stream);
  }
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  return status;
}

static int finalize(void) {
  if (cuda_finalization_kernel == NULL) {
    return success;
  }
  const int status = launch_one_thread(cuda_finalization_kernel, NULL);
  if (status != success) {
    return status;
  }
  return cudaDeviceSynchronize();
}

// `device` is the current one.
static int prepare_device(int device) {
  if (is_prepared[device]) {
    return success;
  }
  int status = success;
  pthread_mutex_lock(&preparation_lock);

  // Another task may have done it while this one waited for the lock.
  if (!is_prepared[device]) {
    status = cuda_set_up_device(device);
    if (status == success) {
      status = elaborate();
    }
    int device_count;
    has_one_device = cudaGetDeviceCount(&device_count) == success && device_count == 1;
    is_prepared[device] = status == success;
  }
  pthread_mutex_unlock(&preparation_lock);
  return status;
}

static int prepare_and_launch(launcher *launch, const void *kernel, struct dim3 grid, struct dim3 block,
                              void **arguments, size_t shared_bytes, void *stream) {
  int device = 0;
  int status = success;
  if (cuda_kernels[0].host != NULL) {
    if (!has_one_device) {
      status = cudaGetDevice(&device);
    }
    if (status == success) {
      status = prepare_device(device);
    }
  }
  cuda_note_launch();

  // An atomic store costs more than a load, and this is on the path of every launch.
  if (!has_launched) {
    has_launched = true;
  }
  if (status != success) {
    return status;
  }
  return cuda_launch_either_function(launch, device, kernel, grid, block, arguments, shared_bytes, stream);
}

int __wrap_cudaLaunchKernel(const void *kernel, struct dim3 grid, struct dim3 block, void **arguments,
                            size_t shared_bytes, void *stream) {
  return prepare_and_launch(__real_cudaLaunchKernel, kernel, grid, block, arguments, shared_bytes, stream);
}

// The same for the per-thread default stream.
int __wrap_cudaLaunchKernel_ptsz(const void *kernel, struct dim3 grid, struct dim3 block, void **arguments,
                                 size_t shared_bytes, void *stream) {
  return prepare_and_launch(__real_cudaLaunchKernel_ptsz, kernel, grid, block, arguments, shared_bytes,
                            stream);
}

// A reset gives the device's variables their static values again, and frees the record of failures.
int __wrap_cudaDeviceReset(void) {
  int device;
  if (cudaGetDevice(&device) == success) {
    if (is_prepared[device]) {
      finalize();
    }
    is_prepared[device] = false;
    cuda_forget_device(device);
  }
  has_launched = false;
  cuda_forget_all_bounds();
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
      status = finalize();
    }
  }
  return status;
}

int __wrap_main(int count, char **arguments, char **environment) {
  // If this fails, the first launch tries again and raises.
  const bool prepares_early = cuda_elaboration_kernel != NULL || cuda_program.survives_failures;
  int device;
  if (prepares_early && cuda_kernels[0].host != NULL && cudaGetDevice(&device) == success) {
    prepare_device(device);
  }

  const int exit_status = __real_main(count, arguments, environment);
  if (cuda_report_if_unnoticed(finalize_devices()) && exit_status == EXIT_SUCCESS) {
    return EXIT_FAILURE;
  }
  return exit_status;
}
