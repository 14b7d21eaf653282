#include "debugging.h"

#include "../gimple/elaboration.h"
#include "../gimple/steps.h"
#include "ada_types.h"
#include "debug.h"
#include "expressions.h"

namespace {

// GCC adds variables of its own later on. This tells Ada's from them, and lasts through inlining.
const char ada_variable_attribute[] = "Ada variable";

bool is_debugging = false;
std::map<gimple *, long> mark_numbers;
long last_mark_number = -1;

// The CUDA library and GNAT's runtime are stepped over. Their intrinsics also need constants to stay
// constants.
bool is_in_library(location_t place) {
  const char *path = LOCATION_FILE(place);
  return !path || starts_with(file_name_of(place), "cuda-") || strstr(path, "/adainclude/");
}

// ---- Keeping variables ----

void keep_in_memory(tree declaration) {
  const bool is_stored = VAR_P(declaration) || TREE_CODE(declaration) == PARM_DECL;
  const bool is_object = is_stored || TREE_CODE(declaration) == CONST_DECL;
  if (!is_object || !DECL_NAME(declaration) || DECL_IGNORED_P(declaration) || DECL_EXTERNAL(declaration)) {
    return;
  }
  add_attribute(declaration, ada_variable_attribute);
  if (is_stored) {
    TREE_ADDRESSABLE(declaration) = 1;
  }
  if (is_local_made_static(declaration)) {
    varpool_node::get_create(declaration)->force_output = true;
  }
}

void keep_variables_of_scope(tree scope) {
  for (tree declaration = BLOCK_VARS(scope); declaration; declaration = DECL_CHAIN(declaration)) {
    keep_in_memory(declaration);
  }
  for (tree inner = BLOCK_SUBBLOCKS(scope); inner; inner = BLOCK_CHAIN(inner)) {
    keep_variables_of_scope(inner);
  }
}

void keep_variables_through_ssa(void *pass, void *) {
  if (string(static_cast<opt_pass *>(pass)->name) != "ssa") {
    return;
  }
  // Or GCC would take variables out of memory again, and drop the unused ones from their scopes.
  optimize = 0;
  // A bound may be in a temporary, whose SSA name would forget which one it stands for.
  unsigned index;
  tree local;
  FOR_EACH_LOCAL_DECL(cfun, index, local) {
    DECL_IGNORED_P(local) = 0;
  }
}

// ---- Describing variables ----

Json constant_bytes(tree value) {
  unsigned char encoded[16];
  const bool is_number = value && (TREE_CODE(value) == INTEGER_CST || TREE_CODE(value) == REAL_CST);
  const int size = is_number ? native_encode_expr(value, encoded, sizeof encoded) : 0;
  if (size == 0) {
    return described("unknown");
  }
  vector<Json> bytes;
  for (int index = 0; index < size; index++) {
    bytes.push_back(long{encoded[index]});
  }
  return described("constant_value", {{"octets", bytes}});
}

tree object_referred_to(tree reference) {
  tree type = TREE_TYPE(TREE_TYPE(reference));
  tree address = reference;
  // GNAT's "thin" pointer is to the elements, after the bounds. Their type does not state the bounds.
  if (is_array_with_bounds(type) && type_contains_placeholder_p(TREE_TYPE(field_with_elements(type)))) {
    tree back = fold_build1(NEGATE_EXPR, sizetype, byte_position(field_with_elements(type)));
    address = build2(POINTER_PLUS_EXPR, TREE_TYPE(reference), reference, back);
  }
  return build1(INDIRECT_REF, type, address);
}

// What Ada means by the name, where GNAT has made a reference to it, or has put its bounds before it.
tree object_meant_by(tree declaration) {
  const bool is_reference = TREE_CODE(TREE_TYPE(declaration)) == REFERENCE_TYPE;
  tree object = is_reference ? object_referred_to(declaration) : declaration;
  tree type = without_padding(TREE_TYPE(object));
  if (is_array_with_bounds(type)) {
    object = component_of(object, field_with_elements(type));
  }
  return object;
}

Json object_json(tree declaration) {
  tree object = object_meant_by(declaration);
  const bool is_value = TREE_CODE(object) == CONST_DECL;
  const long type = described_type_of(object);
  const Json location = is_value ? constant_bytes(DECL_INITIAL(object)) : address_expression(object);
  return described("object", {
                                 {"name", IDENTIFIER_POINTER(DECL_NAME(declaration))},
                                 {"place", place_json(DECL_SOURCE_LOCATION(declaration))},
                                 {"type", type},
                                 {"location", location},
                                 {"is_parameter", TREE_CODE(DECL_ORIGIN(declaration)) == PARM_DECL},
                                 {"is_artificial", DECL_ARTIFICIAL(declaration) != 0},
                             });
}

void describe_package_variables() {
  varpool_node *node;
  FOR_EACH_VARIABLE(node) {
    tree variable = node->decl;
    const bool is_in_package = !decl_function_context(variable) && !DECL_EXTERNAL(variable);
    const bool is_compilers_own = DECL_IGNORED_P(variable) || DECL_ARTIFICIAL(variable) ||
                                  !DECL_NAME(variable) || strchr(get_name(variable), '.');
    if (!is_in_package || is_compilers_own) {
      continue;
    }
    const bool is_same_on_host =
        TREE_READONLY(variable) && DECL_INITIAL(variable) && !has_attribute(variable, "constant");
    add_to_report("debugging", described("package_variable", {{"object", object_json(variable)},
                                                              {"is_same_on_host", is_same_on_host}}));
  }
}

// ---- Describing subprograms ----

bool is_stepped_over(tree function) {
  return DECL_IGNORED_P(function) || has_steps(function) || is_in_library(DECL_SOURCE_LOCATION(function));
}

class SubprogramDescription {
 public:
  explicit SubprogramDescription(tree function) : function_(function) {}

