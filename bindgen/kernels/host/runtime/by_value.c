#include "by_value.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "kernels.h"
#include "known_bounds.h"
#include "modules.h"

// A block has 65,536 registers, and a thread at most 255.
enum { threads_that_always_fit = 256 };

// 2**31 - 2**24. A second function counts on no bound, number of elements or row of the grid being larger.
enum { largest_usual = 0x7F000000 };

struct fat_pointer {
  const void *elements;
  const void *bounds;
};

// An ArrayByValue of ../../device/prelude/memory.cuh is a word for the origin, and then the bounds.
enum { origin_word = 0, first_word_of_bounds = 1 };
enum { most_words_of_array = first_word_of_bounds + most_bounds_bytes / sizeof(uintptr_t) };

// Null if the kernel has none that may be launched.
static struct second_function *second_function_of(const void *kernel) {
  FOR_EACH_MODULE(module) {
    for (size_t index = 0; index < module->tables->second_function_count; index++) {
      struct second_function *each = &module->second_functions[index];
      if (kernel != NULL && each->row->first == kernel) {
        return each->may_lack_settings ? NULL : each;
      }
    }
  }
  return NULL;
}

// ---- Launches ----

// It reads a whole word, for which the known bounds have room. The shifts drop what follows the bound, and
// extend its sign.
static inline int64_t read_bound(const char *bytes, const struct cuda_dimension *dimension) {
  uint64_t bits;
  memcpy(&bits, bytes, sizeof bits);
  const int unused_bits = 8 * (sizeof bits - dimension->size);
  const uint64_t at_the_top = bits << unused_bits;
  if (dimension->is_signed) {
    return (int64_t)at_the_top >> unused_bits;
  }
  return at_the_top >> unused_bits;
}

// An unsigned bound that reads as negative is too large.
static inline bool is_usual_bound(int64_t bound, const struct cuda_dimension *dimension) {
  const int64_t lowest = dimension->is_signed ? -largest_usual : 0;
  return bound >= lowest && bound <= largest_usual;
}

static inline int64_t larger_magnitude(int64_t one, int64_t other) {
  return llabs(one) > llabs(other) ? llabs(one) : llabs(other);
}

// Moves `origin` from the array's first element to where the one with indices of zero would be. Returns
// whether the array is a usual one.
static bool find_origin(const struct cuda_array_parameter *layout, const char *bounds, uintptr_t *origin) {
  int64_t stride = 1;
  int64_t farthest = 0;  // Of the elements, from the origin.
  for (long index = layout->dimension_count - 1; index >= 0; index--) {
    const struct cuda_dimension *dimension = &layout->dimensions[index];
    const char *bytes = bounds + dimension->offset;
    const int64_t first = read_bound(bytes, dimension);
    const int64_t last = read_bound(bytes + dimension->size, dimension);
    if (!is_usual_bound(first, dimension) || !is_usual_bound(last, dimension)) {
      return false;
    }
    farthest += stride * larger_magnitude(first, last);
    *origin -= (uint64_t)(first * stride) * layout->element_size;
    const int64_t length = last < first ? 0 : last - first + 1;
    stride *= length;
    if (llabs(last - first) > largest_usual || farthest > largest_usual || stride > largest_usual) {
      return false;
    }
  }
  return true;
}

// Writes its ArrayByValue, while the known bounds are locked. Returns whether it is known, and usual.
static bool describe_array(const struct cuda_array_parameter *layout, const void *argument,
                           uintptr_t *words) {
  struct fat_pointer array;
  memcpy(&array, argument, sizeof array);
  const char *bounds = cuda_known_bounds_at(array.bounds, layout->bounds_size);
  if (array.elements == NULL || bounds == NULL) {
    return false;
  }
  words[origin_word] = (uintptr_t)array.elements;
  if (!find_origin(layout, bounds, &words[origin_word])) {
    return false;
  }
  // A copy of a fixed size needs no call. The next array overwrites what is too much.
  memcpy(&words[first_word_of_bounds], bounds, most_bounds_bytes);
  return true;
}

static size_t words_of_array(const struct cuda_array_parameter *layout) {
  const size_t words_of_bounds = (layout->bounds_size + sizeof(uintptr_t) - 1) / sizeof(uintptr_t);
  return first_word_of_bounds + words_of_bounds;
}

// Writes the second function's last argument. Returns whether all arrays are known, and usual.
static bool describe_arrays(const struct cuda_second_function *second, void **arguments, uintptr_t *words) {
  bool are_usual = true;
  cuda_lock_known_bounds();
  for (long index = 0; are_usual && index < second->array_count; index++) {
    const struct cuda_array_parameter *layout = &second->arrays[index];
    are_usual = describe_array(layout, arguments[layout->position], words);
    if (are_usual) {
      words += words_of_array(layout);
    }
  }
  cuda_unlock_known_bounds();
  return are_usual;
}

// It asks beforehand, since a launch that is rejected would end a stream's capture.
static bool has_registers_for(struct second_function *second, int device, struct dim3 block) {
  const size_t threads = (size_t)block.x * block.y * block.z;
  if (threads <= threads_that_always_fit) {
    return true;
  }
  atomic_short *most_threads = &second->most_threads[device];
  if (*most_threads == 0) {
    *most_threads = cuda_most_threads_of(second->row->host);
  }
  return threads <= (size_t)*most_threads;
}

