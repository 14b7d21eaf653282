/* Hands the fat binary to CUDA's runtime, through the calls that nvcc's own output makes. */

#include "kernels.h"

void **__cudaRegisterFatBinary(const void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaRegisterFunction(void **handle, const void *host, const char *symbol, const char *name, int limit,
                            void *, void *, void *, void *, void *);
void __cudaRegisterVar(void **handle, void *host, const char *symbol, const char *name, int is_external,
                       unsigned long size, int is_constant, int is_global);

static const struct {
    int magic, version;
    const void *data, *more;
} wrapper __attribute__((section(".nvFatBinSegment"), aligned(8))) = {0x466243b1, 1, cuda_fat_binary, 0};

__attribute__((constructor)) static void register_kernels(void)
{
    void **handle = __cudaRegisterFatBinary(&wrapper);
    for (const struct cuda_kernel *each = cuda_kernels; each->host; each++)
        __cudaRegisterFunction(handle, each->host, each->device, each->device, -1, 0, 0, 0, 0, 0);
    for (const struct cuda_constant *each = cuda_constants; each->host; each++)
        __cudaRegisterVar(handle, each->host, each->device, each->device, 0, each->size, 1, 0);
    __cudaRegisterFatBinaryEnd(handle);
}
