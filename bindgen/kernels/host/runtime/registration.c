// Hands the fat binary to CUDA's runtime, through the calls that nvcc's own output makes.

#include <stddef.h>

#include "by_value.h"
#include "kernels.h"

struct fat_binary_wrapper {
  int magic;
  int version;
  const void *fat_binary;
  const void *unused;
};

void **__cudaRegisterFatBinary(const struct fat_binary_wrapper *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaRegisterFunction(void **handle, const void *host, const char *symbol, const char *name,
                            int thread_limit, void *thread_index, void *block_index, void *block_size,
                            void *grid_size, void *warp_size);
void __cudaRegisterVar(void **handle, void *host, const char *symbol, const char *name, int is_external,
                       unsigned long size, int is_constant, int is_global);
int __real_cudaFuncGetAttributes(struct function_attributes *attributes, const void *function);

enum { no_thread_limit = -1 };

// NVIDIA's tools look for it in this section.
static const struct fat_binary_wrapper wrapper __attribute__((section(".nvFatBinSegment"), aligned(8))) = {
    .magic = 0x466243b1,
    .version = 1,
    .fat_binary = cuda_fat_binary,
};

__attribute__((constructor)) static void register_kernels(void) {
  void **handle = __cudaRegisterFatBinary(&wrapper);
  for (const struct cuda_kernel *kernel = cuda_kernels; kernel->host != NULL; kernel++) {
    const char *name = kernel->device;
    __cudaRegisterFunction(handle, kernel->host, name, name, no_thread_limit, NULL, NULL, NULL, NULL, NULL);
  }
  for (const struct cuda_constant *constant = cuda_constants; constant->host != NULL; constant++) {
    const char *name = constant->device;
    __cudaRegisterVar(handle, constant->host, name, name, /*is_external=*/0, constant->size,
                      constant->is_in_constant_memory, /*is_global=*/0);
  }
  __cudaRegisterFatBinaryEnd(handle);
}

int cuda_most_threads_of(const void *function) {
  // This may load the function, while a stream is being captured.
  int capture_mode = relaxed_capture;
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  struct function_attributes attributes;
  const int status = __real_cudaFuncGetAttributes(&attributes, function);
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  return status == success ? attributes.most_threads : 0;
}
