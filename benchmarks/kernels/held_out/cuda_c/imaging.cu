// The kernels of ../ada/imaging.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

static __device__ float4 operator*(float weight, float4 item)
{
    return {weight * item.x, weight * item.y, weight * item.z, weight * item.w};
}

static __device__ float4 operator+(float4 left, float4 right)
{
    return {fminf(left.x + right.x, 1), fminf(left.y + right.y, 1), fminf(left.z + right.z, 1),
            fminf(left.w + right.w, 1)};
}

__global__ void composite(const float4 *front, const float4 *back, float4 *result, int rows, int columns)
{
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (y < rows && x < columns) {
        const int at = y * columns + x;
        const float4 top = front[at];
        result[at] = top.w * top + (1 - top.w) * back[at];
    }
}

static __device__ void order(float &low, float &high)
{
    const float smaller = fminf(low, high);
    high = fmaxf(low, high);
    low = smaller;
}

__global__ void median(const float *from, float *into, int rows, int columns)
{
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= rows || x >= columns)
        return;
    if (y == 0 || y == rows - 1 || x == 0 || x == columns - 1) {
        into[y * columns + x] = from[y * columns + x];
        return;
    }
    float window[9];
    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            window[count++] = from[(y + dy) * columns + x + dx];
#pragma unroll
    for (int i = 0; i < 5; i++)
#pragma unroll
        for (int j = i + 1; j < 9; j++)
            order(window[i], window[j]);
    into[y * columns + x] = window[4];
}

static __device__ float between(float from, float to, float part)
{
    return from + part * (to - from);
}

struct Position {
    float z, y, x;
};

__global__ void resample(const float *source, const Position *places, float *result, int rows, int columns, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const Position place = places[i];
    const int z = int(floorf(place.z));
    const int y = int(floorf(place.y));
    const int x = int(floorf(place.x));
    const auto in_row = [&](int plane, int row) {
        const int at = (plane * rows + row) * columns + x;
        return between(source[at], source[at + 1], place.x - x);
    };
    const auto in_plane = [&](int plane) { return between(in_row(plane, y), in_row(plane, y + 1), place.y - y); };
    result[i] = between(in_plane(z), in_plane(z + 1), place.z - z);
}
