// The kernel of ../ada/video.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

#include <climits>

constexpr int tile_side = 8;
constexpr int reach = 7;

struct Vector {
    int down, across;
};

struct Tile {
    unsigned char pixels[tile_side][tile_side];
};

static __device__ Tile tile_at(const unsigned char *image, int width, int top, int left)
{
    Tile result;
#pragma unroll
    for (int y = 0; y < tile_side; y++) {
        const unsigned char *line = image + (top + y) * width + left;
#pragma unroll
        for (int x = 0; x < tile_side; x++)
            result.pixels[y][x] = line[x];
    }
    return result;
}

static __device__ int difference(const Tile &a, const Tile &b)
{
    int sum = 0;
#pragma unroll
    for (int y = 0; y < tile_side; y++) {
#pragma unroll
        for (int x = 0; x < tile_side; x++)
            sum += abs(a.pixels[y][x] - b.pixels[y][x]);
    }
    return sum;
}

__global__ void motion_search(
    const unsigned char *previous, const unsigned char *current, Vector *motion, int *costs, int height, int width)
{
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int columns = width / tile_side;
    if (row >= height / tile_side || column >= columns)
        return;
    const int top = row * tile_side;
    const int left = column * tile_side;
    const Tile wanted = tile_at(current, width, top, left);
    int least = INT_MAX;
    Vector best = {0, 0};
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            const int y = top + down;
            const int x = left + across;
            if (y >= 0 && y <= height - tile_side && x >= 0 && x <= width - tile_side) {
                const int cost = difference(wanted, tile_at(previous, width, y, x));
                if (cost < least) {
                    least = cost;
                    best = {down, across};
                }
            }
        }
    }
    motion[row * columns + column] = best;
    costs[row * columns + column] = least;
}
