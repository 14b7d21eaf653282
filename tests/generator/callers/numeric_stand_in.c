// What tests/programs/typed_libraries calls of CUDA, cuBLAS and cuFFT, computed on the host by the
// definitions. It aborts at an argument that the libraries forbid, and at a handle not destroyed once.

#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef double complex Number;

// Memory. It is never used again, and only what is written takes room.

static const size_t DEVICE_BYTES = (size_t)1 << 30;
static char *device, *unused;

static bool is_on_device(const void *place) {
  return device <= (char *)place && (char *)place < unused;
}

int cudaMalloc(void **place, size_t bytes) {
  if (!device) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    device = unused = mmap(NULL, DEVICE_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0);
    assert(device != MAP_FAILED);
  }
  *place = unused;
  unused += (bytes / 256 + 1) * 256;
  return 0;
}

int cudaMemcpy(void *target, const void *source, size_t bytes) {
  memmove(target, source, bytes);
  return 0;
}

int cudaMemcpyAsync(void *target, const void *source, size_t bytes) {
  return cudaMemcpy(target, source, bytes);
}

int cudaMemcpy2D(char *target, size_t target_pitch, char *source, size_t source_pitch, size_t width,
                 size_t rows) {
  for (size_t row = 0; row < rows; row++) {
    memmove(target + row * target_pitch, source + row * source_pitch, width);
  }
  return 0;
}

int cudaMemsetAsync(void *target, int value, size_t bytes) {
  memset(target, value, bytes);
  return 0;
}

int cudaStreamCreate(void **stream) {
  return cudaMalloc(stream, 1);
}
int cudaStreamDestroy(void) {
  return 0;
}
int cudaStreamSynchronize(void) {
  return 0;
}
int cudaFree(void) {
  return 0;
}
int cudaThreadExchangeStreamCaptureMode(void) {
  return 0;
}

int cudaGetDevice(int *number) {
  *number = 0;
  return 0;
}

int cudaGetLastError(void) {
  return 0;
}
const char *cudaGetErrorString(void) {
  return "";
}
const char *cublasGetStatusString(void) {
  return "";
}

// Handles. A plan of cuFFT has one too.

typedef struct {
  bool is_alive;
  void *stream;
  bool has_scalars_on_device;
} Handle;

static int living_handles;

__attribute__((destructor)) static void check_that_none_is_left(void) {
  assert(living_handles == 0);
}

int cublasCreate_v2(Handle **handle) {
  *handle = calloc(1, sizeof(Handle));
  (*handle)->is_alive = true;
  living_handles++;
  return 0;
}

int cublasDestroy_v2(Handle *handle) {
  assert(handle->is_alive && !handle->has_scalars_on_device);
  handle->is_alive = false;
  living_handles--;
  return 0;
}

int cublasSetStream_v2(Handle *handle, void *stream) {
  assert(handle->is_alive);
  handle->stream = stream;
  return 0;
}

int cublasGetStream_v2(Handle *handle, void **stream) {
  *stream = handle->stream;
  return 0;
}

// Numbers, by BLAS's letters

typedef enum { S, D, C, Z } Kind;

static const size_t BYTES[] = {[S] = 4, [D] = 8, [C] = 8, [Z] = 16};
static const Kind REAL_OF[] = {[S] = S, [D] = D, [C] = S, [Z] = D};

static Number get(Kind kind, const void *items, long at) {
  assert((uintptr_t)items % BYTES[kind] == 0);
  if (kind == S) {
    return ((float *)items)[at];
  }
  if (kind == D) {
    return ((double *)items)[at];
  }
  return kind == C ? ((float complex *)items)[at] : ((Number *)items)[at];
}

static void put(Kind kind, void *items, long at, Number value) {
  assert((uintptr_t)items % BYTES[kind] == 0);
  if (kind == S) {
    ((float *)items)[at] = creal(value);
  }
  if (kind == D) {
    ((double *)items)[at] = creal(value);
  }
  if (kind == C) {
    ((float complex *)items)[at] = value;
  }
  if (kind == Z) {
    ((Number *)items)[at] = value;
  }
}

// cuBLAS

enum { PLAIN, TRANSPOSED, CONJUGATED };
enum { LOWER, UPPER };
enum { LEFT, RIGHT };

