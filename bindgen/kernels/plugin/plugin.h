// The GCC plugin that `bindgen build` loads into GNAT. docs/internals.md describes the route.
#pragma once

#define INCLUDE_ALGORITHM
#define INCLUDE_MAP
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include "gcc-plugin.h"

#include "tree.h"
#include "function.h"
#include "basic-block.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "cgraph.h"
#include "stringpool.h"
#include "attribs.h"
#include "fold-const.h"

using std::string;
using std::vector;

enum class Side { host, device, simulator };
extern Side side;

// ---- What the front end knows (front_end.cc) ----

struct Formal {
  string name;
  bool composite;
  string type;  // As JSON, for launchers in other languages.
  // For a fat pointer with 32-bit indices: each index subtype's first value if that is 0 or 1, else -1.
  vector<int> first_indices;
};

struct Kernel {
  tree name;  // The DECL_NAME of its function.
  location_t place;
  vector<Formal> formals;
  string problem;
};

struct Launch {
  tree kernel;
  location_t place;
  vector<unsigned> written;  // For each formal, where its argument stands in the call.
  string problem;
};

struct Source {
  vector<Kernel> kernels;
  vector<Launch> launches;
  std::set<tree> device_only;
  std::map<tree, location_t> handlers;  // By subprogram. NULL_TREE stands for the elaboration.
};
extern Source source;
void read_front_end();

// ---- JSON (report.cc) ----

string quoted(const string &text);
string joined(const vector<string> &items, const char *open = "[", const char *close = "]");
string place_json(location_t place);
string link_name(tree decl);
void add_to_report(const char *key, const string &json);
void write_report(const char *folder);

// ---- The steps ----

extern std::map<tree, vector<Formal>> entries;
// The calls by which an entry chooses a copy of its kernel, until fast_path.cc replaces them.
#define HAS_ARRAYS "cuda_has_arrays"
#define IS_USUAL "cuda_is_usual"

void expose_kernels();            // entries.cc
void specialize_entry();          // fast_path.cc
void unroll_loops();              // loops.cc
void rewrite_host_function();     // host.cc
void rewrite_device_function();   // device.cc
void drop_stream_primitives();    // device.cc
void offload_symbols();           // symbols.cc

inline void add_attribute(tree decl, const char *name) {
  DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(name), NULL_TREE, DECL_ATTRIBUTES(decl));
}

inline bool has_attribute(tree decl, const char *name) {
  return lookup_attribute(name, DECL_ATTRIBUTES(decl));
}

inline string callee_of(gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  return callee ? link_name(callee) : "";
}

// A function of the Ada runtime that ends the thread.
inline tree ending_function(const char *name, tree type) {
  tree decl = build_fn_decl(name, type);
  TREE_THIS_VOLATILE(decl) = 1;
  add_attribute(decl, "cold");
  return decl;
}

// Inline PTX, with every operand in a register.
inline gasm *ptx(const char *text, tree result, const vector<tree> &inputs, bool touches_memory = false) {
  vec<tree, va_gc> *outputs = nullptr, *listed = nullptr, *clobbers = nullptr;
  auto operand = [](const char *constraint, tree value) {
    return build_tree_list(build_tree_list(NULL_TREE, build_string(strlen(constraint) + 1, constraint)), value);
  };
  if (result) vec_safe_push(outputs, operand("=r", result));
  for (tree input : inputs) vec_safe_push(listed, operand("r", input));
  if (touches_memory) vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(7, "memory")));
  gasm *assembly = gimple_build_asm_vec(text, listed, outputs, clobbers, nullptr);
  gimple_asm_set_volatile(assembly, touches_memory);
  if (result && TREE_CODE(result) == SSA_NAME) SSA_NAME_DEF_STMT(result) = assembly;
  return assembly;
}

template <typename Visit> void each_statement(function *body, Visit visit) {
  basic_block block;
  FOR_EACH_BB_FN(block, body)
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) visit(at);
}