  Json json() {
    const Json scope = scope_json(DECL_INITIAL(function_), parameters_of(function_));
    for (gimple *statement : all_statements()) {
      add_mark(statement);
    }
    // Only a scalar is sure to come back in the register where Ada's own code would return it.
    tree result = result_type_of(function_);
    const bool has_scalar_result = !VOID_TYPE_P(result) && !AGGREGATE_TYPE_P(result) &&
                                   size_in_bits(result) <= 64 && TREE_CODE(result) != REFERENCE_TYPE &&
                                   !DECL_BY_REFERENCE(DECL_RESULT(function_));
    return described("subprogram", {
                                       {"symbol", link_name(function_)},
                                       {"name", IDENTIFIER_POINTER(DECL_NAME(function_))},
                                       {"place", place_json(DECL_SOURCE_LOCATION(function_))},
                                       {"result", has_scalar_result ? Json(described_type(result)) : Json()},
                                       {"scope", scope},
                                       {"marks", marks_},
                                   });
  }

 private:
  Json scope_json(tree scope, vector<tree> declarations) {
    const long number = scope_numbers_.size();
    scope_numbers_[scope] = number;
    for (tree each = BLOCK_VARS(scope); each; each = DECL_CHAIN(each)) {
      declarations.push_back(each);
    }
    for (unsigned index = 0; index < BLOCK_NUM_NONLOCALIZED_VARS(scope); index++) {
      declarations.push_back(BLOCK_NONLOCALIZED_VAR(scope, index));
    }
    vector<Json> objects;
    vector<Json> subprograms;
    for (tree declaration : declarations) {
      if (TREE_CODE(declaration) == FUNCTION_DECL && enclosing_subprogram(declaration) == function_) {
        subprograms.push_back(link_name(declaration));
      } else if (has_attribute(DECL_ORIGIN(declaration), ada_variable_attribute)) {
        objects.push_back(object_json(declaration));
      }
    }
    vector<Json> inner_scopes;
    for (tree inner = BLOCK_SUBBLOCKS(scope); inner; inner = BLOCK_CHAIN(inner)) {
      if (!inlined_as(inner) || !is_stepped_over(inlined_as(inner))) {
        inner_scopes.push_back(scope_json(inner, {}));
      }
    }
    Json call;
    if (tree callee = inlined_as(scope)) {
      call = described("inlined_call", {{"name", IDENTIFIER_POINTER(DECL_NAME(callee))},
                                        {"place", place_json(BLOCK_SOURCE_LOCATION(scope))}});
    }
    return described("scope", {
                                  {"number", number},
                                  {"objects", objects},
                                  {"subprograms", subprograms},
                                  {"scopes", inner_scopes},
                                  {"inlined_call", call},
                              });
  }

