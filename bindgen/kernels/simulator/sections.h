// The bounds of the two sections that simulated_device.h names. The linker defines them. They are weak, and
// so null, since a program may have no such variables.
#pragma once

#include "simulated_device.h"

extern char variables_start[] __asm__("__start_" CUDA_SIMULATOR_VARIABLES) __attribute__((weak));
extern char variables_end[] __asm__("__stop_" CUDA_SIMULATOR_VARIABLES) __attribute__((weak));
extern char shared_variables_start[] __asm__("__start_" CUDA_SIMULATOR_SHARED_VARIABLES)
    __attribute__((weak));
extern char shared_variables_end[] __asm__("__stop_" CUDA_SIMULATOR_SHARED_VARIABLES) __attribute__((weak));
