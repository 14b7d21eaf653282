// The kernel of ../ada/automata.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

__global__ void life(const unsigned char *now, unsigned char *next, int rows, int columns)
{
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (y < rows && x < columns) {
        int alive = 0;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                alive += now[(y + dy + rows) % rows * columns + (x + dx + columns) % columns];
        next[y * columns + x] = alive == 3 || (alive == 4 && now[y * columns + x] == 1);
    }
}
