// The warps of the running block. A warp goes by the number of its first thread.
#pragma once

// Runs the lanes, and completes their shuffles and votes, until each has ended, polls or waits for the block.
void simulator_run_warp(int first_thread);

// After that, reports a lane that waits for lanes that will never join it.
void simulator_check_warp(int first_thread);
