// The kernels of ../ada/sequences.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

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
