// The kernels of ../ada/learning.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

// Both languages get the same data, in which tokens start at one.
__global__ void embedding_bag(const float *table, const int *bags, float *sums, int n, int slots, int features)
{
    const int bag = blockIdx.y * blockDim.y + threadIdx.y;
    const int feature = blockIdx.x * blockDim.x + threadIdx.x;
    if (bag < n && feature < features) {
        float sum = 0;
#pragma unroll 4
        for (int slot = 0; slot < slots; slot++) {
            const int token = bags[bag * slots + slot];
            if (token == 0)
                break;
            sum += table[(token - 1) * features + feature];
        }
        sums[bag * features + feature] = sum;
    }
}

static __device__ float warp_sum(float sum)
{
    for (int bits = 1; bits < 32; bits *= 2)
        sum += __shfl_xor_sync(~0u, sum, bits);
    return sum;
}

__global__ void layer_norm(
    const float *input, const float *gain, const float *bias, float *output, int rows, int columns)
{
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    float sum = 0;
    float squares = 0;
    for (int column = first; column < columns; column += 32) {
        const float value = input[row * columns + column];
        sum += value;
        squares += value * value;
    }
    const float mean = warp_sum(sum) / columns;
    const float scale = 1 / sqrtf(warp_sum(squares) / columns - mean * mean + 1e-5f);
    for (int column = first; column < columns; column += 32)
        output[row * columns + column] = (input[row * columns + column] - mean) * scale * gain[column] + bias[column];
}
