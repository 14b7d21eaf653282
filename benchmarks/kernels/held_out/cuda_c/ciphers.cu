// The kernel of ../ada/ciphers.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

struct alignas(16) Block {
    unsigned words[16];
};

static __device__ unsigned rotate_left(unsigned word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static __device__ void quarter_round(unsigned &a, unsigned &b, unsigned &c, unsigned &d)
{
    a += b;
    d = rotate_left(d ^ a, 16);
    c += d;
    b = rotate_left(b ^ c, 12);
    a += b;
    d = rotate_left(d ^ a, 8);
    c += d;
    b = rotate_left(b ^ c, 7);
}

static __device__ Block key_stream(Block start)
{
    Block stream = start;
    unsigned *state = stream.words;
#pragma unroll
    for (int double_round = 0; double_round < 10; double_round++) {
        quarter_round(state[0], state[4], state[8], state[12]);
        quarter_round(state[1], state[5], state[9], state[13]);
        quarter_round(state[2], state[6], state[10], state[14]);
        quarter_round(state[3], state[7], state[11], state[15]);
        quarter_round(state[0], state[5], state[10], state[15]);
        quarter_round(state[1], state[6], state[11], state[12]);
        quarter_round(state[2], state[7], state[8], state[13]);
        quarter_round(state[3], state[4], state[9], state[14]);
    }
    for (int k = 0; k < 16; k++)
        state[k] += start.words[k];
    return stream;
}

static __device__ Block operator^(Block left, Block right)
{
    for (int k = 0; k < 16; k++)
        left.words[k] ^= right.words[k];
    return left;
}

// The counter starts at one, as in Ada.
__global__ void chacha20(const unsigned *key, const unsigned *nonce, const unsigned *input, unsigned *output, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Block start = {{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}};
    for (int k = 0; k < 8; k++)
        start.words[4 + k] = key[k];
    start.words[12] = i + 1;
    for (int k = 0; k < 3; k++)
        start.words[13 + k] = nonce[k];
    reinterpret_cast<Block *>(output)[i] = reinterpret_cast<const Block *>(input)[i] ^ key_stream(start);
}
