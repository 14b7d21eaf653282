// The kernels of ../ada/filters.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

__global__ void fir_filter(const float *signal, const float *taps, float *result, int tap_count, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float sum = 0;
        for (int k = 0; k < tap_count; k++)
            sum += taps[k] * signal[i + tap_count - 1 - k];
        result[i] = sum;
    }
}

static __device__ int clamp(int value, int low, int high)
{
    return max(low, min(value, high));
}

__global__ void blur(const float *from, float *into, int rows, int columns)
{
    const float weights[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows && column < columns) {
        float sum = 0;
        for (int dy = -2; dy <= 2; dy++) {
            for (int dx = -2; dx <= 2; dx++) {
                const int y = clamp(row + dy, 0, rows - 1);
                const int x = clamp(column + dx, 0, columns - 1);
                sum += weights[dy + 2] * weights[dx + 2] * from[y * columns + x];
            }
        }
        into[row * columns + column] = fminf(sum, 1);
    }
}

__global__ void stencil_3d(double rate, const double *from, double *into, int planes, int rows, int columns)
{
    const int i = blockIdx.z * blockDim.z + threadIdx.z;
    const int j = blockIdx.y * blockDim.y + threadIdx.y;
    const int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= 1 && i < planes - 1 && j >= 1 && j < rows - 1 && k >= 1 && k < columns - 1) {
        const int plane = rows * columns;
        const int at = i * plane + j * columns + k;
        const double centre = from[at];
        const double around = from[at - plane] + from[at + plane] + from[at - columns] + from[at + columns] +
            from[at - 1] + from[at + 1];
        into[at] = centre + rate * (around - 6 * centre);
    }
}
