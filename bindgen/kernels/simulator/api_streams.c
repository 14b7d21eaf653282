// The calls on streams. No work ever waits in one, so a stream is only a handle that can be valid or not.

#include <stdbool.h>
#include <stdlib.h>

#include "api.h"

struct CUstream_st {
  unsigned flags;
  struct CUstream_st *next;
};

// Those that have been created and not destroyed.
static cudaStream_t created_streams;

static bool is_default_stream(cudaStream_t stream) {
  return stream == NULL || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

// The pointer in the list that designates the stream, or null if none does.
static cudaStream_t *link_to(cudaStream_t stream) {
  for (cudaStream_t *link = &created_streams; *link != NULL; link = &(*link)->next) {
    if (*link == stream) {
      return link;
    }
  }
  return NULL;
}

cudaError_t simulator_begin_call_in_stream(cudaStream_t stream) {
  const cudaError_t status = simulator_begin_call();
  if (status == cudaSuccess && !is_default_stream(stream) && link_to(stream) == NULL) {
    return cudaErrorInvalidResourceHandle;
  }
  return status;
}

static cudaError_t create_stream(cudaStream_t *stream, unsigned flags) {
  *stream = malloc(sizeof **stream);
  if (*stream == NULL) {
    return cudaErrorMemoryAllocation;
  }
  **stream = (struct CUstream_st){.flags = flags, .next = created_streams};
  created_streams = *stream;
  return cudaSuccess;
}

static cudaError_t destroy_stream(cudaStream_t stream) {
  cudaStream_t *link = link_to(stream);
  if (link == NULL) {
    return cudaErrorInvalidResourceHandle;
  }
  *link = stream->next;
  free(stream);
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  cudaError_t status = simulator_begin_call();
  if (status == cudaSuccess) {
    status = create_stream(stream, flags);
  }
  return simulator_end_call(status);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  (void)priority;
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *capture_status) {
  *capture_status = cudaStreamCaptureStatusNone;
  return cudaStreamSynchronize(stream);
}

// Nothing is captured here, so the mode has no effect.
cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
  static _Thread_local enum cudaStreamCaptureMode current_mode;
  const enum cudaStreamCaptureMode previous_mode = current_mode;
  current_mode = *mode;
  *mode = previous_mode;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  cudaError_t status = simulator_begin_call();
  if (status == cudaSuccess) {
    status = destroy_stream(stream);
  }
  return simulator_end_call(status);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  const cudaError_t status = simulator_begin_call_in_stream(stream);
  if (status == cudaSuccess) {
    *flags = is_default_stream(stream) ? cudaStreamDefault : stream->flags;
  }
  return simulator_end_call(status);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  const cudaError_t status = simulator_begin_call_in_stream(stream);
  return simulator_end_call(status);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return cudaStreamSynchronize(stream);
}

// In these two, the program's code runs outside the lock, since it may raise an exception.

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaSuccess) {
    function(data);
  }
  return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
  (void)flags;
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaErrorInvalidResourceHandle) {
    return status;
  }

  // A kernel's failure is for the callback to hear of.
  callback(stream, status, data);
  return cudaSuccess;
}