int cublasSetPointerMode_v2(Handle *handle, int mode) {
  handle->has_scalars_on_device = mode;
  return 0;
}

static void *scalar(Handle *handle, void *place) {
  assert(handle->is_alive && handle->has_scalars_on_device == is_on_device(place));
  return place;
}

// Of a matrix that is stored by columns, after the operation.
static Number element(Kind kind, void *a, long leading, int operation, int row, int column) {
  if (operation == PLAIN) {
    return get(kind, a, row + column * leading);
  }
  Number stored = get(kind, a, column + row * leading);
  return operation == CONJUGATED ? conj(stored) : stored;
}

static int gemm(Kind kind, int of_a, int of_b, int m, int n, int k, Number alpha, void *a, int lda, void *b,
                int ldb, Number beta, void *c, int ldc) {
  assert(lda >= (of_a == PLAIN ? m : k) && ldb >= (of_b == PLAIN ? k : n) && ldc >= m);
  assert(lda > 0 && ldb > 0 && ldc > 0);
  for (int row = 0; row < m; row++) {
    for (int column = 0; column < n; column++) {
      Number sum = 0;
      for (int at = 0; at < k; at++) {
        sum += element(kind, a, lda, of_a, row, at) * element(kind, b, ldb, of_b, at, column);
      }
      long place = row + (long)column * ldc;
      put(kind, c, place, alpha * sum + (beta == 0 ? 0 : beta * get(kind, c, place)));
    }
  }
  return 0;
}

static int trsm(Kind kind, int side, int part, int operation, int is_unit, int m, int n, void *a, int lda,
                void *b, int ldb) {
  int order = side == LEFT ? m : n, systems = side == LEFT ? n : m;
  long along = side == LEFT ? 1 : ldb, across = side == LEFT ? ldb : 1;
  assert(lda >= order && ldb >= m && lda > 0 && ldb > 0);
  bool is_lower = (part == LOWER) == (operation == PLAIN);
  bool goes_forward = is_lower == (side == LEFT);
  for (int system = 0; system < systems; system++) {
    for (int step = 0; step < order; step++) {
      int unknown = goes_forward ? step : order - 1 - step;
      Number rest = get(kind, b, system * across + unknown * along);
      for (int earlier = 0; earlier < step; earlier++) {
        int known = goes_forward ? earlier : order - 1 - earlier;
        Number factor = side == LEFT ? element(kind, a, lda, operation, unknown, known)
                                     : element(kind, a, lda, operation, known, unknown);
        rest -= factor * get(kind, b, system * across + known * along);
      }
      if (!is_unit) {
        rest /= element(kind, a, lda, operation, unknown, unknown);
      }
      put(kind, b, system * across + unknown * along, rest);
    }
  }
  return 0;
}

static double absolute_parts(Number value) {
  return fabs(creal(value)) + fabs(cimag(value));
}

#define SCALAR(K, place) get(K, scalar(h, place), 0)

#define DOT_AND_GER(K, DOT, GER, OPERATION)                                                               \
  int DOT(Handle *h, int n, void *x, int incx, void *y, int incy, void *result) {                         \
    assert(incx == 1 && incy == 1);                                                                       \
    return gemm(K, OPERATION, PLAIN, 1, 1, n, 1, x, n, y, n, 0, scalar(h, result), 1);                    \
  }                                                                                                       \
  int GER(Handle *h, int m, int n, void *alpha, void *x, int incx, void *y, int incy, void *a, int lda) { \
    assert(incx == 1 && incy == 1);                                                                       \
    return gemm(K, PLAIN, OPERATION, m, n, 1, SCALAR(K, alpha), x, m, y, n, 1, a, lda);                   \
  }

