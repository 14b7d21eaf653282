/* The calls of CUDA's runtime that the simulator supports. Work is done when it is queued, which is
   one of the orders that streams allow. */

#define _GNU_SOURCE
#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "simulator.h"

enum { usual_shared_bytes = 48 << 10, most_shared_bytes = 96 << 10 };

struct CUstream_st { unsigned flags; int priority; };
struct CUevent_st { unsigned flags; double recorded_at; };

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static cudaError_t kernel_failure; /* As on a GPU, every later call fails with it. */
static _Thread_local cudaError_t last_error;
static struct shared_limit { const void *kernel; size_t bytes; struct shared_limit *next; } *shared_limits;

static cudaError_t leave(cudaError_t status)
{
    pthread_mutex_unlock(&lock);
    return status ? last_error = status : status;
}

/* The body of every call: under the lock, and not after a kernel's failure. */
#define CALL(...) \
    { \
        pthread_mutex_lock(&lock); \
        return leave(kernel_failure ? kernel_failure : (cudaError_t)(__VA_ARGS__)); \
    }
#define SUCCEED(...) CALL((void)(__VA_ARGS__), cudaSuccess)
#define ON_DEVICE(number, ...) CALL((number) ? cudaErrorInvalidDevice : (__VA_ARGS__))

/* ---- Errors and the device ---- */

cudaError_t cudaPeekAtLastError(void) { return kernel_failure ? kernel_failure : last_error; }

cudaError_t cudaGetLastError(void)
{
    const cudaError_t status = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return status;
}

static struct cudaDeviceProp properties(void)
{
    return (struct cudaDeviceProp){
        .name = "bindgen's simulator", .major = 7, .minor = 5, .multiProcessorCount = 1, .warpSize = 32,
        .totalGlobalMem = (size_t)sysconf(_SC_PHYS_PAGES) * getpagesize(), .totalConstMem = 64 << 10,
        .sharedMemPerBlock = usual_shared_bytes, .sharedMemPerBlockOptin = most_shared_bytes,
        .maxThreadsPerBlock = 1024, .maxThreadsPerMultiProcessor = 1024, .maxThreadsDim = {1024, 1024, 64},
        .maxGridSize = {0x7FFFFFFF, 65535, 65535}, .canMapHostMemory = 1, .unifiedAddressing = 1, .managedMemory = 1};
}

static cudaError_t attribute(int *value, enum cudaDeviceAttr which)
{
    const struct cudaDeviceProp all = properties();
    switch (which) {
    case cudaDevAttrMaxThreadsPerBlock: return *value = all.maxThreadsPerBlock, cudaSuccess;
    case cudaDevAttrMaxSharedMemoryPerBlock: return *value = all.sharedMemPerBlock, cudaSuccess;
    case cudaDevAttrWarpSize: return *value = all.warpSize, cudaSuccess;
    case cudaDevAttrMultiProcessorCount: return *value = all.multiProcessorCount, cudaSuccess;
    case cudaDevAttrComputeCapabilityMajor: return *value = all.major, cudaSuccess;
    case cudaDevAttrComputeCapabilityMinor: return *value = all.minor, cudaSuccess;
    case cudaDevAttrManagedMemory: return *value = all.managedMemory, cudaSuccess;
    default: return cudaErrorNotSupported;
    }
}

cudaError_t cudaRuntimeGetVersion(int *version) { return *version = CUDART_VERSION, cudaSuccess; }
cudaError_t cudaDriverGetVersion(int *version) { return *version = CUDART_VERSION, cudaSuccess; }
cudaError_t cudaDeviceReset(void) { return kernel_failure = last_error = cudaSuccess; }
cudaError_t cudaDeviceSynchronize(void) SUCCEED(0)
cudaError_t cudaGetDeviceCount(int *count) SUCCEED(*count = 1)
cudaError_t cudaGetDevice(int *device) SUCCEED(*device = 0)
cudaError_t cudaSetDevice(int device) ON_DEVICE(device, cudaSuccess)
cudaError_t cudaSetDeviceFlags(unsigned flags) SUCCEED(flags)
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) SUCCEED(0)
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *all, int device) ON_DEVICE(device, *all = properties(), 0)
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int device) ON_DEVICE(device, attribute(value, which))
cudaError_t cudaMemGetInfo(size_t *available, size_t *total) SUCCEED(*available = *total = properties().totalGlobalMem)

/* ---- Memory ---- */

static cudaError_t allocate(void **start, enum memory_kind kind, size_t size)
{
    *start = size ? allocate_memory(kind, size) : 0;
    return *start || !size ? cudaSuccess : cudaErrorMemoryAllocation;
}

