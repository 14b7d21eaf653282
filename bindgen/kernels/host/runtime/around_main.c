// The linker's --wrap=main has the program start here.

#include "lifetime.h"

int __real_main(int count, char **arguments, char **environment);

int __wrap_main(int count, char **arguments, char **environment) {
  cuda_before_main();
  const int exit_status = __real_main(count, arguments, environment);
  return cuda_after_main(exit_status);
}
