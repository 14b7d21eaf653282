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

static char first, second, block[64];
static const struct cuda_dimension dimension = {.offset = 0, .size = 4, .is_signed = 1};
static const struct cuda_array_parameter array = {
    .position = 0, .bounds_size = 8, .element_size = 4, .dimension_count = 1, .dimensions = &dimension};
static const struct cuda_second_function row = {&first, &second, 1, 1, &array};
static const struct cuda_tables tables = {.second_functions = &row, .second_function_count = 1};
static struct module module = {.tables = &tables, .second_functions = {{.row = &row}}};
struct module *_Atomic cuda_first_module = &module;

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

static int tell_function(const void *kernel, struct dim3, struct dim3, void **, size_t, void *) {
  return kernel == &second ? took_second : took_first;
}

static int launch_grid(unsigned blocks, unsigned threads) {
  void *fat_pointer[] = {block + 8, block};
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

static void note(void) {
  note_range(1, 2);
}

static void check_unusual_launches(void) {
  const int largest = 0x7F000000;
  note_range(1, largest);
  assert(launch_grid(1, 1) == took_second);
  note_range(largest, largest + 1);
  assert(launch_grid(1, 1) == took_first);
  note_range(-largest - 1, -largest);
  assert(launch_grid(1, 1) == took_first);
  note_range(0, largest);
  assert(launch_grid(1, 1) == took_first);

  note();
  assert(launch_grid(largest / 256, 256) == took_second);
  assert(launch_grid(largest / 256 + 1, 256) == took_first);
}

int main(void) {
  check_unusual_launches();

  note();
  assert(launch(most_threads_of_second) == took_second);
  assert(launch(most_threads_of_second + 1) == took_first);
  __wrap_cudaFree(block);
  assert(launch(1) == took_first);

  note();
  __wrap_cudaFreeHost(block);
  assert(launch(1) == took_first);

  note();
  cuda_forget_all_bounds();
  assert(launch(1) == took_first);

  note();
  __wrap_cudaGetFuncBySymbol(NULL, &first);
  assert(launch(1) == took_first);
}
