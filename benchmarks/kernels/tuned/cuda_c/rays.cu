// The kernel of ../ada/rays.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

static __device__ float3 operator-(float3 left, float3 right)
{
    return {left.x - right.x, left.y - right.y, left.z - right.z};
}

static __device__ float3 operator*(float left, float3 right)
{
    return {left * right.x, left * right.y, left * right.z};
}

static __device__ float dot(float3 left, float3 right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

__global__ void cast_rays(
    const float3 *directions, const float3 *centres, const float *radii, float *depths, int n, int spheres)
{
    const int ray = blockIdx.x * blockDim.x + threadIdx.x;
    if (ray >= n)
        return;
    float3 heading = directions[ray];
    heading = 1 / sqrtf(dot(heading, heading)) * heading;
    float nearest = 100;
#pragma unroll 8
    for (int sphere = 0; sphere < spheres; sphere++) {
        const float along = dot(centres[sphere], heading);
        const float3 aside = centres[sphere] - along * heading;
        const float inside = radii[sphere] * radii[sphere] - dot(aside, aside);
        if (inside > 0 && along > radii[sphere])
            nearest = fminf(nearest, along - sqrtf(inside));
    }
    depths[ray] = nearest;
}
