// The loops of main.adb, in CUDA C. Both sides run in one process, on one runtime.

#include <cstdlib>

static __global__ void empty() {}

extern "C" void launch_from_c(int times)
{
    while (times--) {
        empty<<<1, 1>>>();
        if (cudaPeekAtLastError())
            abort();
    }
}

extern "C" void call_from_c(int times)
{
    for (int device; times--;)
        if (cudaGetDevice(&device) || device)
            abort();
}
