// The kernel of ../ada/floods.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

constexpr float gravity = 9.81f;

enum Axis { X, Y };

struct Water {
    float depth, flow_x, flow_y;
};

static __device__ Water operator+(Water left, Water right)
{
    return {left.depth + right.depth, left.flow_x + right.flow_x, left.flow_y + right.flow_y};
}

static __device__ Water operator-(Water left, Water right)
{
    return {left.depth - right.depth, left.flow_x - right.flow_x, left.flow_y - right.flow_y};
}

static __device__ Water operator*(float left, Water right)
{
    return {left * right.depth, left * right.flow_x, left * right.flow_y};
}

static __device__ float velocity(Water cell, Axis along)
{
    return (along == X ? cell.flow_x : cell.flow_y) / cell.depth;
}

static __device__ float wave_speed(Water cell, Axis along)
{
    return fabsf(velocity(cell, along)) + sqrtf(gravity * cell.depth);
}

static __device__ Water mirrored(Water cell, Axis along)
{
    return along == X ? Water{cell.depth, -cell.flow_x, cell.flow_y} : Water{cell.depth, cell.flow_x, -cell.flow_y};
}

static __device__ Water flux(Water cell, Axis along)
{
    const float pressure = 0.5f * gravity * (cell.depth * cell.depth);
    Water result = velocity(cell, along) * cell;
    if (along == X)
        result.flow_x += pressure;
    else
        result.flow_y += pressure;
    return result;
}

static __device__ Water flux_between(Water low, Water high, Axis along)
{
    const float speed = fmaxf(wave_speed(low, along), wave_speed(high, along));
    return 0.5f * (flux(low, along) + flux(high, along) - speed * (high - low));
}

__global__ void shallow_water(float ratio, const Water *from, Water *into, int rows, int columns)
{
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows || column >= columns)
        return;
    const int cell = row * columns + column;
    const Water own = from[cell];
    const Water east = column + 1 < columns ? from[cell + 1] : mirrored(own, X);
    const Water west = column > 0 ? from[cell - 1] : mirrored(own, X);
    const Water south = row + 1 < rows ? from[cell + columns] : mirrored(own, Y);
    const Water north = row > 0 ? from[cell - columns] : mirrored(own, Y);
    const Water outflow = flux_between(own, east, X) - flux_between(west, own, X) + flux_between(own, south, Y) -
        flux_between(north, own, Y);
    into[cell] = own - ratio * outflow;
}
