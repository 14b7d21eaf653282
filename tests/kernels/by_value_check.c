// The host runtime's choice between a kernel's two functions, where the simulator cannot show it: that has
// registers for every block, and does not hand out a freed address again.

#include <assert.h>

#include "by_value.h"
#include "kernels.h"
#include "known_bounds.h"
#include "modules.h"

int __wrap_cudaFree(void *block);
int __wrap_cudaFreeHost(void *block);
int __wrap_cudaGetFuncBySymbol(void **handle, const void *kernel);

enum { took_first, took_second };
enum { most_threads_of_second = 512 };

// A kernel with one parameter, an array of Integers. Its two functions are known only by their addresses.
static char first, second;

// The array's memory: its bounds, and then its elements.
static char block[64];
enum { bounds_size = 8 };

static const struct cuda_dimension dimension = {.offset = 0, .size = 4, .is_signed = 1};
static const struct cuda_array_parameter array = {.position = 0,
                                                  .bounds_size = bounds_size,
                                                  .element_size = 4,
                                                  .dimension_count = 1,
                                                  .dimensions = &dimension};
static const struct cuda_second_function row = {
    .first = &first, .host = &second, .parameter_count = 1, .array_count = 1, .arrays = &array};
static const struct cuda_tables tables = {.second_functions = &row, .second_function_count = 1};
static struct module module = {.tables = &tables, .second_functions = {{.row = &row}}};
struct module *_Atomic cuda_first_module = &module;

// What the runtime needs of CUDA.

int __real_cudaFree(void *) {
  return success;
}

int __real_cudaFreeHost(void *) {
  return success;
}

int __real_cudaGetFuncBySymbol(void **, const void *) {
  return success;
}

int cudaGetLastError(void) {
  return success;
}

int cuda_most_threads_of(const void *) {
  return most_threads_of_second;
}

// It takes the place of cudaLaunchKernel, and its status says which function was chosen.
static int tell_function(const void *kernel, struct dim3, struct dim3, void **, size_t, void *) {
  return kernel == &second ? took_second : took_first;
}

static int launch_grid(unsigned blocks, unsigned threads) {
  void *fat_pointer[] = {block + bounds_size, block};
  void *arguments[] = {fat_pointer};
  const struct dim3 size = {threads, 1, 1};
  const struct dim3 grid = {blocks, 1, 1};
  return cuda_launch_either_function(tell_function, 0, &first, grid, size, arguments, 0, NULL);
}

static int launch(unsigned threads) {
  return launch_grid(1, threads);
}

static void note_range(int first_index, int last_index) {
  const int bounds[] = {first_index, last_index};
  cuda_note_bounds(block, bounds, sizeof bounds);
}

static void note_usual_range(void) {
  note_range(1, 2);
}

static void check_unusual_launches(void) {
  const int largest = 0x7F000000;  // 2**31 - 2**24
  note_range(1, largest);
  assert(launch_grid(1, 1) == took_second);
  note_range(largest, largest + 1);
  assert(launch_grid(1, 1) == took_first);
  note_range(-largest - 1, -largest);
  assert(launch_grid(1, 1) == took_first);
  note_range(0, largest);
  assert(launch_grid(1, 1) == took_first);

  note_usual_range();
  assert(launch_grid(largest / 256, 256) == took_second);
  assert(launch_grid(largest / 256 + 1, 256) == took_first);
}

static void check_large_block(void) {
  note_usual_range();
  assert(launch(most_threads_of_second) == took_second);
  assert(launch(most_threads_of_second + 1) == took_first);
}

static void check_forgotten_bounds(void) {
  note_usual_range();
  __wrap_cudaFree(block);
  assert(launch(1) == took_first);

  note_usual_range();
  __wrap_cudaFreeHost(block);
  assert(launch(1) == took_first);

  note_usual_range();
  cuda_forget_all_bounds();
  assert(launch(1) == took_first);
}

static void check_handle_for_the_driver(void) {
  note_usual_range();
  __wrap_cudaGetFuncBySymbol(NULL, &first);
  assert(launch(1) == took_first);
}

int main(void) {
  check_unusual_launches();
  check_large_block();
  check_forgotten_bounds();
  check_handle_for_the_driver();  // Last, since the kernel then keeps to its first function.
}
