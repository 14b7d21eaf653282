// The kernels of ../ada/particles.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

#include <cfloat>

constexpr int features = 8;

// The centres are numbered from one, as in Ada.
__global__ void nearest_centre(const float *points, const float *centres, int *nearest, int n, int centre_count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float point[features];
    for (int feature = 0; feature < features; feature++)
        point[feature] = points[i * features + feature];
    int best = 0;
    float shortest = FLT_MAX;
#pragma unroll 4
    for (int centre = 0; centre < centre_count; centre++) {
        float distance = 0;
        for (int feature = 0; feature < features; feature++) {
            const float apart = point[feature] - centres[centre * features + feature];
            distance += apart * apart;
        }
        if (distance < shortest) {
            shortest = distance;
            best = centre;
        }
        if (shortest == 0)
            break;
    }
    nearest[i] = best + 1;
}

static __device__ float3 operator+(float3 left, float3 right)
{
    return {left.x + right.x, left.y + right.y, left.z + right.z};
}

static __device__ float3 operator-(float3 left, float3 right)
{
    return {left.x - right.x, left.y - right.y, left.z - right.z};
}

static __device__ float3 operator*(float scale, float3 right)
{
    return {scale * right.x, scale * right.y, scale * right.z};
}

static __device__ float dot(float3 left, float3 right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

__global__ void forces(const float3 *places, const float *masses, float3 *pulls, int n)
{
    const float softening = 0.01f;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float3 pull = {};
        for (int j = 0; j < n; j++) {
            const float3 apart = places[j] - places[i];
            const float square = dot(apart, apart) + softening;
            pull = pull + masses[j] / (square * sqrtf(square)) * apart;
        }
        pulls[i] = pull;
    }
}

static __device__ float next_random(unsigned &state)
{
    state = state * 1664525u + 1013904223u;
    return float(state >> 20) / 4096;
}

__global__ void monte_carlo(int throws, const unsigned *seeds, int *hits, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned state = seeds[i];
    int inside = 0;
#pragma unroll 8
    for (int thrown = 0; thrown < throws; thrown++) {
        const float x = next_random(state);
        const float y = next_random(state);
        if (x * x + y * y < 1)
            inside++;
    }
    hits[i] = inside;
}
