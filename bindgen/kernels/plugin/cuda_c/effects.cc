#include "effects.h"

#include "../front_end/source.h"
#include "fat_pointers.h"

namespace {

bool is_tag(tree field) {
  return has_name(field, "_tag");
}

// Whether a value of the type may lead to other data, or to code that changes some.
bool holds_addresses(tree type) {
  if (POINTER_TYPE_P(type)) {
    return true;
  }
  if (TREE_CODE(type) == ARRAY_TYPE) {
    return holds_addresses(TREE_TYPE(type));
  }
  if (!RECORD_OR_UNION_TYPE_P(type)) {
    return has_type_name(type, "system__address") || source.address_types.count(TYPE_IDENTIFIER(type));
  }
  for (tree field : fields_of(type)) {
    if (!is_tag(field) && holds_addresses(TREE_TYPE(field))) {
      return true;
    }
  }
  return false;
}

// To GCC, an address is just an unsigned integer of that size.
bool loads_plain_number(gimple *statement) {
  if (!gimple_assign_load_p(statement)) {
    return false;
  }
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  if (!INTEGRAL_TYPE_P(type)) {
    return SCALAR_FLOAT_TYPE_P(type);
  }
  return !TYPE_UNSIGNED(type) || TYPE_PRECISION(type) < POINTER_SIZE;
}

// Whether an address in a register is only compared, or read through for data that leads no further.
bool is_only_read_through(tree address) {
  if (TREE_CODE(address) != SSA_NAME) {
    return false;
  }
  for (gimple *user : users_of(address)) {
    if (!loads_plain_number(user) && gimple_code(user) != GIMPLE_COND) {
      return false;
    }
  }
  return true;
}

// GNAT makes a reference of a renaming, and of an object whose size is not static.
bool is_reference(tree variable) {
  return TREE_CODE(TREE_TYPE(variable)) == REFERENCE_TYPE;
}

bool is_gnats_pointer(tree variable) {
  return DECL_ARTIFICIAL(variable) && holds_addresses(TREE_TYPE(variable));
}

bool is_exception(tree variable) {
  tree type = TREE_TYPE(variable);
  return has_type_name(type, "exception") || has_type_name(type, "system__standard_library__exception_data");
}

class Effects {
 public:
  explicit Effects(Symbol &symbol) : symbol_(symbol) {}

  void note_those_of(const vector<gimple *> &statements) {
    for (gimple *statement : statements) {
      for (location_t place : places_of_statement(statement)) {
        lines_.insert(line_of(place));
      }
    }
    for (gimple *statement : statements) {
      walk_stmt_load_store_addr_ops(statement, this, on_load, on_store, on_address);
    }
  }

 private:
  // These three are callbacks of GCC's walk over what a statement reads, writes and takes the address of.
  // What they return is not used.

  static bool on_load(gimple *statement, tree base, tree, void *effects) {
    if (!is_static_variable(base) || !holds_addresses(TREE_TYPE(base)) || loads_plain_number(statement)) {
      return false;
    }
    const bool loads_pointer =
        gimple_assign_load_p(statement) && POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
    if (!loads_pointer || !is_only_read_through(gimple_assign_lhs(statement))) {
      static_cast<Effects *>(effects)->note_indirect(base);
    }
    return false;
  }

  static bool on_store(gimple *, tree base, tree, void *effects) {
    if (is_static_variable(base)) {
      static_cast<Effects *>(effects)->symbol_.note_effect(base, Effect::changes);
    }
    return false;
  }

  static bool on_address(gimple *, tree object, tree, void *effects) {
    tree base = get_base_address(object);
    if (is_static_variable(base) && !is_exception(base)) {
      static_cast<Effects *>(effects)->note_indirect(base);
    }
    return false;
  }

  static bool is_static_variable(tree base) {
    return base && VAR_P(base) && is_global_var(base);
  }

  // For a variable whose address is taken, or from which one is read.
  void note_indirect(tree variable) {
    symbol_.note_effect(variable, may_change_through(variable) ? Effect::changes : Effect::lends);
  }

  bool may_change_through(tree variable) {
    // GCC makes a constant of the fat pointer that passes an array, and the statement names only that.
    if (DECL_IN_CONSTANT_POOL(variable)) {
      return walk_tree(&DECL_INITIAL(variable), find_changed_variable, this, nullptr) != NULL_TREE;
    }
    tree type = is_reference(variable) ? TREE_TYPE(TREE_TYPE(variable)) : TREE_TYPE(variable);
    const bool leads_to_users_data = !DECL_ARTIFICIAL(variable) && holds_addresses(type);
    return leads_to_users_data || is_changed_here(variable);
  }

  // A callback of walk_tree.
  static tree find_changed_variable(tree *part, int *, void *effects) {
    const bool is_found =
        is_static_variable(*part) && static_cast<Effects *>(effects)->may_change_through(*part);
    return is_found ? *part : NULL_TREE;
  }

  bool is_changed_here(tree variable) const {
    if (!DECL_ARTIFICIAL(variable) && lines_.count(line_of(DECL_SOURCE_LOCATION(variable)))) {
      return true;  // It gets its initial value.
    }
    for (const Change &change : source.changes) {
      const bool is_named = change.variable_name == DECL_NAME(variable);
      if (is_named && change.makes_alias) {
        return true;
      }
      const bool may_be_meant = is_named || (change.is_of_renaming && is_gnats_pointer(variable));
      const auto is_here = [&](const Line &line) { return lines_.count(line) > 0; };
      if (may_be_meant && std::any_of(change.lines.begin(), change.lines.end(), is_here)) {
        return true;
      }
    }
    return false;
  }

  Symbol &symbol_;
  std::set<Line> lines_;
};

bool hides_address(gimple *statement) {
  const vector<location_t> places = places_of_statement(statement);
  const auto is_hiding = [](location_t place) { return source.hiding_addresses.count(line_of(place)) > 0; };
  return std::any_of(places.begin(), places.end(), is_hiding);
}

}  // namespace

void note_effects(Body &body) {
  const vector<gimple *> statements = body.statements();
  Effects(body).note_those_of(statements);
  if (std::any_of(statements.begin(), statements.end(), hides_address)) {
    body.note_trait("hides address");
  }
  if (exposes_bounds(statements)) {
    body.note_trait("exposes bounds");
  }
}
