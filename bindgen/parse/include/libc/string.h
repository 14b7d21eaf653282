#ifndef BINDGEN_STRING_H
#define BINDGEN_STRING_H
#include <stddef.h>
#endif
