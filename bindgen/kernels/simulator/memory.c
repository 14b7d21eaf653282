/* The simulator's allocations. Device memory lies in one range, so that one call opens or closes it. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "simulator.h"

struct allocation {
    char *start;
    size_t size;
    enum memory_kind kind;
    struct allocation *next;
};

static const size_t range_bytes = (size_t)1 << 38;
static struct allocation *allocations;
static char *range;
static size_t range_used;

static size_t whole_pages(size_t size)
{
    const size_t page = getpagesize();
    return (size + page - 1) / page * page;
}

static char *reserve(size_t size)
{
    if (!range)
        range = mmap(0, range_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED || whole_pages(size) > range_bytes - range_used)
        return 0;
    range_used += whole_pages(size);
    return range + range_used - whole_pages(size);
}

void *allocate_memory(enum memory_kind kind, size_t size)
{
    const size_t most = (size_t)sysconf(_SC_PHYS_PAGES) * getpagesize();
    char *start = size > most ? 0 : kind == device_memory ? reserve(size) : aligned_alloc(256, whole_pages(size));
    struct allocation *made = start ? malloc(sizeof *made) : 0;
    if (!made)
        return 0;
    *made = (struct allocation){start, size, kind, allocations};
    allocations = made;
    return start;
}

_Bool free_memory(void *start, _Bool is_page_locked)
{
    for (struct allocation **link = &allocations, *each; (each = *link); link = &each->next) {
        if (each->start != start || (each->kind == page_locked_memory) != is_page_locked)
            continue;
        if (each->kind == device_memory)
            madvise(start, whole_pages(each->size), MADV_DONTNEED);
        else
            free(start);
        *link = each->next;
        free(each);
        return 1;
    }
    return 0;
}

enum memory_kind memory_at(const void *address, size_t *room)
{
    for (const struct allocation *each = allocations; each; each = each->next)
        if ((uintptr_t)address - (uintptr_t)each->start <= each->size) {
            *room = each->start + each->size - (const char *)address;
            return each->kind;
        }
    const _Bool was_freed = (uintptr_t)address - (uintptr_t)range < range_used;
    *room = was_freed ? 0 : SIZE_MAX;
    return unknown_memory;
}

void open_device_memory(const void *start, size_t size, _Bool is_open)
{
    const size_t offset = (uintptr_t)start - (uintptr_t)range, first = offset - offset % getpagesize();
    if (offset < range_used)
        mprotect(range + first, whole_pages(offset + size) - first, is_open ? PROT_READ | PROT_WRITE : PROT_NONE);
}

void open_all_device_memory(_Bool is_open)
{
    open_device_memory(range, range_used, is_open);
}

/* The heap of `new` in a kernel. */

void *cuda_simulator_malloc(size_t size)
{
    void *memory = allocate_memory(device_memory, size);
    open_device_memory(memory, size, 1);
    return memory;
}

void cuda_simulator_free(void *memory)
{
    free_memory(memory, 0);
}