int cuda_launch_either_function(launcher *launch, int device, const void *kernel, struct dim3 grid,
                                struct dim3 block, void **arguments, size_t shared_bytes, void *stream) {
  struct second_function *second = second_function_of(kernel);
  if (second == NULL || arguments == NULL) {
    return launch(kernel, grid, block, arguments, shared_bytes, stream);
  }

  uintptr_t arrays[second->row->array_count * most_words_of_array];
  const uint64_t threads_along_x = (uint64_t)grid.x * block.x;
  const bool is_usual = threads_along_x <= largest_usual && describe_arrays(second->row, arguments, arrays);
  if (!is_usual || !has_registers_for(second, device, block)) {
    return launch(kernel, grid, block, arguments, shared_bytes, stream);
  }

  const long count = second->row->parameter_count;
  void *with_bounds[count + 1];
  memcpy(with_bounds, arguments, count * sizeof *arguments);
  with_bounds[count] = arrays;
  return launch(second->row->host, grid, block, with_bounds, shared_bytes, stream);
}

// ---- Other calls that name a kernel ----
// The real ones are weak, since not every release of CUDA has them all.

__attribute__((weak)) int __real_cudaFuncSetAttribute(const void *kernel, int attribute, int value);
__attribute__((weak)) int __real_cudaFuncSetCacheConfig(const void *kernel, int configuration);
__attribute__((weak)) int __real_cudaFuncSetSharedMemConfig(const void *kernel, int configuration);
__attribute__((weak)) int __real_cudaFuncGetAttributes(void *attributes, const void *kernel);
__attribute__((weak)) int __real_cudaGetFuncBySymbol(void **handle, const void *kernel);
__attribute__((weak)) int __real_cudaGetKernel(void **handle, const void *kernel);
__attribute__((weak)) int __real_cudaGraphKernelNodeGetParams(void *node, struct kernel_node *parameters);
__attribute__((weak)) int __real_cudaGraphNodeGetParams(void *node, struct any_node *parameters);

// For the status of a setting that the first function has taken.
static void note_setting(struct second_function *second, int status) {
  if (status != success) {
    second->may_lack_settings = true;
    cudaGetLastError();  // The program's own call has not failed.
  }
}

int __wrap_cudaFuncSetAttribute(const void *kernel, int attribute, int value) {
  struct second_function *second = second_function_of(kernel);
  const int status = __real_cudaFuncSetAttribute(kernel, attribute, value);
  if (status == success && second != NULL) {
    note_setting(second, __real_cudaFuncSetAttribute(second->row->host, attribute, value));
  }
  return status;
}

int __wrap_cudaFuncSetCacheConfig(const void *kernel, int configuration) {
  struct second_function *second = second_function_of(kernel);
  const int status = __real_cudaFuncSetCacheConfig(kernel, configuration);
  if (status == success && second != NULL) {
    note_setting(second, __real_cudaFuncSetCacheConfig(second->row->host, configuration));
  }
  return status;
}

int __wrap_cudaFuncSetSharedMemConfig(const void *kernel, int configuration) {
  struct second_function *second = second_function_of(kernel);
  const int status = __real_cudaFuncSetSharedMemConfig(kernel, configuration);
  if (status == success && second != NULL) {
    note_setting(second, __real_cudaFuncSetSharedMemConfig(second->row->host, configuration));
  }
  return status;
}

// Programs call this to load a kernel early, since its loading may wait for kernels that run.
int __wrap_cudaFuncGetAttributes(void *attributes, const void *kernel) {
  struct second_function *second = second_function_of(kernel);
  const int status = __real_cudaFuncGetAttributes(attributes, kernel);
  if (status == success && second != NULL) {
    cuda_most_threads_of(second->row->host);
  }
  return status;
}

// With a handle, the program can have the driver change the first function's settings.
static void note_handle_of(const void *kernel) {
  struct second_function *second = second_function_of(kernel);
  if (second != NULL) {
    second->may_lack_settings = true;
  }
}

int __wrap_cudaGetFuncBySymbol(void **handle, const void *kernel) {
  note_handle_of(kernel);
  return __real_cudaGetFuncBySymbol(handle, kernel);
}

int __wrap_cudaGetKernel(void **handle, const void *kernel) {
  note_handle_of(kernel);
  return __real_cudaGetKernel(handle, kernel);
}

// A program may look for its kernel in a captured graph, and give the node other arrays. The second
// function's arguments start with all those of the first, so they serve for that too.
static void show_first_function(struct kernel_node *node) {
  FOR_EACH_MODULE(module) {
    for (size_t index = 0; index < module->tables->second_function_count; index++) {
      const struct cuda_second_function *each = &module->tables->second_functions[index];
      if (node->function == each->host) {
        node->function = each->first;
      }
    }
  }
}

int __wrap_cudaGraphKernelNodeGetParams(void *node, struct kernel_node *parameters) {
  const int status = __real_cudaGraphKernelNodeGetParams(node, parameters);
  if (status == success) {
    show_first_function(parameters);
  }
  return status;
}

int __wrap_cudaGraphNodeGetParams(void *node, struct any_node *parameters) {
  const int status = __real_cudaGraphNodeGetParams(node, parameters);
  if (status == success && parameters->type == kernel_node_type) {
    show_first_function(&parameters->kernel);
  }
  return status;
}
