/* What the simulator's files share. */

#include <stddef.h>

#include "kernels.h"

enum { most_parameters = 64 };
enum { illegal_address = 700, assertion_failed = 710, launch_failed = 719 };

/* Runs a whole grid. Returns zero, or the code of the failure that stopped it. */
int run_grid(const struct cuda_kernel *kernel, cuda_dim3 grid, cuda_dim3 block, void **arguments, size_t shared);

enum memory_kind { unknown_memory, page_locked_memory, device_memory, managed_memory };

void *allocate_memory(enum memory_kind kind, size_t size);
_Bool free_memory(void *start, _Bool is_page_locked);

/* The kind of an address, and the bytes from there to the end of its allocation. */
enum memory_kind memory_at(const void *address, size_t *room);

/* Outside kernels and copies, device memory faults on any access, as the real one does. */
void open_device_memory(const void *start, size_t size, _Bool is_open);
void open_all_device_memory(_Bool is_open);
