// The kernel of ../ada/solvers.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

constexpr int unknowns = 8;

static __device__ void factorize(float (&l)[unknowns][unknowns])
{
#pragma unroll
    for (int i = 0; i < unknowns; i++) {
#pragma unroll
        for (int j = 0; j <= i; j++) {
            float rest = l[i][j];
#pragma unroll
            for (int k = 0; k < j; k++)
                rest -= l[i][k] * l[j][k];
            l[i][j] = i == j ? sqrtf(rest) : rest / l[j][j];
        }
    }
}

static __device__ void substitute(const float (&l)[unknowns][unknowns], float (&values)[unknowns])
{
#pragma unroll
    for (int i = 0; i < unknowns; i++) {
#pragma unroll
        for (int k = 0; k < i; k++)
            values[i] -= l[i][k] * values[k];
        values[i] /= l[i][i];
    }
#pragma unroll
    for (int i = unknowns - 1; i >= 0; i--) {
#pragma unroll
        for (int k = i + 1; k < unknowns; k++)
            values[i] -= l[k][i] * values[k];
        values[i] /= l[i][i];
    }
}

__global__ void cholesky_solve(const float *a, const float *b, float *x, int n)
{
    const int problem = blockIdx.x * blockDim.x + threadIdx.x;
    if (problem >= n)
        return;
    float lower[unknowns][unknowns];
    float values[unknowns];
#pragma unroll
    for (int i = 0; i < unknowns; i++) {
#pragma unroll
        for (int j = 0; j <= i; j++)
            lower[i][j] = a[(i * unknowns + j) * n + problem];
        values[i] = b[i * n + problem];
    }
    factorize(lower);
    substitute(lower, values);
#pragma unroll
    for (int i = 0; i < unknowns; i++)
        x[i * n + problem] = values[i];
}
