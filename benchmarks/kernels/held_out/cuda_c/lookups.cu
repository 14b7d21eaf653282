// The kernels of ../ada/lookups.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

// The result counts from one, as in Ada.
static __device__ int index_of(int key, const int *within, int n)
{
    int low = 0;
    int high = n - 1;
    while (low <= high) {
        const int middle = low + (high - low) / 2;
        if (within[middle] == key)
            return middle + 1;
        if (within[middle] < key)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return 0;
}

__global__ void search(const int *keys, const int *wanted, int *found, int key_count, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        found[i] = index_of(wanted[i], keys, key_count);
}
