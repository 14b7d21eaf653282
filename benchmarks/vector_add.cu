// examples/vector_add in CUDA C, as the peer for build time.

#include <cstdio>

__global__ void add(const float *a, const float *b, float *sum, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        sum[i] = a[i] + b[i];
}

int main()
{
    const int count = 100000;
    static float host[3][count];
    float *device[3];
    for (int i = 0; i < count; i++)
        host[0][i] = i, host[1][i] = 2 * i;
    for (int which = 0; which < 3; which++) {
        cudaMalloc(&device[which], sizeof host[0]);
        cudaMemcpy(device[which], host[which], sizeof host[0], cudaMemcpyHostToDevice);
    }
    add<<<(count + 255) / 256, 256>>>(device[0], device[1], device[2], count);
    cudaMemcpy(host[2], device[2], sizeof host[0], cudaMemcpyDeviceToHost);
    for (int i = 0; i < count; i++)
        if (host[2][i] != host[0][i] + host[1][i])
            return 1;
    puts("vector add: ok");
}
