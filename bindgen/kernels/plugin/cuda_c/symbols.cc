#include "symbols.h"

#include "alloc-pool.h"
#include "symbol-summary.h"
#include "symtab-thunks.h"

namespace {

// The variables and constants to translate, in the order in which they were met, and their names.
vector<tree> wanted_variables;
std::map<tree, string> variable_names;

// Another unit's constant comes with its value, which serves where the device cannot have that unit.
bool has_known_value(tree variable) {
  tree value = DECL_INITIAL(variable);
  return TREE_READONLY(variable) && !TREE_THIS_VOLATILE(variable) && value && value != error_mark_node;
}

string name_of_variable(tree variable) {
  if (VAR_P(variable) && DECL_EXTERNAL(variable) && !has_known_value(variable)) {
    return link_name(variable);
  }
  if (!variable_names.count(variable)) {
    const string number = to_string(wanted_variables.size());
    if (!VAR_P(variable)) {
      variable_names[variable] = "literal." + number;
    } else {
      variable_names[variable] = link_name(variable);
    }
    wanted_variables.push_back(variable);
  }
  return variable_names[variable];
}

tree without_aliases(tree target) {
  const bool is_symbol = VAR_OR_FUNCTION_DECL_P(target);
  symtab_node *node = is_symbol ? symtab_node::get(target) : nullptr;
  return node && node->alias ? node->ultimate_alias_target()->decl : target;
}

// A thunk adjusts the object's address for an interface's primitive. GCC would write it in machine code.
void give_thunks_bodies() {
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (node->thunk) {
      const bool as_machine_code = false;
      const bool as_gimple = true;
      expand_thunk(node, as_machine_code, as_gimple);
    }
  }
}

}  // namespace

Json Signature::json() const {
  const vector<Json> listed(parameters.begin(), parameters.end());
  const vector<Json> listed_declared(declared.begin(), declared.end());
  return Json::object({{"result", result}, {"parameters", listed}, {"declared", listed_declared}});
}

Symbol::Symbol(const string &name, const string &linkage, location_t place)
    : name_(name), linkage_(linkage), place_(place) {}

void Symbol::blame(gimple *statement) {
  statement_ = statement;
}

long Symbol::use_address(tree target) {
  return use(target, /*signature=*/Json());
}

long Symbol::use_in_call(tree function, const Signature &signature) {
  return use(function, signature.json());
}

long Symbol::use_variable_named(const string &name) {
  return use_named(name, /*is_function=*/false, /*signature=*/Json());
}

long Symbol::use_function_named(const string &name, const Signature &signature) {
  return use_named(name, /*is_function=*/true, signature.json());
}

long Symbol::use(tree target, const Json &signature) {
  target = without_aliases(target);
  const bool is_function = TREE_CODE(target) == FUNCTION_DECL;
  return use_named(is_function ? link_name(target) : name_of_variable(target), is_function, signature);
}

long Symbol::use_named(const string &name, bool is_function, const Json &signature) {
  const string key = name + signature.text();
  if (!use_numbers_.count(key)) {
    use_numbers_[key] = uses_.size();
    uses_.push_back({name, is_function, signature, blamed_places()});
  }
  return use_numbers_[key];
}

void Symbol::note_effect(tree variable, Effect effect) {
  Effect &greatest = effects_[link_name(without_aliases(variable))];
  greatest = std::max(greatest, effect);
}

Json Symbol::use_json(const Use &use) const {
  static const std::map<Effect, const char *> effect_names = {
      {Effect::reads, "reads"},
      {Effect::lends, "lends"},
      {Effect::changes, "changes"},
  };
  const Effect effect = effects_.count(use.symbol) ? effects_.at(use.symbol) : Effect::reads;
  return Json::object({
      {"symbol", use.symbol},
      {"is_function", use.is_function},
      {"signature", use.signature},
      {"places", use.places},
      {"effect", effect_names.at(effect)},
  });
}

void Symbol::refuse(const string &kind, const string &detail) {
  obstacles_.push_back(Json::object({{"kind", kind}, {"detail", detail}, {"places", blamed_places()}}));
}

void Symbol::refuse_unknown(const string &what) {
  refuse("unknown", what);
}

void Symbol::lend_misaligned_address() {
  lends_misaligned_ = true;
}

std::map<string, Json> Symbol::json_members() const {
  vector<Json> uses;
  for (const Use &each : uses_) {
    uses.push_back(use_json(each));
  }
  return {
      {"name", name_},
      {"linkage", linkage_},
      {"place", place_json(place_)},
      {"uses", uses},
      // Later ones may only follow from the first.
      {"obstacle", obstacles_.empty() ? Json() : obstacles_.front()},
      {"lends_misaligned", lends_misaligned_},
  };
}

vector<Json> Symbol::blamed_places() const {
  vector<Json> places;
  if (statement_) {
    for (location_t place : places_of_statement(statement_)) {
      places.push_back(place_json(place));
    }
  }
  places.push_back(place_json(place_));
  return places;
}

vector<location_t> places_of_statement(gimple *statement) {
  vector<location_t> places;
  if (LOCATION_LINE(gimple_location(statement)) > 0) {
    places.push_back(gimple_location(statement));
  }
  tree scope = gimple_block(statement);
  for (; scope && TREE_CODE(scope) == BLOCK; scope = BLOCK_SUPERCONTEXT(scope)) {
    if (inlined_function_outer_scope_p(scope) && LOCATION_LINE(BLOCK_SOURCE_LOCATION(scope)) > 0) {
      places.push_back(BLOCK_SOURCE_LOCATION(scope));
    }
  }
  return places;
}

location_t shown_place(gimple *statement) {
  const vector<location_t> places = places_of_statement(statement);
  for (location_t place : places) {
    if (!starts_with(file_name_of(place), "cuda-")) {
      return place;
    }
  }
  return places.empty() ? DECL_SOURCE_LOCATION(current_function_decl) : places.back();
}

string linkage_of(tree declaration) {
  if (DECL_EXTERNAL(declaration)) {
    return "copy";
  }
  return TREE_PUBLIC(declaration) ? "public" : "private";
}

void translate_symbols() {
  give_thunks_bodies();
  varpool_node *variable;
  FOR_EACH_DEFINED_VARIABLE(variable) {
    if (TREE_PUBLIC(variable->decl) && !DECL_EXTERNAL(variable->decl) && !variable->alias) {
      name_of_variable(variable->decl);  // That makes it wanted.
    }
  }
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    for (const Json &translated : translate_function()) {
      add_to_report("functions", translated);
    }
    free_dominance_info(CDI_DOMINATORS);
    pop_cfun();
  }
  // The list grows while it is walked, as one variable's value may hold the address of another.
  for (size_t index = 0; index < wanted_variables.size(); index++) {
    tree wanted = wanted_variables[index];
    add_to_report("variables", translate_variable(wanted, variable_names[wanted]));
  }
}
