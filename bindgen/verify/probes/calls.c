// Keeps the log of real calls for `bindgen verify`, and answers for the stand-in of a library.
//
// A run is one call of a binding. verify/calls.py plans the runs, and verify/call_log.py reads the log.
// Each line there is a run's number, a word, and perhaps a label and bytes in hexadecimal.

#define _GNU_SOURCE
#include "calls.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define ADDRESS_OF_SAMPLES ((void *)0x600000000)
#define MOST_SECONDS_FOR_RUN 60

// What a stand-in does where one of its parameters points.
struct step {
  uint64_t bytes_to_read;
  uint64_t bytes_to_write;
  const void *written;
  const void *written_first;  // By the first of two calls, if that is another.
};

struct run {
  uint64_t callee;
  uint64_t helper;  // It tells the size of a string.
  uint64_t position_of_size;
  const size_t *size;
  const void *result;        // Of the callee and the helper. All others return zero.
  const void *first_result;  // Of the first of two calls, if that is another.
  const struct step *steps;
};

static FILE *log_file;
static const struct run *runs;
static int runs_to_skip;  // An earlier process has done them, and crashed in the last.
static int current = -1;
static uint64_t called;
static int calls_of_callee;  // In this run.
static void *newest_buffer;
static size_t size_of_newest_buffer;

__attribute__((constructor)) static void start(void) {
  const char *samples = getenv("BINDGEN_SAMPLES");
  int file = open(samples, O_RDONLY);
  size_t size = lseek(file, 0, SEEK_END);
  void *place = mmap(ADDRESS_OF_SAMPLES, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  log_file = fopen(getenv("BINDGEN_LOG"), "a");
  if (place != ADDRESS_OF_SAMPLES || !log_file) {
    fprintf(stderr, "cannot map %s at %p, or cannot write the log\n", samples, ADDRESS_OF_SAMPLES);
    exit(1);
  }
  runs = *(const struct run **)place;
  runs_to_skip = atoi(getenv("BINDGEN_RUNS_TO_SKIP"));
  const struct rlimit no_core_file = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
}

static void note(int run, const char *word, int label, const void *place, size_t size) {
  // The bytes are read first, so that a bad pointer leaves no half of a line.
  unsigned char *bytes = memcpy(malloc(size + 1), place, size);
  fprintf(log_file, "%d %s %d ", run, word, label);
  for (size_t index = 0; index < size; index++) {
    fprintf(log_file, "%02x", bytes[index]);
  }
  fputc('\n', log_file);
  fflush(log_file);
  free(bytes);
}

// For the callers.

int bindgen_starts(int run) {
  if (runs_to_skip > 0) {
    runs_to_skip--;
    return 0;
  }
  alarm(MOST_SECONDS_FOR_RUN);
  current = run;
  calls_of_callee = 0;
  newest_buffer = NULL;
  note(current, "started", 0, "", 0);
  return 1;
}

void bindgen_got(int label, const void *place, size_t size) {
  note(current, "got", label, place, size);
}

void bindgen_raised(const char *name, size_t length) {
  note(current, "raised", 0, name, length);
}

void bindgen_ends(void) {
  note(current, "ended", 0, "", 0);
  current = -1;
  alarm(0);
}

// The linker sends Ada's calls of calloc here. Writing past the end of a buffer may else go unnoticed.
void *__wrap_calloc(size_t count, size_t size) {
  size_of_newest_buffer = count * size;
  newest_buffer = calloc(count, size);
  return newest_buffer;
}

// For the stand-in.

void bindgen_called(unsigned long stand_in) {
  called = stand_in;
  if (current >= 0) {
    note(current, "called", stand_in, "", 0);
    calls_of_callee += called == runs[current].callee;
  }
}

void bindgen_passed(int position, const void *place, unsigned long size) {
  if (current < 0) {
    return;
  }
  const struct run *run = &runs[current];
  if (called == run->helper && position == run->position_of_size) {
    **(size_t *const *)place = *run->size;
  }
  if (called != run->callee) {
    return;
  }
  note(current, "passed", position, place, size);
  const struct step *step = &run->steps[position];
  if (step->bytes_to_read == 0 && step->bytes_to_write == 0) {
    return;
  }
  void *target = *(void *const *)place;
  if (!target) {
    return;
  }
  if (target == newest_buffer && size_of_newest_buffer < step->bytes_to_write) {
    note(current, "room", position, target, size_of_newest_buffer);
    return;
  }
  note(current, "behind", position, target, step->bytes_to_read);
  int is_first_of_two = step->written_first && calls_of_callee == 1;
  memcpy(target, is_first_of_two ? step->written_first : step->written, step->bytes_to_write);
}

void bindgen_return(void *place, unsigned long size) {
  if (current < 0) {
    memset(place, 1, size);  // A binding asks for the library's version, which must fail.
    return;
  }
  const struct run *run = &runs[current];
  int is_first = called == run->helper || (!run->size && calls_of_callee == 1);
  const void *result = is_first && run->first_result ? run->first_result : run->result;
  if (result && (called == run->callee || called == run->helper)) {
    memcpy(place, result, size);
  } else {
    memset(place, 0, size);
  }
}

void bindgen_expect(int run, const void *place, unsigned long size) {
  note(run, "expected", 0, place, size);
}
