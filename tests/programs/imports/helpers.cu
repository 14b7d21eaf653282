// Its names and macros are also names in the CUDA C that bindgen writes.
#define READ 3
#define N 2

struct Text {
  float low, high;
};

__device__ float least(float value, int times) {
  return value * times + READ;
}

extern "C" __device__ void swap_ends(Text *range) {
  *range = {range->high, range->low};
}

static __device__ Text widened(Text range, const float &by) {
  return {range.low - by, range.high + by};
}

template <class Number>
__device__ Number twice(Number value) {
  return N * value;
}

__device__ int width_of(const float *) {
  return 32;
}

__device__ int width_of(const double *) {
  return 64;
}

template <class Number>
__device__ void add_to(Number *sum, const Number *value) {
  *sum += *value;
}

__device__ __int128 squared(__int128 value) {
  return value * value;
}

__device__ int kind_of(bool) {
  return 1;
}

__device__ int kind_of(char) {
  return 2;
}

__device__ int kind_of(signed char) {
  return 3;
}

__device__ int kind_of(unsigned char) {
  return 4;
}

__device__ int kind_of(long) {
  return 5;
}

__device__ float sum_of(const float4 *quad) {
  const float4 copy = *quad;
  return copy.x + copy.y + copy.z + copy.w;
}

__device__ const float &larger(const float &left, const float &right) {
  return left < right ? right : left;
}

__global__ void clear(float *value) {
  *value = 0;
}
