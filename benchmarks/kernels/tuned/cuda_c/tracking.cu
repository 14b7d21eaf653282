// The kernel of ../ada/tracking.adb in CUDA C. The sizes are the last parameters, and indices start at zero.

constexpr int state_size = 4;
constexpr int plot_size = 2;

template <int rows, int columns> struct Matrix {
    float at[rows][columns];
};

using StateVector = Matrix<state_size, 1>;
using StateMatrix = Matrix<state_size, state_size>;
using SensorMatrix = Matrix<plot_size, state_size>;
using PlotMatrix = Matrix<plot_size, plot_size>;
using Plot = Matrix<plot_size, 1>;

template <int rows, int columns>
static __device__ Matrix<rows, columns> operator+(Matrix<rows, columns> left, const Matrix<rows, columns> &right)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            left.at[i][j] += right.at[i][j];
    return left;
}

template <int rows, int columns>
static __device__ Matrix<rows, columns> operator-(Matrix<rows, columns> left, const Matrix<rows, columns> &right)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            left.at[i][j] -= right.at[i][j];
    return left;
}

template <int rows, int inner, int columns>
static __device__ Matrix<rows, columns> operator*(
    const Matrix<rows, inner> &left, const Matrix<inner, columns> &right)
{
    Matrix<rows, columns> product = {};
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            for (int k = 0; k < inner; k++)
                product.at[i][j] += left.at[i][k] * right.at[k][j];
    return product;
}

template <int rows, int columns> static __device__ Matrix<columns, rows> transposed(const Matrix<rows, columns> &item)
{
    Matrix<columns, rows> result;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            result.at[j][i] = item.at[i][j];
    return result;
}

static __device__ PlotMatrix inverted(const PlotMatrix &m)
{
    const float scale = 1 / (m.at[0][0] * m.at[1][1] - m.at[0][1] * m.at[1][0]);
    return {{{scale * m.at[1][1], -scale * m.at[0][1]}, {-scale * m.at[1][0], scale * m.at[0][0]}}};
}

template <typename Shape> static __device__ Shape load(const float *items, int index = 0)
{
    return reinterpret_cast<const Shape *>(items)[index];
}

__global__ void kalman_filter(const float *motion_data, const float *motion_noise_data, const float *sensor_data,
    const float *sensor_noise_data, const float *plots, const bool *seen, float *states, float *covariances,
    int scans, int n)
{
    const int target = blockIdx.x * blockDim.x + threadIdx.x;
    if (target >= n)
        return;
    const auto motion = load<StateMatrix>(motion_data);
    const auto motion_noise = load<StateMatrix>(motion_noise_data);
    const auto sensor = load<SensorMatrix>(sensor_data);
    const auto sensor_noise = load<PlotMatrix>(sensor_noise_data);
    auto state = load<StateVector>(states, target);
    auto covariance = load<StateMatrix>(covariances, target);
    for (int scan = 0; scan < scans; scan++) {
        state = motion * state;
        covariance = motion * covariance * transposed(motion) + motion_noise;
        if (seen[scan * n + target]) {
            const auto cross = covariance * transposed(sensor);
            const auto spread = sensor * cross + sensor_noise;
            const auto gain = cross * inverted(spread);
            state = state + gain * (load<Plot>(plots, scan * n + target) - sensor * state);
            covariance = covariance - gain * (sensor * covariance);
        }
    }
    reinterpret_cast<StateVector *>(states)[target] = state;
    reinterpret_cast<StateMatrix *>(covariances)[target] = covariance;
}
