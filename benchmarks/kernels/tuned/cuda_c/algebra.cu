// The kernels of ../ada/algebra.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

#include <cfloat>

__global__ void untiled_product(const float *a, const float *b, float *c, int rows, int inner, int columns)
{
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows && column < columns) {
        float sum = 0;
        for (int k = 0; k < inner; k++)
            sum += a[row * inner + k] * b[k * columns + column];
        c[row * columns + column] = sum;
    }
}

__global__ void matrix_vector(const float *a, const float *x, float *y, int rows, int columns)
{
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    float sum = 0;
    for (int column = 0; column < columns; column++)
        sum += a[row * columns + column] * x[column];
    y[row] = sum;
}

// Both languages get the same data, in which indices start at one.
__global__ void sparse_product(
    const int *row_starts, const int *columns, const float *values, const float *x, float *y, int rows)
{
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        const int end = row_starts[row + 1] - 1;
        float sum = 0;
        for (int k = row_starts[row] - 1; k < end; k++)
            sum += values[k] * x[columns[k] - 1];
        y[row] = sum;
    }
}

__global__ void softmax(const float *scores, float *shares, int classes, int samples)
{
    const int sample = blockIdx.x * blockDim.x + threadIdx.x;
    if (sample >= samples)
        return;
    float highest = -FLT_MAX;
    for (int k = 0; k < classes; k++)
        highest = fmaxf(highest, scores[k * samples + sample]);
    float total = 0;
    for (int k = 0; k < classes; k++)
        total += expf(scores[k * samples + sample] - highest);
    for (int k = 0; k < classes; k++)
        shares[k * samples + sample] = expf(scores[k * samples + sample] - highest) / total;
}

__global__ void column_sums(const int *table, int *sums, int rows, int columns)
{
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column < columns) {
        int sum = 0;
        for (int row = 0; row < rows; row++)
            sum += table[row * columns + column];
        sums[column] = sum;
    }
}
