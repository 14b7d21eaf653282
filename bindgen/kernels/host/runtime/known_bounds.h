// The host's copy of the bounds of arrays that kernels can reach, by the address at which a kernel would read
// them. Any thread may call these.
//
// An array that is missing here only costs its kernels some loads. One that stayed after its end would give a
// later array at the same address the wrong bounds.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { most_bounds_bytes = 64 };

// `address` must be the start of a block of CUDA's. The bounds are forgotten when that is freed. The callers
// are the library's CUDA.Known_Bounds, and what ../../plugin/gimple/allocators.cc adds to a program.
void cuda_note_bounds(const void *address, const void *bounds, size_t size);

// For when a device is reset.
void cuda_forget_all_bounds(void);

// A launch locks just once, since that costs more than a search.
void cuda_lock_known_bounds(void);
void cuda_unlock_known_bounds(void);

// For while they are locked. Null unless so many bytes are known. The most bytes, and a word more, can be
// read.
const char *cuda_known_bounds_at(const void *address, size_t size);
