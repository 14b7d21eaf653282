// The host runtime's choice between a kernel's two functions, where the simulator cannot show it: that has
// registers for every block, and does not hand out a freed address again.

#include <assert.h>

#include "by_value.h"
#include "kernels.h"
#include "known_bounds.h"

int __wrap_cudaFree(void *block);
int __wrap_cudaFreeHost(void *block);
int __wrap_cudaGetFuncBySymbol(void **handle, const void *kernel);

enum { took_first, took_second };
enum { most_threads_of_second = 512 };

static char first, second, block[64];
static const struct cuda_array_parameter array = {.position = 0, .bounds_size = 8};
const struct cuda_second_function cuda_second_functions[] = {{&first, &second, 1, 1, &array}, {0}};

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

static int launch(unsigned threads) {
  void *fat_pointer[] = {block + 8, block};
  void *arguments[] = {fat_pointer};
  const struct dim3 size = {threads, 1, 1};
  return cuda_launch_either_function(tell_function, 0, &first, size, size, arguments, 0, NULL);
}

static void note(void) {
  const int bounds[] = {1, 2};
  cuda_note_bounds(block, bounds, sizeof bounds);
}

int main(void) {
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
