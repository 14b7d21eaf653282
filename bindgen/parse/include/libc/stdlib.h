#ifndef BINDGEN_STDLIB_H
#define BINDGEN_STDLIB_H
/* The headers in this folder hold the little of a C library that a toolkit needs, so that its
   bindings are the same on every machine, also on one that has no C library headers. */
#include <stddef.h>
#endif
