// A hash table, in which each bucket is a list.

#include "known_bounds.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct entry {
  const void *address;
  struct entry *next;
  size_t size;
  char bounds[most_bounds_bytes + sizeof(uint64_t)];
};

enum { first_bucket_bits = 6 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry *first_buckets[1 << first_bucket_bits];
static struct entry **buckets = first_buckets;
static unsigned bucket_bits = first_bucket_bits;
static size_t entry_count;

static size_t bucket_count(void) {
  return (size_t)1 << bucket_bits;
}

// CUDA's addresses end in many zeros. Every bit has a part in the top of this product.
static struct entry **bucket_of(const void *address) {
  const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const uint64_t product = (uintptr_t)address * golden_ratio;
  return &buckets[product >> (64 - bucket_bits)];
}

// The pointer in the list that designates the entry, or the null at the list's end.
static struct entry **link_to(const void *address) {
  struct entry **link = bucket_of(address);
  while (*link != NULL && (*link)->address != address) {
    link = &(*link)->next;
  }
  return link;
}

static void insert(struct entry *entry) {
  struct entry **bucket = bucket_of(entry->address);
  entry->next = *bucket;
  *bucket = entry;
}

static void remove_at(struct entry **link) {
  struct entry *entry = *link;
  if (entry != NULL) {
    *link = entry->next;
    entry_count--;
    free(entry);
  }
}

// With no memory for that, the lists just get longer.
static void double_buckets(void) {
  struct entry **const old_buckets = buckets;
  const size_t old_count = bucket_count();
  struct entry **const new_buckets = calloc(2 * old_count, sizeof *new_buckets);
  if (new_buckets == NULL) {
    return;
  }
  buckets = new_buckets;
  bucket_bits++;
  for (size_t index = 0; index < old_count; index++) {
    while (old_buckets[index] != NULL) {
      struct entry *entry = old_buckets[index];
      old_buckets[index] = entry->next;
      insert(entry);
    }
  }
  if (old_buckets != first_buckets) {
    free(old_buckets);
  }
}

void cuda_note_bounds(const void *address, const void *bounds, size_t size) {
  struct entry *entry = size <= most_bounds_bytes ? calloc(1, sizeof *entry) : NULL;
  pthread_mutex_lock(&lock);
  remove_at(link_to(address));
  if (entry != NULL) {
    entry->address = address;
    entry->size = size;
    memcpy(entry->bounds, bounds, size);
    insert(entry);
    entry_count++;
    if (entry_count > bucket_count()) {
      double_buckets();
    }
  }
  pthread_mutex_unlock(&lock);
}

static void forget_bounds(const void *address) {
  pthread_mutex_lock(&lock);
  remove_at(link_to(address));
  pthread_mutex_unlock(&lock);
}

int __real_cudaFree(void *block);
int __real_cudaFreeHost(void *block);

// Both forget first, since another thread may get the address as soon as it is free.

int __wrap_cudaFree(void *block) {
  forget_bounds(block);
  return __real_cudaFree(block);
}

int __wrap_cudaFreeHost(void *block) {
  forget_bounds(block);
  return __real_cudaFreeHost(block);
}

void cuda_forget_all_bounds(void) {
  pthread_mutex_lock(&lock);
  for (size_t index = 0; index < bucket_count(); index++) {
    while (buckets[index] != NULL) {
      remove_at(&buckets[index]);
    }
  }
  pthread_mutex_unlock(&lock);
}

void cuda_lock_known_bounds(void) {
  pthread_mutex_lock(&lock);
}

void cuda_unlock_known_bounds(void) {
  pthread_mutex_unlock(&lock);
}

const char *cuda_known_bounds_at(const void *address, size_t size) {
  const struct entry *entry = *link_to(address);
  if (entry == NULL || size > entry->size) {
    return NULL;
  }
  return entry->bounds;
}
