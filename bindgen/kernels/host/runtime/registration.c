// Hands each fat binary to CUDA's runtime, through the calls that nvcc's own output makes.

#include <stddef.h>

#include "by_value.h"
#include "constants.h"
#include "loading.h"
#include "modules.h"

void **__cudaRegisterFatBinary(const struct cuda_fat_binary_wrapper *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaRegisterFunction(void **handle, const void *host, const char *symbol, const char *name,
                            int thread_limit, void *thread_index, void *block_index, void *block_size,
                            void *grid_size, void *warp_size);
void __cudaRegisterVar(void **handle, const void *host, const char *symbol, const char *name, int is_external,
                       unsigned long size, int is_constant, int is_global);
int __real_cudaFuncGetAttributes(struct function_attributes *attributes, const void *function);

enum { no_thread_limit = -1 };

const bool cuda_is_simulated = false;

void cuda_register_module(const struct module *module) {
  // A shared library's constructors run before those of the executable, whose runtime this may be.
  cuda_load_libraries();

  const struct cuda_tables *tables = module->tables;
  void **handle = __cudaRegisterFatBinary(tables->fat_binary);
  for (size_t index = 0; index < tables->kernel_count; index++) {
    const struct cuda_kernel *kernel = &tables->kernels[index];
    const char *name = kernel->device;
    if (kernel->host != NULL) {
      __cudaRegisterFunction(handle, kernel->host, name, name, no_thread_limit, /*thread_index=*/NULL,
                             /*block_index=*/NULL, /*block_size=*/NULL, /*grid_size=*/NULL,
                             /*warp_size=*/NULL);
    }
  }
  for (size_t index = 0; index < tables->constant_count; index++) {
    const struct cuda_constant *constant = &tables->constants[index];
    const char *name = constant->device;
    if (constant->host != NULL) {
      __cudaRegisterVar(handle, cuda_symbol_of_constant(constant), name, name, /*is_external=*/0,
                        constant->size, constant->is_in_constant_memory, /*is_global=*/0);
    }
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
