// The loops of main.adb, in CUDA C. Both sides run in one process, on one runtime.

#include <cstdlib>

static __global__ void empty() {}

static __global__ void add(const float *a, const float *b, float *sum, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] = a[i] + b[i];
}

extern "C" void launch_empty(int times)
{
    while (times--) {
        empty<<<1, 1>>>();
        if (cudaPeekAtLastError())
            abort();
    }
}

extern "C" void launch_add(int times, const float *a, const float *b, float *sum, int n)
{
    while (times--) {
        add<<<1, n>>>(a, b, sum, n);
        if (cudaPeekAtLastError())
            abort();
    }
}

extern "C" void get_devices(int times)
{
    for (int device; times--;)
        if (cudaGetDevice(&device) || device)
            abort();
}
