// The unit's functions and variables, as the report gives them to the build.
//
// Only the build knows which unit or intrinsic will supply a name. So the C that is written here says @0@
// for the first symbol that it uses, @1@ for the second, and the build puts the final names in.
#pragma once

#include "../report.h"

// The C types of a function's result and parameters.
struct Signature {
  string result;
  vector<string> parameters;

  Json json() const;
};

// What functions and variables have in common, while one is translated.
class Symbol {
 public:
  Symbol(const string &name, const string &linkage, location_t place);

  // The statement that uses and refusals are blamed on from now on. Null blames the declaration.
  void blame(gimple *statement);

  // Each returns the number of the use. `target` is a function, a static variable or a constant.
  long use_address(tree target);
  long use_in_call(tree function, const Signature &signature);

  // Notes that the device cannot have this symbol. The translation goes on, but its text is never compiled.
  // `kind` is a key of OBSTACLES in ../../device/refusals.py.
  void refuse(const string &kind, const string &detail = "");
  void refuse_at(location_t place, const string &kind);
  void refuse_unknown(const string &what);

  // Notes that it passes on an address that lacks the alignment of its type. See alignment.h.
  void lend_misaligned_address();

  // The keys that functions and variables share in the report.
  std::map<string, Json> json_members() const;

 private:
  long use(tree target, const Json &signature);
  vector<Json> blamed_places() const;

  string name_;
  string linkage_;
  location_t place_;
  gimple *statement_ = nullptr;
  vector<Json> uses_;
  std::map<string, long> use_numbers_;
  vector<Json> obstacles_;
  bool lends_misaligned_ = false;
};

inline string placeholder(long use) {
  return "@" + to_string(use) + "@";
}

// The place of a statement, and then those of the calls that it was inlined through.
vector<location_t> places_of_statement(gimple *statement);

// "public", "private" to the unit, or a "copy" of what another unit defines.
string linkage_of(tree declaration);

// Adds every function and variable of the unit to the report.
void translate_symbols();

Json translate_function(tree function);                      // functions.cc
Json translate_variable(tree variable, const string &name);  // variables.cc