  // What was inlined from a library counts as the line and the scope that called it.
  void add_mark(gimple *statement) {
    location_t place = gimple_location(statement);
    tree scope = gimple_block(statement);
    if (!scope && gimple_code(statement) == GIMPLE_RETURN) {
      scope = DECL_INITIAL(function_);
    }
    while (scope && TREE_CODE(scope) == BLOCK && !scope_numbers_.count(scope)) {
      if (inlined_as(scope)) {
        place = BLOCK_SOURCE_LOCATION(scope);
      }
      scope = BLOCK_SUPERCONTEXT(scope);
    }
    if (!scope_numbers_.count(scope) || LOCATION_LINE(place) == 0 || is_in_library(place)) {
      return;
    }
    const Json mark = described("mark", {{"place", place_json(place)}, {"scope", scope_numbers_[scope]}});
    if (marks_.empty() || marks_.back().text() != mark.text()) {
      marks_.push_back(mark);
    }
    mark_numbers[statement] = marks_.size() - 1;
  }

  tree function_;
  std::map<tree, long> scope_numbers_;
  vector<Json> marks_;
};

}  // namespace

void enable_debugging(const char *plugin_name) {
  is_debugging = true;
  register_callback(plugin_name, PLUGIN_PASS_EXECUTION, keep_variables_through_ssa, nullptr);
}

void prepare_for_debugging() {
  if (!is_debugging) {
    return;
  }
  static gcc_debug_hooks hooks = *debug_hooks;
  hooks.size_function = keep_size_formula;
  debug_hooks = &hooks;
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    tree function = node->decl;
    if (DECL_SAVED_TREE(function) && !is_stepped_over(function)) {
      for (tree parameter : parameters_of(function)) {
        keep_in_memory(parameter);
      }
      keep_variables_of_scope(DECL_INITIAL(function));
    }
  }
  describe_package_variables();
}

void describe_subprograms() {
  if (!is_debugging) {
    return;
  }
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    tree function = node->decl;
    if (!is_stepped_over(function) && !is_kernel_entry(function)) {
      push_cfun(DECL_STRUCT_FUNCTION(function));
      forget_described_types();
      add_to_report("debugging", SubprogramDescription(function).json());
      pop_cfun();
    }
  }
}

string debugging_prologue(Body &body) {
  if (!is_debugging) {
    return "";
  }
  last_mark_number = -1;
  vector<string> addresses;
  for (tree stored : slots_of(current_function_decl)) {
    if (TREE_CODE(stored) == SSA_NAME) {
      addresses.push_back("&" + body.read_register(stored));
    } else if (is_global_var(stored)) {
      addresses.push_back("&" + placeholder(body.use_address(stored)));
    } else {
      addresses.push_back("&" + body.local_name(stored));
    }
  }
  return "  DEBUGGING_FRAME(" + to_string(nesting_depth(current_function_decl)) + ", " + joined(addresses) +
         ");\n";
}

string debugging_mark(gimple *statement) {
  if (!is_debugging) {
    return "";
  }
  string lines;
  if (mark_numbers.count(statement) && mark_numbers[statement] != last_mark_number) {
    last_mark_number = mark_numbers[statement];
    lines += "  DEBUGGING_MARK(" + to_string(last_mark_number) + ");\n";
  }
  tree callee = callee_of(statement);
  if (callee && enclosing_subprogram(callee)) {
    lines += "  DEBUGGING_NESTED_CALL();\n";
  }
  return lines;
}
