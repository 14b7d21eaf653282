// On the device: turns each raise into a report with its place, and what the back end lacks into PTX.
#include "plugin.h"

#include "calls.h"
#include "gimple-expr.h"

namespace {

tree text_literal(const string &text) { return build_string_literal(text.size() + 1, text.c_str()); }

// "CE_Index_Check" is "Constraint_Error: index check failed".
string check_message(string name) {
  if (name.size() > 4 && name.substr(name.size() - 4) == "_ext") name.resize(name.size() - 4);
  string message = name[0] == 'C' ? "Constraint_Error: " : name[0] == 'P' ? "Program_Error: " : "Storage_Error: ";
  for (char each : name.substr(3)) message += each == '_' ? ' ' : TOLOWER(each);
  return message + (name.find("_Check") == string::npos ? "" : " failed");
}

// "kernel__too_big" is "Kernel.Too_Big".
string exception_name(tree identity) {
  STRIP_NOPS(identity);
  tree object = TREE_CODE(identity) == ADDR_EXPR ? get_base_address(TREE_OPERAND(identity, 0)) : NULL_TREE;
  if (!object || !DECL_P(object) || !DECL_NAME(object)) return "an exception";
  string name = IDENTIFIER_POINTER(DECL_NAME(object));
  for (size_t at; (at = name.find("__")) != string::npos;) name.replace(at, 2, ".");
  for (size_t i = 0; i < name.size(); i++)
    if (i == 0 || !ISALNUM(name[i - 1])) name[i] = TOUPPER(name[i]);
  return name;
}

// The runtime takes text by its address, as an integer.
tree address_of_text(gimple_stmt_iterator &at, const string &text) {
  tree address = create_tmp_var(pointer_sized_int_node);
  gsi_insert_before(&at, gimple_build_assign(address, NOP_EXPR, text_literal(text)), GSI_SAME_STMT);
  return address;
}

string file_of(location_t place) { return LOCATION_FILE(place) ? lbasename(LOCATION_FILE(place)) : ""; }

// Tells the simulator which of the program's barriers a thread is about to wait at.
void name_barrier(gimple_stmt_iterator &at, const string &callee) {
  const location_t place = gimple_location(gsi_stmt(at));
  const bool is_barrier = startswith(callee.c_str(), "cuda__") && callee.find("__sync_threads") != string::npos;
  if (!is_barrier || startswith(file_of(place).c_str(), "cuda-")) return;
  tree type = build_function_type_list(void_type_node, pointer_sized_int_node, NULL_TREE);
  tree where = address_of_text(at, file_of(place) + ":" + std::to_string(LOCATION_LINE(place)));
  gsi_insert_before(&at, gimple_build_call(build_fn_decl("cuda_simulator_at", type), 1, where), GSI_SAME_STMT);
}

void report_failure(gimple_stmt_iterator &at, const string &what, tree message) {
  const location_t place = gimple_location(gsi_stmt(at));
  auto_vec<tree> arguments;
  vector<tree> types = {pointer_sized_int_node, pointer_sized_int_node, integer_type_node};
  arguments.safe_push(address_of_text(at, what));
  arguments.safe_push(address_of_text(at, file_of(place)));
  arguments.safe_push(build_int_cst(integer_type_node, LOCATION_LINE(place)));
  if (message) {
    arguments.safe_push(message);
    types.push_back(TREE_TYPE(message));
  }
  tree type = build_function_type_array(void_type_node, types.size(), types.data());
  gcall *call = gimple_build_call_vec(ending_function(message ? "cuda_raise" : "cuda_fail", type), arguments);
  gimple_set_location(call, place);
  gimple_call_set_ctrl_altering(call, true);
  gsi_replace(&at, call, false);
}

void replace_by_ptx(gimple_stmt_iterator &at, const char *text, tree result, tree input) {
  gasm *assembly = ptx(text, result, input ? vector<tree>{input} : vector<tree>(), true);
  gimple_set_location(assembly, gimple_location(gsi_stmt(at)));
  gsi_replace(&at, assembly, false);
}

// PTX has a stack that can grow, but GCC's back end does not use it.
void use_ptx_stack(gimple_stmt_iterator &at, gcall *call) {
  // The way through memory keeps ptxas from giving up the stack while loads from it are still to come.
  const char *restore =
      "{ .reg.u64 top; alloca.u64 top, 16, 16; cvta.local.u64 top, top; st.volatile.u64 [top], %0; "
      "ld.volatile.u64 top, [top]; stackrestore.u64 top; }";
  tree result = gimple_call_lhs(call);
  if (gimple_alloca_call_p(call) && result)
    replace_by_ptx(at, "alloca.u64 %0, %1, 16; cvta.local.u64 %0, %0;", result, gimple_call_arg(call, 0));
  else if (gimple_call_builtin_p(call, BUILT_IN_STACK_SAVE) && result)
    replace_by_ptx(at, "stacksave.u64 %0;", result, NULL_TREE);
  else if (gimple_call_builtin_p(call, BUILT_IN_STACK_RESTORE))
    replace_by_ptx(at, restore, NULL_TREE, gimple_call_arg(call, 0));
}

std::set<tree> stream_thunks;

// GNAT ends the names of 'Read, 'Write, 'Input, 'Output and 'Put_Image with two capitals.
tree find_stream_primitive(tree *operand, int *, void *) {
  tree function = TREE_CODE(*operand) == ADDR_EXPR ? TREE_OPERAND(*operand, 0) : NULL_TREE;
  if (!function || TREE_CODE(function) != FUNCTION_DECL) return NULL_TREE;
  string name = IDENTIFIER_POINTER(DECL_NAME(function));
  while (!name.empty() && (ISDIGIT(name.back()) || strchr("_Xbn", name.back()))) name.pop_back();
  const std::set<string> endings = {"SR", "SW", "SI", "SO", "PI"};
  const bool is_primitive = name.size() > 2 && endings.count(name.substr(name.size() - 2));
  return is_primitive || stream_thunks.count(function) ? function : NULL_TREE;
}

tree drop_if_stream_primitive(tree *operand, int *, void *) {
  if (find_stream_primitive(operand, nullptr, nullptr)) *operand = build_zero_cst(TREE_TYPE(*operand));
  return NULL_TREE;
}

}  // namespace

