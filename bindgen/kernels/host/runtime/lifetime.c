/* Elaborates and finalizes the kernels' packages on each device, and reports a failure that the
   program never asked about. The linker's --wrap puts these functions before the real ones. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

enum { most_devices = 256, first_kernel_failure = 700, last_kernel_failure = 719 };

int cudaGetDevice(int *device), cudaSetDevice(int device), cudaDeviceSynchronize(void);
const char *cudaGetErrorName(int status);
int __real_main(int count, char **arguments, char **environment);
int __real_cudaDeviceReset(void);
int __real_cudaLaunchKernel(const void *, cuda_dim3, cuda_dim3, void **, unsigned long, void *);
int __real_cudaLaunchKernel_ptsz(const void *, cuda_dim3, cuda_dim3, void **, unsigned long, void *);
const char *__real_cudaGetErrorString(int status);

static _Atomic _Bool elaborated[most_devices], launched, noticed;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int run_alone(const void *kernel)
{
    const cuda_dim3 one = {1, 1, 1};
    const int status = __real_cudaLaunchKernel(kernel, one, one, 0, 0, 0);
    return status ? status : cudaDeviceSynchronize();
}

static int elaborate(void)
{
    int device, status;
    if (!cuda_elaboration_kernel)
        return 0;
    if ((status = cudaGetDevice(&device)) || elaborated[device])
        return status;
    pthread_mutex_lock(&lock);
    launched = 1;
    if (!elaborated[device])
        elaborated[device] = !(status = run_alone(cuda_elaboration_kernel));
    pthread_mutex_unlock(&lock);
    return status;
}

#define WRAP_LAUNCH(name) \
    int __wrap_##name(const void *kernel, cuda_dim3 grid, cuda_dim3 block, void **arguments, \
                      unsigned long shared, void *stream) \
    { \
        const int status = elaborate(); \
        if (!launched) \
            launched = 1; \
        return status ? status : __real_##name(kernel, grid, block, arguments, shared, stream); \
    }

WRAP_LAUNCH(cudaLaunchKernel)
WRAP_LAUNCH(cudaLaunchKernel_ptsz)

static _Bool is_kernel_failure(int status)
{
    return status >= first_kernel_failure && status <= last_kernel_failure;
}

/* The bindings ask for an error's text when they raise its exception. */
const char *__wrap_cudaGetErrorString(int status)
{
    if (is_kernel_failure(status))
        noticed = 1;
    return __real_cudaGetErrorString(status);
}

/* A reset gives the device's variables their static values again. */
int __wrap_cudaDeviceReset(void)
{
    int device;
    if (cuda_elaboration_kernel && !cudaGetDevice(&device) && elaborated[device]) {
        run_alone(cuda_finalization_kernel);
        elaborated[device] = 0;
    }
    launched = 0;
    return __real_cudaDeviceReset();
}

int __wrap_main(int count, char **arguments, char **environment)
{
    elaborate(); /* If this fails, the first launch tries again and raises. */
    const int exit_status = __real_main(count, arguments, environment);
    int status = launched ? cudaDeviceSynchronize() : 0;
    for (int device = 0; device < most_devices && !status; device++)
        if (elaborated[device] && !(status = cudaSetDevice(device)))
            status = run_alone(cuda_finalization_kernel);
    if (!is_kernel_failure(status) || noticed)
        return exit_status;
    fprintf(stderr, "a kernel failed, and no call of the program noticed: %s\n", cudaGetErrorName(status));
    return exit_status ? exit_status : EXIT_FAILURE;
}
