// The kernels of ../ada/physics.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

__global__ void kepler(const double *means, const double *shapes, double *anomalies, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        const double e = shapes[i];
        double anomaly = 3.141592653589793;
        for (int attempt = 0; attempt < 30; attempt++) {
            const double step = (anomaly - e * sin(anomaly) - means[i]) / (1 - e * cos(anomaly));
            anomaly -= step;
            if (fabs(step) < 1e-12)
                break;
        }
        anomalies[i] = anomaly;
    }
}
