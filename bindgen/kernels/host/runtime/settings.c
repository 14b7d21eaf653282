#include "settings.h"

#include <stdbool.h>
#include <string.h>

#include "cuda_calls.h"
#include "kernels.h"

struct device {
  struct cuda_failure_record *_Atomic record;

  // What the program has asked for through cudaDeviceSetLimit, which beats the options of the build.
  size_t stack_size;
  bool has_heap_size;
};

static struct device devices[most_devices];

static size_t stack_size_of(int device) {
  return devices[device].stack_size != 0 ? devices[device].stack_size : cuda_program.stack_size;
}

static size_t with_room_for_frames(size_t stack_size) {
  return stack_size + cuda_program.stack_allowance + cuda_program.stack_reserve;
}

// A kernel's frame cannot grow. So objects of run-time size that get more than it has for them lie below all
// that calls may take.
static bool has_objects_below_calls(size_t stack_size) {
  return cuda_program.object_bytes != 0 && stack_size > cuda_program.object_bytes;
}

// A kernel counts from the end of its frame. The second reserve is for that, and for room to finalize.
static size_t whole_stack(size_t stack_size) {
  const size_t for_objects =
      has_objects_below_calls(stack_size) ? stack_size + cuda_program.stack_reserve : 0;
  return with_room_for_frames(stack_size) + for_objects;
}

// Writes the first bytes of the state. A stream of its own waits for no other work.
static int write_state(int device, size_t size) {
  struct cuda_device_state state = {.settings.record = devices[device].record};
  if (cuda_program.stack_size != 0) {
    state.settings.stack_bytes = stack_size_of(device) + cuda_program.stack_allowance;
  }
  state.settings.object_bytes = devices[device].stack_size;
  if (has_objects_below_calls(devices[device].stack_size)) {
    state.settings.bytes_above_objects = with_room_for_frames(devices[device].stack_size);
  }
  void *stream;
  int status = cudaStreamCreateWithFlags(&stream, non_blocking);
  if (status != success) {
    return status;
  }
  status = cudaMemcpyToSymbolAsync(&cuda_state, &state, size, 0, host_to_device, stream);
  if (status == success) {
    status = cudaStreamSynchronize(stream);
  }
  cudaStreamDestroy(stream);
  return status;
}

// CUDA's limit is for all of a context's kernels, so it is never lowered here.
static int provide_stack(int device) {
  if (cuda_program.stack_reserve == 0) {
    return success;
  }
  const size_t needed = whole_stack(stack_size_of(device));
  size_t limit;
  const int status = cudaDeviceGetLimit(&limit, stack_limit);
  if (status != success || limit >= needed) {
    return status;
  }
  return __real_cudaDeviceSetLimit(stack_limit, needed);
}

static int provide_heap(int device) {
  if (cuda_program.heap_size == 0 || devices[device].has_heap_size) {
    return success;
  }
  const int status = __real_cudaDeviceSetLimit(heap_limit, cuda_program.heap_size);
  devices[device].has_heap_size = status == success;
  return status;
}

static int provide_record(int device) {
  if (devices[device].record != NULL) {
    return success;
  }
  void *record;
  const int status = cudaHostAlloc(&record, sizeof(struct cuda_failure_record), portable_and_mapped);
  if (status == success) {
    memset(record, 0, sizeof(struct cuda_failure_record));
    devices[device].record = record;
  }
  return status;
}

int cuda_set_up_device(int device) {
  // The first launch may be captured into a graph, which would otherwise forbid these calls.
  int capture_mode = relaxed_capture;
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  int status = provide_stack(device);
  if (status == success) {
    status = provide_heap(device);
  }
  if (status == success) {
    status = provide_record(device);
  }
  if (status == success) {
    status = cuda_clear_device_state(device);
  }
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  return status;
}

struct cuda_failure_record *cuda_record_of_device(int device) {
  return devices[device].record;
}

int cuda_clear_device_state(int device) {
  devices[device].record->is_complete = 0;
  return write_state(device, sizeof(struct cuda_device_state));
}

void cuda_forget_device(int device) {
  devices[device] = (struct device){.record = NULL};
}

int __wrap_cudaDeviceSetLimit(int limit, size_t value) {
  const bool is_tested_stack = limit == stack_limit && cuda_program.stack_reserve != 0;
  int status = __real_cudaDeviceSetLimit(limit, is_tested_stack ? whole_stack(value) : value);
  int device;
  if (status == success) {
    status = cudaGetDevice(&device);
  }
  if (status != success) {
    return status;
  }
  if (limit == heap_limit) {
    devices[device].has_heap_size = true;
  }
  if (is_tested_stack) {
    devices[device].stack_size = value;
    if (devices[device].record != NULL) {
      return write_state(device, sizeof(struct cuda_device_settings));
    }
  }
  return success;
}
