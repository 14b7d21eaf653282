struct Line { float slope, offset; };

__global__ void apply(int count, Line line, const float *x, float *y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        y[i] = line.slope * x[i] + line.offset;
}
