#include "optimizing.h"

#include "../gimple/elaboration.h"
#include "../gimple/steps.h"
#include "inlining.h"

namespace {

bool is_optimizing_enabled = true;

}  // namespace

void disable_optimizing() {
  is_optimizing_enabled = false;
}

bool is_optimized(tree declaration) {
  const function *body = DECL_STRUCT_FUNCTION(declaration);
  const bool will_be_refused = body->has_nonlocal_label || body->calls_setjmp;
  // A kernel that were inlined into its entry would find its arrays in memory, and not among its parameters.
  return is_optimizing_enabled && !will_be_refused && !is_kernel_entry(declaration) &&
         !is_from_gnat(declaration) && !has_steps(declaration);
}
