// Sets a block aside, so that another can run.
#pragma once

// Copies all that the running block owns, and returns the copy, which the caller frees. It reuses the memory
// of the block's earlier copy, if there is one. If memory is short, it reports a failure and returns null.
char *simulator_save_block(char *earlier);

// Makes that block the running one again.
void simulator_restore_block(char *saved);
