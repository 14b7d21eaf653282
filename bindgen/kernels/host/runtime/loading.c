#include "loading.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void load(const struct cuda_shared_library *library) {
  void *handle = dlopen(library->file, RTLD_LAZY);
  for (size_t index = 0; handle != NULL && index < library->count; index++) {
    void *function = dlsym(handle, library->names[index]);
    if (function != NULL) {
      library->targets[index] = (void (*)(void))function;
    }
  }
}

static void load_all(void) {
  for (const struct cuda_shared_library *library = cuda_shared_libraries; library->file != NULL; library++) {
    load(library);
  }
}

// Before every constructor that has no priority, such as nvcc's and a library's elaboration. 101 is the first
// priority that GCC leaves to programs.
__attribute__((constructor(101))) void cuda_load_libraries(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_all);
}

void cuda_report_missing_function(const char *file, const char *cure) {
  if (dlopen(file, RTLD_LAZY) == NULL) {
    fprintf(stderr, "%s. %s\n", dlerror(), cure);
  } else {
    fprintf(stderr, "%s is older than the bindings, and lacks a function that the program calls. %s\n", file,
            cure);
  }
  exit(EXIT_FAILURE);
}
