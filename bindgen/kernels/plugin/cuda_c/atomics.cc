// GCC's __atomic and __sync functions, as calls of ../../device/prelude/atomics.cuh.
//
// GNAT also reads and writes an Atomic object through them.
#include "calls.h"
#include "types.h"
#include "values.h"

namespace {

// A function of the prelude, which takes the same arguments as GCC's and then `more_arguments`.
struct AtomicForm {
  string function;
  string operation;  // The first argument of its template, if it has one before the type.
  vector<string> more_arguments;
  unsigned address_count = 1;  // Its first arguments are addresses.
};

const long most_atomic_bytes = 8;

// By GCC's name, without the size that ends it.
std::map<string, AtomicForm> atomic_forms() {
  std::map<string, AtomicForm> forms = {
      {"__atomic_load", {"atomic_load", "", {}}},
      {"__atomic_store", {"atomic_store", "", {}}},
      {"__atomic_exchange", {"atomic_fetch_update", "Update::exchange", {}}},
      {"__atomic_compare_exchange", {"atomic_compare_exchange", "", {}, /*address_count=*/2}},
      {"__sync_val_compare_and_swap", {"atomic_compare_and_swap", "", {"order_seq_cst"}}},
      {"__sync_bool_compare_and_swap", {"atomic_try_swap", "", {"order_seq_cst"}}},
      {"__sync_lock_test_and_set", {"atomic_fetch_update", "Update::exchange", {"order_acquire"}}},
      {"__sync_lock_release", {"atomic_store", "", {"0", "order_release"}}},
  };
  const std::map<string, string> updates = {
      {"add", "Update::add"},   {"sub", "Update::subtract"}, {"and", "Update::bit_and"},
      {"or", "Update::bit_or"}, {"xor", "Update::bit_xor"},  {"nand", "Update::bit_nand"},
  };
  for (const auto &[name, update] : updates) {
    forms["__atomic_fetch_" + name] = {"atomic_fetch_update", update, {}};
    forms["__atomic_" + name + "_fetch"] = {"atomic_update_fetch", update, {}};
    forms["__sync_fetch_and_" + name] = {"atomic_fetch_update", update, {"order_seq_cst"}};
    forms["__sync_" + name + "_and_fetch"] = {"atomic_update_fetch", update, {"order_seq_cst"}};
  }
  return forms;
}

}  // namespace

bool translate_atomic(Body &body, gcall *call) {
  static const std::map<string, AtomicForm> forms = atomic_forms();
  const string callee = callee_name(call);
  const size_t last_separator = callee.rfind('_');  // Before the size, as in __atomic_fetch_add_4.
  if (last_separator == string::npos || !forms.count(callee.substr(0, last_separator))) {
    return false;
  }
  const AtomicForm &form = forms.at(callee.substr(0, last_separator));
  const long size = atoi(callee.c_str() + last_separator + 1);
  if (size < 1 || size > most_atomic_bytes) {
    body.refuse("wide atomic");
    return true;
  }
  const string type = unsigned_c_type(size * BITS_PER_UNIT);
  const string template_arguments = form.operation.empty() ? type : form.operation + ", " + type;
  vector<string> arguments;
  for (unsigned index = 0; index < gimple_call_num_args(call); index++) {
    // An import may declare the address as a number, and the value as a pointer.
    const bool is_address = index < form.address_count;
    const string value = argument_value(body, call, index);
    arguments.push_back(call_text(is_address ? "ptr" : "u64", {value}));
  }
  arguments.insert(arguments.end(), form.more_arguments.begin(), form.more_arguments.end());
  finish_call(body, call, call_text("PLACED(" + form.function + "<" + template_arguments + ">)", arguments));
  return true;
}
