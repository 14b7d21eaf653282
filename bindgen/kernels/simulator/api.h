// What the files api_*.c share. They hold the calls of CUDA's runtime that the simulator supports. Work is
// done when it is queued, which is one of the orders that streams allow.
//
// linking.py takes a call for supported if a line of a C file here starts with its result type and its name.
#pragma once

#include <cuda_runtime_api.h>

// Takes the simulator's lock. Returns the failure of an earlier kernel, with which the call must then fail.
cudaError_t simulator_begin_call(void);

// The same for a call that names a stream, which must exist.
cudaError_t simulator_begin_call_in_stream(cudaStream_t stream);

// Releases the lock, and keeps an error for cudaGetLastError. Returns the status.
cudaError_t simulator_end_call(cudaError_t status);

// For a reset of the device.
void simulator_reset_heap(void);

// Under the lock: makes every later call fail, as a GPU does once a kernel has failed.
void simulator_set_kernel_failure(cudaError_t failure);
