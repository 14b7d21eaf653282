#ifndef BINDGEN_STDIO_H
#define BINDGEN_STDIO_H
#include <stddef.h>
typedef struct _IO_FILE FILE;
#endif
