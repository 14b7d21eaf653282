#include "repeated_checks.h"

#include "../gcc.h"

struct StringBounds {
  int first;
  int last;
};

// How Ada passes a String.
struct AdaString {
  const char *characters;
  const StringBounds *bounds;
};

extern "C" bool traces_checks asm("debug__debug_flag_cc");
extern "C" int remembered_check_count asm("checks__num_saved_checks");
extern "C" bool has_analysis_ended asm("errout__finalize_called");
extern "C" void redirect_output(void (*receiver)(AdaString)) asm("output__set_special_output");

namespace {

// GNAT would take an odd address for that of a nested subprogram's descriptor.
__attribute__((aligned(16))) void receive_line(AdaString line) {
  remembered_check_count = 0;

  // GNAT holds its error messages back until the end.
  traces_checks = !has_analysis_ended;
  const size_t length = line.bounds->last - line.bounds->first + 1;
  fwrite(line.characters, 1, length, has_analysis_ended ? stderr : stdout);
}

}  // namespace

void keep_repeated_checks() {
  traces_checks = true;
  redirect_output(receive_line);
}
