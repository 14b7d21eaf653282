// The barrier of the running block. These are for the scheduler, once every thread has had its run.
#pragma once

#include <stdbool.h>

// Reports a barrier that can never be passed, because a thread has ended or waits at another.
void simulator_check_barrier(void);

// If every thread waits at the barrier, lets them go on. Returns whether it did.
bool simulator_pass_barrier(void);
