// The kernel of ../ada/meshes.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

struct Vertex {
    float3 position, normal;
};

struct alignas(16) Transform {
    float3 x_axis, y_axis, z_axis, origin;
};

static __device__ float3 operator+(float3 left, float3 right)
{
    return {left.x + right.x, left.y + right.y, left.z + right.z};
}

static __device__ float3 operator*(float left, float3 right)
{
    return {left * right.x, left * right.y, left * right.z};
}

static __device__ float3 unit(float3 item)
{
    return 1 / sqrtf(item.x * item.x + item.y * item.y + item.z * item.z) * item;
}

static __device__ Transform operator+(Transform left, Transform right)
{
    return {left.x_axis + right.x_axis, left.y_axis + right.y_axis, left.z_axis + right.z_axis,
            left.origin + right.origin};
}

static __device__ Transform operator*(float left, Transform right)
{
    return {left * right.x_axis, left * right.y_axis, left * right.z_axis, left * right.origin};
}

static __device__ float3 turned(float3 item, Transform by)
{
    return item.x * by.x_axis + item.y * by.y_axis + item.z * by.z_axis;
}

// Both languages get the same data, in which bones are numbered from one.
__global__ void skin_mesh(
    const Transform *pose, const int4 *bones, const float4 *weights, const Vertex *at_rest, Vertex *posed, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        const int4 bone = bones[i];
        const float4 weight = weights[i];
        const Transform blend = weight.x * pose[bone.x - 1] + weight.y * pose[bone.y - 1] +
            weight.z * pose[bone.z - 1] + weight.w * pose[bone.w - 1];
        const Vertex vertex = at_rest[i];
        posed[i] = {turned(vertex.position, blend) + blend.origin, unit(turned(vertex.normal, blend))};
    }
}
