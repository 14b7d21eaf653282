// GCC's plugin headers, in the one order that compiles, and the small helpers that every file uses.
//
// A reader who is new to GCC should start with the openings of trees.h and statements.h.
#pragma once

#include <cfenv>
#include <cmath>
#include <optional>

// GCC forbids some names of the standard library once its own headers are in, so it includes these itself.
#define INCLUDE_ALGORITHM
#define INCLUDE_FUNCTIONAL
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include "gcc-plugin.h"

#include "backend.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "ssa.h"
#include "attribs.h"
#include "calls.h"
#include "cfganal.h"
#include "cfghooks.h"
#include "cfgloop.h"
#include "cgraph.h"
#include "context.h"
#include "diagnostic-core.h"
#include "except.h"
#include "expr.h"
#include "fold-const.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "gimplify.h"
#include "internal-fn.h"
#include "langhooks.h"
#include "stmt.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-into-ssa.h"
#include "tree-iterator.h"
#include "tree-pass.h"

using std::string;
using std::to_string;
using std::vector;

#include "trees.h"
#include "statements.h"

template <typename Item>
bool contains(const vector<Item> &items, const Item &wanted) {
  return std::find(items.begin(), items.end(), wanted) != items.end();
}

inline bool starts_with(const string &text, const string &start) {
  return text.compare(0, start.size(), start) == 0;
}

inline bool ends_with(const string &text, const string &end) {
  return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

inline string joined(const vector<string> &items, const string &separator = ", ") {
  string result;
  for (size_t index = 0; index < items.size(); index++) {
    if (index > 0) {
      result += separator;
    }
    result += items[index];
  }
  return result;
}

// Without its folder. Empty if the place is unknown.
inline string file_name_of(location_t place) {
  const char *path = LOCATION_FILE(place);
  return path ? lbasename(path) : "";
}

// A file's name, and a line of it.
using Line = std::pair<string, long>;

inline Line line_of(location_t place) {
  return {file_name_of(place), LOCATION_LINE(place)};
}
