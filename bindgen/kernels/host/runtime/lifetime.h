// For an executable that bindgen links. In any other, the first launch and the exit take their places.
#pragma once

void cuda_before_main(void);

// Returns the status that the program is to exit with.
int cuda_after_main(int exit_status);
