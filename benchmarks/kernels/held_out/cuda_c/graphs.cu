// The kernel of ../ada/graphs.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

static __device__ int in_common(const int *targets, int left, int left_end, int right, int right_end)
{
    int count = 0;
    while (left < left_end && right < right_end) {
        if (targets[left] < targets[right]) {
            left++;
        } else if (targets[left] > targets[right]) {
            right++;
        } else {
            count++;
            left++;
            right++;
        }
    }
    return count;
}

// Both languages get the same data, in which vertices and edges are numbered from one.
__global__ void count_triangles(const int *starts, const int *sources, const int *targets, int *found, int n)
{
    const int edge = blockIdx.x * blockDim.x + threadIdx.x;
    if (edge < n) {
        const int low = sources[edge] - 1;
        const int high = targets[edge] - 1;
        found[edge] = in_common(targets, edge + 1, starts[low + 1] - 1, starts[high] - 1, starts[high + 1] - 1);
    }
}
