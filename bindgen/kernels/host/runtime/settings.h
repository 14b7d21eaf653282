// What each device must be told before a kernel runs there. Each function is for the current device, whose
// number it is given, and returns CUDA's status.
#pragma once

#include "modules.h"

// Sets the sizes of stack and heap, and gives the kernels a record for their failure.
int cuda_set_up_device(struct module *module, int device);

// Makes the kernels' state what it was before a failure. None of them may be running.
int cuda_clear_device_state(struct module *module, int device);

// For when the device is reset.
void cuda_forget_device(int device);