// Every dispatch table names them, and they would bring in the host's streams.
void drop_stream_primitives() {
  cgraph_node *function;
  FOR_EACH_DEFINED_FUNCTION(function)  // Later versions put a thunk, named T and a number, before 'Input.
    if (strstr(IDENTIFIER_POINTER(DECL_NAME(function->decl)), "__T"))
      if (walk_tree_without_duplicates(&DECL_SAVED_TREE(function->decl), find_stream_primitive, nullptr))
        stream_thunks.insert(function->decl);
  varpool_node *variable;
  FOR_EACH_VARIABLE(variable) walk_tree(&DECL_INITIAL(variable->decl), drop_if_stream_primitive, nullptr, nullptr);
}

void rewrite_device_function() {
  if (side == Side::device) cfun->calls_alloca = false;
  each_statement(cfun, [](gimple_stmt_iterator &at) {
    gcall *call = dyn_cast<gcall *>(gsi_stmt(at));
    if (gimple_assign_single_p(gsi_stmt(at)) || gimple_assign_cast_p(gsi_stmt(at)))  // A table that elaboration fills.
      drop_if_stream_primitive(gimple_assign_rhs1_ptr(gsi_stmt(at)), nullptr, nullptr);
    if (!call) return;
    const string callee = callee_of(call), check = "__gnat_rcheck_";
    if (startswith(callee.c_str(), check.c_str())) {
      report_failure(at, check_message(callee.substr(check.size())), NULL_TREE);
    } else if (callee == "__gnat_raise_exception") {
      const string name = exception_name(gimple_call_arg(call, 0));
      if (name != "Ada.Numerics.Argument_Error")
        report_failure(at, name, gimple_call_arg(call, 1));
      else  // Its message would only say where in GNAT's runtime it was raised.
        report_failure(at, name, NULL_TREE);
    } else if (callee == "system__assertions__raise_assert_failure") {
      report_failure(at, "Assertion_Error", gimple_call_arg(call, 0));
    } else if (side == Side::simulator) {
      name_barrier(at, callee);
    } else {
      gimple_call_set_by_descriptor(call, false);  // Descriptors are refused where they are made.
      use_ptx_stack(at, call);
    }
  });
}