#define ROUTINES(K, NRM2, ASUM, IAMAX)                                                                      \
  int NRM2(Handle *h, int n, void *x, int incx, void *result) {                                             \
    double sum = 0;                                                                                         \
    for (int at = 0; at < n; at++)                                                                          \
      sum += pow(cabs(get(K, x, at * incx)), 2);                                                            \
    put(REAL_OF[K], scalar(h, result), 0, sqrt(sum));                                                       \
    return 0;                                                                                               \
  }                                                                                                         \
  int ASUM(Handle *h, int n, void *x, int incx, void *result) {                                             \
    double sum = 0;                                                                                         \
    for (int at = 0; at < n; at++)                                                                          \
      sum += absolute_parts(get(K, x, at * incx));                                                          \
    put(REAL_OF[K], scalar(h, result), 0, sum);                                                             \
    return 0;                                                                                               \
  }                                                                                                         \
  int IAMAX(Handle *h, int n, void *x, int incx, int *result) {                                             \
    int best = 0;                                                                                           \
    for (int at = 0; at < n; at++)                                                                          \
      if (absolute_parts(get(K, x, at * incx)) > absolute_parts(get(K, x, best * incx)))                    \
        best = at;                                                                                          \
    *(int *)scalar(h, result) = best + 1;                                                                   \
    return 0;                                                                                               \
  }                                                                                                         \
  int cublas##K##scal_v2(Handle *h, int n, void *alpha, void *x, int incx) {                                \
    for (int at = 0; at < n; at++)                                                                          \
      put(K, x, at *incx, SCALAR(K, alpha) * get(K, x, at * incx));                                         \
    return 0;                                                                                               \
  }                                                                                                         \
  int cublas##K##axpy_v2(Handle *h, int n, void *alpha, void *x, int incx, void *y, int incy) {             \
    for (int at = 0; at < n; at++)                                                                          \
      put(K, y, at *incy, get(K, y, at *incy) + SCALAR(K, alpha) * get(K, x, at * incx));                   \
    return 0;                                                                                               \
  }                                                                                                         \
  int cublas##K##gemv_v2(Handle *h, int of_a, int m, int n, void *alpha, void *a, int lda, void *x,         \
                         int incx, void *beta, void *y, int incy) {                                         \
    assert(incx == 1 && incy == 1);                                                                         \
    int rows = of_a == PLAIN ? m : n, columns = of_a == PLAIN ? n : m;                                      \
    return gemm(K, of_a, PLAIN, rows, 1, columns, SCALAR(K, alpha), a, lda, x, columns, SCALAR(K, beta), y, \
                rows);                                                                                      \
  }                                                                                                         \
  int cublas##K##gemm_v2(Handle *h, int of_a, int of_b, int m, int n, int k, void *alpha, void *a, int lda, \
                         void *b, int ldb, void *beta, void *c, int ldc) {                                  \
    return gemm(K, of_a, of_b, m, n, k, SCALAR(K, alpha), a, lda, b, ldb, SCALAR(K, beta), c, ldc);         \
  }                                                                                                         \
  int cublas##K##trsv_v2(Handle *h, int part, int of_a, int is_unit, int n, void *a, int lda, void *x,      \
                         int incx) {                                                                        \
    assert(h->is_alive &&incx == 1);                                                                        \
    return trsm(K, LEFT, part, of_a, is_unit, n, 1, a, lda, x, n);                                          \
  }                                                                                                         \
  int cublas##K##trsm_v2(Handle *h, int side, int part, int of_a, int is_unit, int m, int n, void *alpha,   \
                         void *a, int lda, void *b, int ldb) {                                              \
    assert(SCALAR(K, alpha) == 1);                                                                          \
    return trsm(K, side, part, of_a, is_unit, m, n, a, lda, b, ldb);                                        \
  }

DOT_AND_GER(S, cublasSdot_v2, cublasSger_v2, TRANSPOSED)
DOT_AND_GER(D, cublasDdot_v2, cublasDger_v2, TRANSPOSED)
DOT_AND_GER(C, cublasCdotu_v2, cublasCgeru_v2, TRANSPOSED)
DOT_AND_GER(Z, cublasZdotu_v2, cublasZgeru_v2, TRANSPOSED)
DOT_AND_GER(C, cublasCdotc_v2, cublasCgerc_v2, CONJUGATED)
DOT_AND_GER(Z, cublasZdotc_v2, cublasZgerc_v2, CONJUGATED)
ROUTINES(S, cublasSnrm2_v2, cublasSasum_v2, cublasIsamax_v2)
ROUTINES(D, cublasDnrm2_v2, cublasDasum_v2, cublasIdamax_v2)
ROUTINES(C, cublasScnrm2_v2, cublasScasum_v2, cublasIcamax_v2)
ROUTINES(Z, cublasDznrm2_v2, cublasDzasum_v2, cublasIzamax_v2)

