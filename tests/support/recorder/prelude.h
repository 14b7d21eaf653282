// The start of the recorder's library.

#include <cuda.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A caller sets this once the bindings have asked for the library's version.
int recorder_armed;

// While a caller has set this, every function fails with it.
int recorder_status;

#define EXPECT(fact) \
  if (!(fact)) printf("WRONG %s: %s\n", __func__, #fact), fflush(stdout)

#define BYTE_OF(object, index) (((unsigned char *)&(object))[index])

// The middle byte shows a number that has been cut short. A large record may have padding there.
#define MADE_OF(object, byte) \
  EXPECT(BYTE_OF(object, 0) == byte && (sizeof(object) > 8 || BYTE_OF(object, sizeof(object) / 2) == byte))
