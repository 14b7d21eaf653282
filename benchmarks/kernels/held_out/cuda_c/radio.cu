// The kernel of ../ada/radio.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

constexpr int frame_length = 228;
constexpr int states = 16;
constexpr unsigned first_taps = 0b11001;
constexpr unsigned second_taps = 0b11011;
constexpr int unreachable = 1000000;

static __device__ bool is_odd(unsigned bits)
{
    bool result = false;
#pragma unroll
    for (int place = 0; place < 5; place++)
        result ^= bits >> place & 1;
    return result;
}

static __device__ int cost(char2 heard, unsigned sent)
{
    return (is_odd(sent & first_taps) ? heard.x : -heard.x) + (is_odd(sent & second_taps) ? heard.y : -heard.y);
}

__global__ void viterbi_decode(const char2 *received, unsigned char *decoded, int n)
{
    const int frame = blockIdx.x * blockDim.x + threadIdx.x;
    if (frame >= n)
        return;
    int best[states];
    unsigned short from_upper[frame_length];
#pragma unroll
    for (int s = 0; s < states; s++)
        best[s] = s == 0 ? 0 : unreachable;
    for (int step = 0; step < frame_length; step++) {
        const char2 heard = received[step * n + frame];
        int before[states];
        unsigned choices = 0;
#pragma unroll
        for (int s = 0; s < states; s++)
            before[s] = best[s];
#pragma unroll
        for (int s = 0; s < states; s++) {
            const int lower = before[s / 2] + cost(heard, s);
            const int upper = before[s / 2 + states / 2] + cost(heard, s + states);
            best[s] = min(lower, upper);
            choices |= (upper < lower) << s;
        }
        from_upper[step] = choices;
    }
    unsigned current = 0;
    for (int step = frame_length - 1; step >= 0; step--) {
        decoded[step * n + frame] = current % 2;
        current = current / 2 + (from_upper[step] >> current & 1) * (states / 2);
    }
}