static cudaError_t release(void *start, _Bool is_page_locked)
{
    return !start || free_memory(start, is_page_locked) ? cudaSuccess : cudaErrorInvalidValue;
}

static _Bool fits(const void *start, size_t size, _Bool must_be_known)
{
    size_t room;
    const enum memory_kind kind = memory_at(start, &room);
    return start && size <= room && (kind != unknown_memory || !must_be_known);
}

/* With no source, it fills with `value`. */
static cudaError_t transfer(char *to, size_t to_pitch, const char *from, size_t from_pitch, size_t width,
                            size_t height, enum cudaMemcpyKind kind, int value)
{
    if (!width || !height)
        return cudaSuccess;
    const size_t to_size = (height - 1) * to_pitch + width, from_size = (height - 1) * from_pitch + width;
    const _Bool within = kind == cudaMemcpyDeviceToDevice;
    if (width > to_pitch || (from && width > from_pitch))
        return cudaErrorInvalidPitchValue;
    if (!fits(to, to_size, within || kind == cudaMemcpyHostToDevice) ||
        (value < 0 && !fits(from, from_size, within || kind == cudaMemcpyDeviceToHost)))
        return cudaErrorInvalidValue;
    open_device_memory(to, to_size, 1), open_device_memory(from, from_size, 1);
    for (size_t row = 0; row < height; row++)
        from ? memmove(to + row * to_pitch, from + row * from_pitch, width) : memset(to + row * to_pitch, value, width);
    open_device_memory(to, to_size, 0), open_device_memory(from, from_size, 0);
    return cudaSuccess;
}

#define COPY(to, to_pitch, from, from_pitch, width, height) CALL(transfer(to, to_pitch, from, from_pitch, width, height, kind, -1))
#define FILL(pitch, width, height) CALL(transfer(to, pitch, 0, 0, width, height, cudaMemcpyHostToDevice, value & 0xFF))

static cudaError_t copy_symbol(const void *symbol, size_t offset, void *to, const void *from, size_t size)
{
    for (const struct cuda_constant *each = cuda_constants; each->host; each++)
        if (each->host == symbol) {
            char *place = (char *)each->device + offset;
            if (offset + size > each->size)
                return cudaErrorInvalidValue;
            return transfer(to ? to : place, size, from ? from : place, size, size, 1, cudaMemcpyDefault, -1);
        }
    return cudaErrorInvalidSymbol;
}

static cudaError_t describe(struct cudaPointerAttributes *found, const void *address)
{
    size_t room;
    const enum memory_kind kind = memory_at(address, &room);
    *found = (struct cudaPointerAttributes){.type = (enum cudaMemoryType)kind};
    found->devicePointer = kind == unknown_memory ? 0 : (void *)address;
    found->hostPointer = kind == device_memory ? 0 : (void *)address;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **start, size_t size) CALL(allocate(start, device_memory, size))
cudaError_t cudaMallocAsync(void **start, size_t size, cudaStream_t stream) CALL(allocate(start, device_memory, size))
cudaError_t cudaMallocManaged(void **start, size_t size, unsigned flags) CALL(allocate(start, managed_memory, size))
cudaError_t cudaMallocHost(void **start, size_t size) CALL(allocate(start, page_locked_memory, size))
cudaError_t cudaHostAlloc(void **start, size_t size, unsigned flags) CALL(allocate(start, page_locked_memory, size))
cudaError_t cudaMallocPitch(void **start, size_t *pitch, size_t width, size_t height)
    CALL(allocate(start, device_memory, (*pitch = (width + 511) / 512 * 512) * height))
cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags) SUCCEED(*on_device = on_host)
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *found, const void *address) CALL(describe(found, address))
cudaError_t cudaFree(void *start) CALL(release(start, 0))
cudaError_t cudaFreeAsync(void *start, cudaStream_t stream) CALL(release(start, 0))
cudaError_t cudaFreeHost(void *start) CALL(release(start, 1))
cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) COPY(to, size, from, size, size, 1)
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
    COPY(to, size, from, size, size, 1)
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind) COPY(to, to_pitch, from, from_pitch, width, height)
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                              enum cudaMemcpyKind kind, cudaStream_t stream) COPY(to, to_pitch, from, from_pitch, width, height)
cudaError_t cudaMemset(void *to, int value, size_t size) FILL(size, size, 1)
cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) FILL(size, size, 1)
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) FILL(pitch, width, height)
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind)
    CALL(copy_symbol(symbol, offset, 0, from, size))
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind)
    CALL(copy_symbol(symbol, offset, to, 0, size))

