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

constexpr int stages = 10;
constexpr int row_length = 1 << stages;

static __device__ void order(int &left, int &right, bool ascending)
{
    const int former_left = left;
    if ((left > right) == ascending) {
        left = right;
        right = former_left;
    }
}

__global__ void bitonic_sort(const int *keys, int *sorted)
{
    __shared__ int work[row_length];
    const int row = blockIdx.x;
    const int own = threadIdx.x;
    const int other = own + row_length / 2;
    work[own] = keys[row * row_length + own];
    work[other] = keys[row * row_length + other];
    __syncthreads();
#pragma unroll
    for (int stage = 1; stage <= stages; stage++) {
#pragma unroll
        for (int step = stage - 1; step >= 0; step--) {
            const int stride = 1 << step;
            const int low = 2 * own - (own & (stride - 1));
            order(work[low], work[low + stride], (low & (1 << stage)) == 0);
            __syncthreads();
        }
    }
    sorted[row * row_length + own] = work[own];
    sorted[row * row_length + other] = work[other];
}
