// With GNAT 12 the host touches a storage model's memory itself, so each launch waits for its kernel. A
// launch that is captured cannot, and the launch of its graph waits instead.

#include <stdbool.h>

#include "cuda_calls.h"

// CUDA.Internal.Launches_Wait. It is weak, since a program need not have that unit.
extern volatile bool launches_wait __asm__("cuda__internal__launches_wait") __attribute__((weak));

// They are weak, since the bindings need not have graphs.
__attribute__((weak)) int __real_cudaGraphLaunch(void *graph, void *stream);
__attribute__((weak)) int __real_cudaGraphLaunch_ptsz(void *graph, void *stream);

static int wait_if_launches_do(int status, void *stream) {
  const bool has_unit = &launches_wait != NULL;
  if (status != success || !has_unit || !launches_wait) {
    return status;
  }
  return cudaStreamSynchronize(stream);
}

int __wrap_cudaGraphLaunch(void *graph, void *stream) {
  return wait_if_launches_do(__real_cudaGraphLaunch(graph, stream), stream);
}

int __wrap_cudaGraphLaunch_ptsz(void *graph, void *stream) {
  void *const per_thread_stream = (void *)2;  // cudaStreamPerThread, which is what null means in this call.
  const int status = __real_cudaGraphLaunch_ptsz(graph, stream);
  return wait_if_launches_do(status, stream != NULL ? stream : per_thread_stream);
}
