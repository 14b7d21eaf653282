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
  vector<string> declared;  // For an import: the result and the parameters in full, such as "f32 *".

  Json json() const;
};

// The most that a function may do to a static variable.
enum class Effect {
  reads,
  lends,  // It passes the address on, where Ada lets nothing be written. GNAT's own code may write, though.
  changes,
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

  // The same for what the unit has no declaration of.
  long use_variable_named(const string &name);
  long use_function_named(const string &name, const Signature &signature);

  void note_effect(tree variable, Effect effect);

  // Notes that the device cannot have this symbol. The translation goes on, but its text is never compiled.
  // `kind` is a key of OBSTACLES in ../../device/refusals.py.
  void refuse(const string &kind, const string &detail = "");
  void refuse_unknown(const string &what);

  // Notes that it passes on an address that lacks the alignment of its type. See alignment.h.
  void lend_misaligned_address();

  // The keys that functions and variables share in the report.
  std::map<string, Json> json_members() const;

 private:
  struct Use {
    string symbol;
    bool is_function;
    Json signature;
    vector<Json> places;
  };

  long use(tree target, const Json &signature);
  long use_named(const string &name, bool is_function, const Json &signature);
  Json use_json(const Use &use) const;
  vector<Json> blamed_places() const;

  string name_;
  string linkage_;
  location_t place_;
  gimple *statement_ = nullptr;
  vector<Use> uses_;
  std::map<string, Effect> effects_;
  std::map<string, long> use_numbers_;
  vector<Json> obstacles_;
  bool lends_misaligned_ = false;
};

inline string placeholder(long use) {
  return "@" + to_string(use) + "@";
}

// The place of a statement, and then those of the calls that it was inlined through.
vector<location_t> places_of_statement(gimple *statement);

// Code of the CUDA library that was inlined counts as the line that called it.
location_t shown_place(gimple *statement);

// "public", "private" to the unit, or a "copy" of what another unit defines.
string linkage_of(tree declaration);

// Adds every function and variable of the unit to the report.
void translate_symbols();

// Of the current function: itself, or its steps if it elaborates or finalizes a package.
vector<Json> translate_function();  // functions.cc

Json translate_variable(tree variable, const string &name);  // variables.cc