// cuFFT

enum { C2C = 0x29, R2C = 0x2a, C2R = 0x2c, Z2Z = 0x69, D2Z = 0x6a, Z2D = 0x6c };
enum { FORWARD = -1, INVERSE = 1, MOST_PLANS = 4096 };

typedef struct {
  bool is_embedded;
  long stride, distance;
} Layout;

typedef struct {
  Handle *handle;
  int type;
  long lengths[3];  // The first are one if there are fewer.
  long batch;
  Layout input, output;
} Plan;

static Plan plans[MOST_PLANS];
static int plan_count;

int cufftCreate(int *plan) {
  assert(plan_count < MOST_PLANS);
  *plan = plan_count++;
  return cublasCreate_v2(&plans[*plan].handle);
}

int cufftDestroy(int plan) {
  return cublasDestroy_v2(plans[plan].handle);
}
int cufftSetStream(int plan, void *stream) {
  return cublasSetStream_v2(plans[plan].handle, stream);
}

int cufftMakePlanMany64(int plan, int rank, long *lengths, long *inembed, long istride, long idist,
                        long *onembed, long ostride, long odist, int type, long batch) {
  bool is_embedded = inembed && onembed;
  assert(batch > 0 && (rank == 1 || !is_embedded));
  plans[plan] = (Plan){plans[plan].handle,           type, {1, 1, 1}, batch, {is_embedded, istride, idist},
                       {is_embedded, ostride, odist}};
  for (int axis = 0; axis < rank; axis++) {
    assert(lengths[axis] > 0);
    plans[plan].lengths[3 - rank + axis] = lengths[axis];
  }
  return 0;
}

static long place_in(Layout layout, long signal, long signal_length, long at) {
  return layout.is_embedded ? signal * layout.distance + at * layout.stride : signal * signal_length + at;
}

static int execute(int number, int type, Kind from, void *input, Kind to, void *output, int sign) {
  Plan plan = plans[number];
  assert(plan.handle->is_alive && plan.type == type);
  long planes = plan.lengths[0], rows = plan.lengths[1], columns = plan.lengths[2];
  long lines = planes * rows, half = columns / 2 + 1;
  bool reads_half = type == C2R || type == Z2D;
  long read = reads_half ? half : columns;
  long written = type == R2C || type == D2Z ? half : columns;

  for (long signal = 0; signal < plan.batch; signal++) {
    Number given[lines * read];
    for (long at = 0; at < lines * read; at++) {
      long place = place_in(plan.input, signal, lines * read, at);
      given[at] = get(from, input, place);
      if (reads_half) {
        put(from, input, place, NAN);
      }
    }
    for (long k = 0; k < lines * written; k++) {
      Number sum = 0;
      for (long j = 0; j < lines * read; j++) {
        long column = j % read;
        double turns = (double)((j / read / rows) * (k / written / rows) % planes) / planes +
                       (double)((j / read % rows) * (k / written % rows) % rows) / rows +
                       (double)(column * (k % written) % columns) / columns;
        // Then it stands for its conjugate too, and only the real part of the sum is kept.
        bool counts_twice = reads_half && column != 0 && 2 * column != columns;
        sum += (counts_twice ? 2 : 1) * given[j] * cexp(sign * 2 * M_PI * I * turns);
      }
      put(to, output, place_in(plan.output, signal, lines * written, k), sum);
    }
  }
  return 0;
}

int cufftExecC2C(int plan, void *in, void *out, int sign) {
  return execute(plan, C2C, C, in, C, out, sign);
}
int cufftExecZ2Z(int plan, void *in, void *out, int sign) {
  return execute(plan, Z2Z, Z, in, Z, out, sign);
}
int cufftExecR2C(int plan, void *in, void *out) {
  return execute(plan, R2C, S, in, C, out, FORWARD);
}
int cufftExecD2Z(int plan, void *in, void *out) {
  return execute(plan, D2Z, D, in, Z, out, FORWARD);
}
int cufftExecC2R(int plan, void *in, void *out) {
  return execute(plan, C2R, C, in, S, out, INVERSE);
}
int cufftExecZ2D(int plan, void *in, void *out) {
  return execute(plan, Z2D, Z, in, D, out, INVERSE);
}
