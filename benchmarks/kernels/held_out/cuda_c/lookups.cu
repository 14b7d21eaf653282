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

__global__ void checksum(const unsigned *table, const unsigned char *messages, unsigned *sums, int length, int n)
{
    const int message = blockIdx.x * blockDim.x + threadIdx.x;
    if (message < n) {
        unsigned sum = ~0u;
#pragma unroll 8
        for (int i = 0; i < length; i++)
            sum = table[(sum ^ messages[i * n + message]) % 256] ^ (sum >> 8);
        sums[message] = ~sum;
    }
}

constexpr int pattern_length = 16;

__global__ void edit_distance(
    const unsigned char *patterns, const unsigned char *reads, int *distances, int read_length, int n)
{
    const int pair = blockIdx.x * blockDim.x + threadIdx.x;
    if (pair >= n)
        return;
    unsigned char pattern[pattern_length];
    int costs[pattern_length + 1];
    for (int j = 0; j < pattern_length; j++)
        pattern[j] = patterns[j * n + pair];
    for (int j = 0; j <= pattern_length; j++)
        costs[j] = j;
    for (int i = 0; i < read_length; i++) {
        const unsigned char letter = reads[i * n + pair];
        int diagonal = costs[0];
        costs[0] = i + 1;
        for (int j = 1; j <= pattern_length; j++) {
            const int above = costs[j];
            costs[j] = min(above + 1, min(costs[j - 1] + 1, diagonal + (pattern[j - 1] != letter)));
            diagonal = above;
        }
    }
    distances[pair] = costs[pattern_length];
}
