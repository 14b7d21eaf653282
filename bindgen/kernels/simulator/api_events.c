// The calls on events. An event has happened as soon as it is recorded.

#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

#include "api.h"

struct CUevent_st {
  unsigned flags;
  bool is_recorded;
  double recorded_at;  // In milliseconds.
};

static double milliseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static cudaError_t begin_call_on_event(cudaEvent_t event, cudaStream_t stream) {
  const cudaError_t status = simulator_begin_call_in_stream(stream);
  if (status == cudaSuccess && event == NULL) {
    return cudaErrorInvalidResourceHandle;
  }
  return status;
}

static cudaError_t create_event(cudaEvent_t *event, unsigned flags) {
  *event = malloc(sizeof **event);
  if (*event == NULL) {
    return cudaErrorMemoryAllocation;
  }
  **event = (struct CUevent_st){.flags = flags, .is_recorded = false};
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  cudaError_t status = simulator_begin_call();
  if (status == cudaSuccess) {
    status = create_event(event, flags);
  }
  return simulator_end_call(status);
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const cudaError_t status = begin_call_on_event(event, cudaStreamLegacy);
  if (status == cudaSuccess) {
    free(event);
  }
  return simulator_end_call(status);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const cudaError_t status = begin_call_on_event(event, stream);
  if (status == cudaSuccess) {
    event->is_recorded = true;
    event->recorded_at = milliseconds_now();
  }
  return simulator_end_call(status);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  (void)flags;
  const cudaError_t status = begin_call_on_event(event, stream);
  return simulator_end_call(status);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const cudaError_t status = begin_call_on_event(event, cudaStreamLegacy);
  return simulator_end_call(status);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return cudaEventSynchronize(event);
}

static bool has_time(cudaEvent_t event) {
  return event != NULL && event->is_recorded && (event->flags & cudaEventDisableTiming) == 0;
}

cudaError_t cudaEventElapsedTime(float *elapsed, cudaEvent_t start, cudaEvent_t end) {
  cudaError_t status = simulator_begin_call();
  if (status == cudaSuccess) {
    if (has_time(start) && has_time(end)) {
      *elapsed = end->recorded_at - start->recorded_at;
    } else {
      status = cudaErrorInvalidResourceHandle;
    }
  }
  return simulator_end_call(status);
}
