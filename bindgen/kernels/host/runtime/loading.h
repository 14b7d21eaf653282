// Opens the shared libraries behind CUDA's calls: the driver's, and the runtime's where NVIDIA has no static
// one. So no link needs them, and a program that never calls the driver runs without it.
#pragma once

#include <stddef.h>

// entry_points.c.j2 has one of these for each library. A target stays as it is if the library lacks its name.
struct cuda_shared_library {
  const char *file;
  const char *const *names;
  void (**targets)(void);
  size_t count;
};

// It ends with a null file.
extern const struct cuda_shared_library cuda_shared_libraries[];

// Only the first call does anything.
void cuda_load_libraries(void);

// Ends the program.
void cuda_report_missing_function(const char *file, const char *cure);