/* ---- Streams and events ---- */

static cudaError_t new_stream(cudaStream_t *stream, unsigned flags, int priority)
{
    return (*stream = malloc(sizeof **stream)) ? **stream = (struct CUstream_st){flags, priority}, 0 : cudaErrorMemoryAllocation;
}

static cudaError_t new_event(cudaEvent_t *event, unsigned flags)
{
    return (*event = malloc(sizeof **event)) ? **event = (struct CUevent_st){flags, 0}, 0 : cudaErrorMemoryAllocation;
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static _Bool is_timed(cudaEvent_t event)
{
    return event && event->recorded_at && !(event->flags & cudaEventDisableTiming);
}

#define IF_VALID(is_valid, ...) CALL((is_valid) ? ((void)(__VA_ARGS__), cudaSuccess) : cudaErrorInvalidResourceHandle)
#define IS_CREATED(stream) ((stream) > cudaStreamPerThread)

cudaError_t cudaStreamCreate(cudaStream_t *stream) CALL(new_stream(stream, 0, 0))
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) CALL(new_stream(stream, flags, 0))
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) CALL(new_stream(stream, flags, priority))
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) SUCCEED(*flags = IS_CREATED(stream) ? stream->flags : 0)
cudaError_t cudaStreamDestroy(cudaStream_t stream) IF_VALID(IS_CREATED(stream), free(stream))
cudaError_t cudaStreamSynchronize(cudaStream_t stream) SUCCEED(0)
cudaError_t cudaStreamQuery(cudaStream_t stream) SUCCEED(0)
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) IF_VALID(event, 0)
cudaError_t cudaEventCreate(cudaEvent_t *event) CALL(new_event(event, 0))
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) CALL(new_event(event, flags))
cudaError_t cudaEventDestroy(cudaEvent_t event) IF_VALID(event, free(event))
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) IF_VALID(event, event->recorded_at = milliseconds())
cudaError_t cudaEventSynchronize(cudaEvent_t event) IF_VALID(event, 0)
cudaError_t cudaEventQuery(cudaEvent_t event) IF_VALID(event, 0)
cudaError_t cudaEventElapsedTime(float *elapsed, cudaEvent_t start, cudaEvent_t end)
    IF_VALID(is_timed(start) && is_timed(end), *elapsed = end->recorded_at - start->recorded_at)

/* The user's code runs outside the lock, since it may raise. */
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    return kernel_failure ? kernel_failure : (function(data), cudaSuccess);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags)
{
    return callback(stream, kernel_failure, data), cudaSuccess;
}

/* ---- Launches ---- */

static cudaError_t allow_shared(const void *kernel, enum cudaFuncAttribute which, int bytes)
{
    if (which != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cudaErrorNotSupported;
    struct shared_limit *limit = bytes <= most_shared_bytes ? malloc(sizeof *limit) : 0;
    if (!limit)
        return cudaErrorInvalidValue;
    *limit = (struct shared_limit){kernel, bytes, shared_limits};
    shared_limits = limit;
    return cudaSuccess;
}

static cudaError_t launch(const void *host, dim3 grid, dim3 block, void **arguments, size_t shared)
{
    const struct cuda_kernel *kernel = cuda_kernels;
    const struct shared_limit *limit = shared_limits;
    while (kernel->host && kernel->host != host)
        kernel++;
    while (limit && limit->kernel != host)
        limit = limit->next;
    if (!kernel->host || kernel->parameters > most_parameters)
        return cudaErrorNotSupported;
    const double threads = (double)block.x * block.y * block.z;
    if (!threads || threads > 1024 || block.z > 64 || grid.x - 1 >= 0x7FFFFFFF || grid.y - 1 >= 65535 || grid.z - 1 >= 65535)
        return CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
    if ((kernel->most_threads && threads > kernel->most_threads) || shared > (limit ? limit->bytes : usual_shared_bytes))
        return cudaErrorInvalidValue;
    const cuda_dim3 blocks = {grid.x, grid.y, grid.z}, block_size = {block.x, block.y, block.z};
    kernel_failure = (cudaError_t)run_grid(kernel, blocks, block_size, arguments, shared);
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute which, int value) CALL(allow_shared(kernel, which, value))
cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared, cudaStream_t stream)
    CALL(launch(kernel, grid, block, arguments, shared))
extern __typeof__(cudaLaunchKernel) cudaLaunchKernel_ptsz __attribute__((alias("cudaLaunchKernel")));
