// Tells the program of an exception that a kernel has not handled.
#pragma once

#include <stdbool.h>

// Before each launch.
void cuda_note_launch(void);

// Each call that waits for the device passes its status through this, for the kernels that survive failures.
int cuda_status_after_waiting(int status);

// For the status of the program's last wait. Returns whether that is a failure that the program has not heard
// of.
bool cuda_report_if_unnoticed(int status);
