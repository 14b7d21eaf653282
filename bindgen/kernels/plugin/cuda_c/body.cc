#include "body.h"

#include "alignment.h"
#include "types.h"

namespace {

// What a GPU allows a thread for all of its stack.
const long most_variable_bytes = 512 * 1024;

// A subprogram that GNAT has made up may have none, and would be taken for the user's. Its statements tell.
location_t place_of_current_function() {
  const location_t declared = DECL_SOURCE_LOCATION(current_function_decl);
  if (LOCATION_LINE(declared) > 0) {
    return declared;
  }
  for (basic_block block : blocks_in_order()) {
    for (gimple *statement : statements_of(block)) {
      const vector<location_t> places = places_of_statement(statement);
      if (!places.empty()) {
        return places.back();
      }
    }
  }
  return declared;
}

}  // namespace

Body::Body(tree function, const string &name)
    : Symbol(name, linkage_of(function), place_of_current_function()) {}

// Ada's name, for the reader, and a number, which keeps it apart from every other name and from C's words.
string Body::new_name(tree identifier) {
  name_count_++;
  const string number = to_string(name_count_);
  if (!identifier) {
    return "t" + number;
  }
  string name = IDENTIFIER_POINTER(identifier);
  const string separator = "__";  // After the name of each package or subprogram around it.
  const size_t last_separator = name.rfind(separator);
  if (last_separator != string::npos) {
    name.erase(0, last_separator + separator.size());
  }
  for (char &each : name) {
    each = ISALNUM(each) ? TOLOWER(each) : '_';
  }
  if (name.empty() || !ISALPHA(name[0])) {
    name = "v" + name;
  }
  return name + "_" + number;
}

string Body::read_register(tree ssa_name) {
  gimple *definition = SSA_NAME_DEF_STMT(ssa_name);
  if (!SSA_NAME_IS_DEFAULT_DEF(ssa_name) &&
      (only_blocks.empty() || only_blocks.count(gimple_bb(definition)))) {
    need(definition);
    return register_name(ssa_name);
  }
  tree variable = SSA_NAME_VAR(ssa_name);
  if (variable && (TREE_CODE(variable) == PARM_DECL || is_result_in_place(variable))) {
    return local_name(variable);
  }
  // Ada may read a variable that has no value yet. In C, that would let the compiler drop the code around it.
  return c_type(*this, TREE_TYPE(ssa_name)) + "{}";
}

string Body::register_name(tree ssa_name) {
  if (!names_.count(ssa_name)) {
    names_[ssa_name] = new_name(SSA_NAME_IDENTIFIER(ssa_name));
    declare(c_type(*this, TREE_TYPE(ssa_name)), names_[ssa_name]);
  }
  return names_[ssa_name];
}

string Body::local_name(tree declaration) {
  if (names_.count(declaration)) {
    return names_[declaration];
  }
  const string name = new_name(DECL_NAME(declaration));
  names_[declaration] = name;
  if (TREE_CODE(declaration) == PARM_DECL || is_result_in_place(declaration)) {
    return name;
  }
  tree size = DECL_SIZE_UNIT(declaration);
  if (!size || !tree_fits_shwi_p(size)) {
    refuse_unknown("a local variable whose size varies");
    return name;
  }
  const long bytes = std::max(tree_to_shwi(size), int_size_in_bytes(TREE_TYPE(declaration)));
  variable_bytes_ += bytes;
  if (variable_bytes_ > most_variable_bytes) {
    refuse("large frame");
  }
  declare(bytes_type(bytes, declared_alignment(declaration)), name);
  return name;
}

string Body::temporary(const string &type) {
  const string name = new_name(NULL_TREE);
  declare(type, name);
  return name;
}

void Body::declare(const string &type, const string &name) {
  declarations_.push_back(type + " " + name + ";");
}

void Body::begin(gimple *statement) {
  current_ = statement;
  blame(statement);
}

void Body::write(const string &line) {
  lines_[current_].push_back(line);
}

void Body::need(gimple *statement) {
  if (needed_.insert(statement).second) {
    queue_.push_back(statement);
  }
}

bool Body::is_needed(gimple *statement) const {
  return needed_.count(statement) > 0;
}

gimple *Body::next_needed() {
  if (handed_out_ == queue_.size()) {
    return nullptr;
  }
  gimple *next = queue_[handed_out_];
  handed_out_++;
  return next;
}

const vector<string> &Body::lines_of(gimple *statement) {
  return lines_[statement];
}

const vector<gimple *> &Body::statements() const {
  return queue_;
}

void Body::note_trait(const string &trait) {
  traits_.insert(trait);
}

void Body::note_indirect_call(const Signature &signature) {
  indirect_calls_[signature.json().text()] = signature.json();
}

std::map<string, Json> Body::json_members() const {
  vector<Json> indirect_calls;
  for (const auto &[text, signature] : indirect_calls_) {
    indirect_calls.push_back(signature);
  }
  std::map<string, Json> members = Symbol::json_members();
  members["declarations"] = vector<Json>(declarations_.begin(), declarations_.end());
  members["traits"] = vector<Json>(traits_.begin(), traits_.end());
  members["indirect_calls"] = indirect_calls;
  return members;
}
