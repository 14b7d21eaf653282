// The sizes of a thread's stack, in the terms of struct cuda_options:
//
//   stack_size       What recursion may take.
//   stack_allowance  What the kernels' tests allow beyond that, for the frames that a call has in any case.
//   stack_reserve    What CUDA must provide beyond both. Zero if NVIDIA's tools can tell the need themselves.
//   object_bytes     The area in a kernel's frame for objects of run-time size.
//
// ../../device/stack.py computes them.

#include "settings.h"

#include <stdbool.h>
#include <string.h>

#include "cuda_calls.h"

struct device {
  // What the program has asked for through cudaDeviceSetLimit, which beats the options of the build.
  size_t stack_size;
  bool has_heap_size;

  size_t heap_size_of_modules;  // The largest so far.
};

static struct device devices[most_devices];

static size_t stack_size_of(const struct cuda_options *options, int device) {
  return devices[device].stack_size != 0 ? devices[device].stack_size : options->stack_size;
}

static bool tests_stack(const struct cuda_options *options) {
  return options->stack_reserve != 0;
}

static size_t with_room_for_frames(const struct cuda_options *options, size_t stack_size) {
  return stack_size + options->stack_allowance + options->stack_reserve;
}

// A kernel's frame cannot grow. So objects of run-time size that get more than it has for them lie below all
// that calls may take.
static bool has_objects_below_calls(const struct cuda_options *options, size_t stack_size) {
  return options->object_bytes != 0 && stack_size > options->object_bytes;
}

// A kernel counts from the end of its frame. The second reserve is for that, and for room to finalize.
static size_t whole_stack(const struct cuda_options *options, size_t stack_size) {
  const size_t for_calls = with_room_for_frames(options, stack_size);
  if (!has_objects_below_calls(options, stack_size)) {
    return for_calls;
  }
  const size_t for_objects = stack_size + options->stack_reserve;
  return for_calls + for_objects;
}

static struct cuda_device_settings settings_of(const struct module *module, int device) {
  const struct cuda_options *options = &module->tables->options;
  const size_t asked_for = devices[device].stack_size;
  struct cuda_device_settings settings = {
      .record = module->on_device[device].record,
      .object_bytes = asked_for,
  };
  if (options->stack_size != 0) {
    settings.stack_bytes = stack_size_of(options, device) + options->stack_allowance;
  }
  if (has_objects_below_calls(options, asked_for)) {
    settings.bytes_above_objects = with_room_for_frames(options, asked_for);
  }
  return settings;
}

// Writes the first bytes of a state that is clear but for its settings. A stream of its own waits for no
// other work.
static int write_state(const struct module *module, int device, size_t size) {
  const struct cuda_device_state state = {.settings = settings_of(module, device)};
  void *stream;
  int status = cudaStreamCreateWithFlags(&stream, non_blocking);
  if (status != success) {
    return status;
  }
  status = cudaMemcpyToSymbolAsync(module->tables->state, &state, size, /*offset=*/0, host_to_device, stream);
  if (status == success) {
    status = cudaStreamSynchronize(stream);
  }
  cudaStreamDestroy(stream);
  return status;
}

// CUDA's limit is for all of a context's kernels, so it is never lowered here.
static int provide_stack(const struct cuda_options *options, int device) {
  if (!tests_stack(options)) {
    return success;
  }
  const size_t needed = whole_stack(options, stack_size_of(options, device));
  size_t limit;
  const int status = cudaDeviceGetLimit(&limit, stack_limit);
  if (status != success || limit >= needed) {
    return status;
  }
  return __real_cudaDeviceSetLimit(stack_limit, needed);
}

// All modules share the heap. CUDA refuses a new size once one of them has used it, as in its elaboration.
static int provide_heap(int device) {
  size_t largest = 0;
  FOR_EACH_MODULE(module) {
    if (module->tables->options.heap_size > largest) {
      largest = module->tables->options.heap_size;
    }
  }
  if (devices[device].has_heap_size || largest <= devices[device].heap_size_of_modules) {
    return success;
  }
  const int status = __real_cudaDeviceSetLimit(heap_limit, largest);
  if (status == success) {
    devices[device].heap_size_of_modules = largest;
  }
  return status;
}

static int provide_record(struct module_on_device *on_device) {
  if (on_device->record != NULL) {
    return success;
  }
  void *record;
  const int status = cudaHostAlloc(&record, sizeof(struct cuda_failure_record), portable_and_mapped);
  if (status == success) {
    memset(record, 0, sizeof(struct cuda_failure_record));
    on_device->record = record;
  }
  return status;
}

int cuda_set_up_device(struct module *module, int device) {
  // The first launch may be captured into a graph, which would otherwise forbid these calls.
  int capture_mode = relaxed_capture;
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  int status = provide_stack(&module->tables->options, device);
  if (status == success) {
    status = provide_heap(device);
  }
  if (status == success) {
    status = provide_record(&module->on_device[device]);
  }
  if (status == success) {
    status = cuda_clear_device_state(module, device);
  }
  cudaThreadExchangeStreamCaptureMode(&capture_mode);
  return status;
}

int cuda_clear_device_state(struct module *module, int device) {
  module->on_device[device].record->is_complete = 0;
  return write_state(module, device, sizeof(struct cuda_device_state));
}

void cuda_forget_device(int device) {
  devices[device] = (struct device){.stack_size = 0};
  FOR_EACH_MODULE(module) {
    module->on_device[device].record = NULL;
  }
}

// What CUDA must provide, so that the kernels of every module get as much as the program asks for.
static size_t largest_whole_stack(size_t stack_size) {
  size_t largest = stack_size;
  FOR_EACH_MODULE(module) {
    const struct cuda_options *options = &module->tables->options;
    if (tests_stack(options) && whole_stack(options, stack_size) > largest) {
      largest = whole_stack(options, stack_size);
    }
  }
  return largest;
}

static int tell_modules_of_stack(int device) {
  int status = success;
  FOR_EACH_MODULE(module) {
    const bool is_set_up = module->on_device[device].record != NULL;
    if (status == success && is_set_up && tests_stack(&module->tables->options)) {
      status = write_state(module, device, sizeof(struct cuda_device_settings));
    }
  }
  return status;
}

int __wrap_cudaDeviceSetLimit(int limit, size_t value) {
  const size_t value_for_cuda = limit == stack_limit ? largest_whole_stack(value) : value;
  int status = __real_cudaDeviceSetLimit(limit, value_for_cuda);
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
  if (limit == stack_limit) {
    devices[device].stack_size = value;
    return tell_modules_of_stack(device);
  }
  return success;
}
