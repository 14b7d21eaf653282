// The kernels of ../ada/kernels.adb in CUDA C. Each takes its length as a last parameter.

#define TX int(threadIdx.x)
#define TY int(threadIdx.y)
#define BX int(blockIdx.x)
#define BY int(blockIdx.y)
#define INDEX int(blockIdx.x * blockDim.x + threadIdx.x)
#define STRIDE int(gridDim.x * blockDim.x)

__global__ void vector_add(const float *a, const float *b, float *sum, int n)
{
    const int i = INDEX;
    if (i < n)
        sum[i] = a[i] + b[i];
}

__global__ void saxpy(float a, const float *x, float *y, int n)
{
    const int i = INDEX;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

__global__ void reduce(const float *values, float *total, int n)
{
    float sum = 0;
#pragma unroll 4
    for (int i = INDEX; i < n; i += STRIDE)
        sum += values[i];
    for (int by = 16; by; by /= 2)
        sum += __shfl_down_sync(~0u, sum, by);
    if (threadIdx.x % 32 == 0)
        atomicAdd(total, sum);
}

__global__ void scan(const int *values, int *sums, int)
{
    __shared__ int totals[8];
    const int i = INDEX;
    int sum = values[i];
    for (int by = 1; by < 32; by *= 2) {
        const int other = __shfl_up_sync(~0u, sum, by);
        if (threadIdx.x % 32 >= by)
            sum += other;
    }
    if (threadIdx.x % 32 == 31)
        totals[threadIdx.x / 32] = sum;
    __syncthreads();
    for (int warp = 0; warp < 8; warp++)
        if (warp < threadIdx.x / 32)
            sum += totals[warp];
    sums[i] = sum;
}

__global__ void transpose(const float *from, float *into, int n)
{
    __shared__ float tile[32][33];
    for (int step = 0; step < 4; step++)
        tile[TY + 8 * step][TX] = from[(32 * BY + TY + 8 * step) * n + 32 * BX + TX];
    __syncthreads();
    for (int step = 0; step < 4; step++)
        into[(32 * BX + TY + 8 * step) * n + 32 * BY + TX] = tile[TX][TY + 8 * step];
}

__global__ void stencil(const float *from, float *into, int n)
{
    const int x = 32 * BX + TX, y = 8 * BY + TY, i = y * n + x;
    if (y >= 1 && y < n - 1 && x >= 1 && x < n - 1)
        into[i] = 0.2f * (from[i] + from[i - n] + from[i + n] + from[i - 1] + from[i + 1]);
}

__global__ void histogram(const unsigned char *values, int *bins, int n)
{
    __shared__ int local[256];
    local[TX] = 0;
    __syncthreads();
    // Written as `i < n; i += STRIDE`, the unrolled loop keeps a test between its loads, and each waits for the last.
    const int steps = (n - INDEX + STRIDE - 1) / STRIDE;
#pragma unroll 4
    for (int step = 0; step < steps; step++)
        atomicAdd(&local[values[INDEX + step * STRIDE]], 1);
    __syncthreads();
    atomicAdd(&bins[TX], local[TX]);
}

__global__ void n_body(const float4 *places, float4 *pulls, int n)
{
    __shared__ float4 tile[256];
    const float4 own = places[INDEX];
    float4 pull = {};
    for (int step = 0; step < n / 256; step++) {
        tile[TX] = places[256 * step + TX];
        __syncthreads();
        for (const float4 other : tile) {
            const float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
            const float r2 = dx * dx + dy * dy + dz * dz + 0.01f, f = other.w / (r2 * sqrtf(r2));
            pull = {pull.x + dx * f, pull.y + dy * f, pull.z + dz * f, 0};
        }
        __syncthreads();
    }
    pulls[INDEX] = pull;
}

static __device__ float normal(float d)
{
    const float k = 1 / (1 + 0.2316419f * fabsf(d));
    const float tail = 0.39894228f * expf(-0.5f * d * d) * k *
        (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
    return d > 0 ? 1 - tail : tail;
}

__global__ void black_scholes(const float *price, const float *strike, const float *years, float *call, float *put, int n)
{
    const float rate = 0.02f, volatility = 0.3f;
    const int i = INDEX;
    if (i < n) {
        const float s = price[i], x = strike[i], t = years[i], spread = volatility * sqrtf(t);
        const float d = (logf(s / x) + (rate + 0.5f * volatility * volatility) * t) / spread;
        const float n1 = normal(d), n2 = normal(d - spread), today = x * expf(-rate * t);
        call[i] = s * n1 - today * n2;
        put[i] = today * (1 - n2) - s * (1 - n1);
    }
}

__global__ void tiled_product(const float *a, const float *b, float *c, int n)
{
    __shared__ float left[32][32], right[32][32];
    const int row = 32 * BY + TY, column = 32 * BX + TX;
    float sum = 0;
    for (int step = 0; step < n / 32; step++) {
        left[TY][TX] = a[row * n + 32 * step + TX];
        right[TY][TX] = b[(32 * step + TY) * n + column];
        __syncthreads();
        for (int k = 0; k < 32; k++)
            sum += left[TY][k] * right[k][TX];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void register_product(const float *a, const float *b, float *c, int n)
{
    __shared__ float left[64][16], right[16][64];
    float sums[4][4] = {};
    for (int step = 0; step < n / 16; step++) {
        for (int part = 0; part < 4; part++) {
            left[TY + 16 * part][TX] = a[(64 * BY + TY + 16 * part) * n + 16 * step + TX];
            right[TY][TX + 16 * part] = b[(16 * step + TY) * n + 64 * BX + TX + 16 * part];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += left[4 * TY + i][k] * right[k][4 * TX + j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(64 * BY + 4 * TY + i) * n + 64 * BX + 4 * TX + j] = sums[i][j];
}
