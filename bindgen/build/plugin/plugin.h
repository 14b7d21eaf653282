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

void expose_kernels();            // entries.cc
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

template <typename Visit> void each_statement(function *body, Visit visit) {
  basic_block block;
  FOR_EACH_BB_FN(block, body)
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) visit(at);
}
