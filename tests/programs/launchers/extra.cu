struct Range {
  short low;
  double step;
};

namespace inner {
__global__ void ramp(double *out, Range range, unsigned count) {
  if (threadIdx.x < count) {
    out[threadIdx.x] = range.low + threadIdx.x * range.step;
  }
}
}  // namespace inner
