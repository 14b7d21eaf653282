#ifndef BINDGEN_INTTYPES_H
#define BINDGEN_INTTYPES_H
#include <stdint.h>
#endif
