// The kernel of ../ada/layers.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

__global__ void convolution_layer(
    const float *input, const float *filters, const float *bias, float *output, int channels, int rows, int columns)
{
    const int map = blockIdx.z;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= rows || x >= columns)
        return;
    float sum = bias[map];
#pragma unroll 4
    for (int channel = 0; channel < channels; channel++) {
        const float *filter = &filters[(map * channels + channel) * 9];
        const float *centre = &input[(channel * rows + y) * columns + x];
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                if (y + dy >= 0 && y + dy < rows && x + dx >= 0 && x + dx < columns)
                    sum += filter[(dy + 1) * 3 + dx + 1] * centre[dy * columns + dx];
    }
    output[(map * rows + y) * columns + x] = fmaxf(sum, 0);
}
