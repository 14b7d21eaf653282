// Launches a kernel's second function, which takes the bounds of its arrays by value, where it can. To the
// program there is only one kernel. See ../../device/by_value.py.
#pragma once

#include "cuda_calls.h"

// Passes a launch on to `launch`, with one of the kernel's functions. `device` is the current one.
int cuda_launch_either_function(launcher *launch, int device, const void *kernel, struct dim3 grid,
                                struct dim3 block, void **arguments, size_t shared_bytes, void *stream);

// How many threads of a block the current device has registers for. Zero if that is not known. The simulator
// has its own, and registration.c has the one for a GPU.
int cuda_most_threads_of(const void *function);
