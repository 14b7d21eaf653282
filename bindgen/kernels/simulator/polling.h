// Lets the other threads run while one spins on a volatile or atomic object.
#pragma once

#include <stdbool.h>

// Makes the order in which threads run the same in every launch.
void simulator_reset_polling(void);

// Makes the running block's polling threads ready. Returns whether there were any.
bool simulator_wake_polling_threads(void);
