// The kernel of ../ada/fluids.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

constexpr int directions = 9;

__global__ void lattice_boltzmann(
    float rate, const bool *solid, const float *from, float *into, int rows, int columns)
{
    const int step_x[directions] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
    const int step_y[directions] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
    const int opposite[directions] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
    const float share[directions] = {4.f / 9,  1.f / 9,  1.f / 9,  1.f / 9, 1.f / 9,
                                     1.f / 36, 1.f / 36, 1.f / 36, 1.f / 36};
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int cells = rows * columns;
    const int cell = y * columns + x;
    if (y >= rows || x >= columns || solid[cell])
        return;
    float arriving[directions];
    float density = 0;
    float vx = 0;
    float vy = 0;
#pragma unroll
    for (int d = 0; d < directions; d++) {
        const int source = cell - step_y[d] * columns - step_x[d];
        arriving[d] = from[solid[source] ? opposite[d] * cells + cell : d * cells + source];
        density += arriving[d];
        vx += step_x[d] * arriving[d];
        vy += step_y[d] * arriving[d];
    }
    vx /= density;
    vy /= density;
#pragma unroll
    for (int d = 0; d < directions; d++) {
        const float along = step_x[d] * vx + step_y[d] * vy;
        const float equilibrium =
            share[d] * density * (1 + 3 * along + 4.5f * (along * along) - 1.5f * (vx * vx + vy * vy));
        into[d * cells + cell] = arriving[d] + rate * (equilibrium - arriving[d]);
    }
}
