#include "calls.h"

#include "array_results.h"
#include "exceptions.h"
#include "memory.h"
#include "types.h"
#include "values.h"

namespace {

// GNAT marks the type of a function whose caller supplies the result's place.
bool returns_in_place(tree function_type) {
  return TREE_ADDRESSABLE(function_type) || is_varying_result(TREE_TYPE(function_type));
}

// GNAT calls parts of its runtime through variables, so that tasking can replace them. The device has no
// tasks, and has a subprogram under the name of each such variable. Empty for any other call.
string soft_link_called(gcall *call) {
  tree pointer = gimple_call_fn(call);
  if (TREE_CODE(pointer) != SSA_NAME || !gimple_assign_load_p(SSA_NAME_DEF_STMT(pointer))) {
    return "";
  }
  tree variable = gimple_assign_rhs1(SSA_NAME_DEF_STMT(pointer));
  const bool is_soft_link =
      VAR_P(variable) && DECL_EXTERNAL(variable) && starts_with(link_name(variable), "system__soft_links__");
  return is_soft_link ? link_name(variable) : "";
}

// C++ tells bool and char from the numbers of their size when it chooses among overloads.
string declared_value_type(Symbol &symbol, tree type) {
  if (!INTEGRAL_TYPE_P(type) || int_size_in_bytes(type) != 1) {
    return c_type(symbol, type);
  }
  if (TREE_CODE(base_type_of(type)) == BOOLEAN_TYPE) {
    return "bool";
  }
  return is_character(type) ? "char" : c_type(symbol, type);
}

// The scalars or records that are pointed to, "Subprogram", or "void" if that is not known.
string declared_pointee(Symbol &symbol, tree target) {
  if (FUNC_OR_METHOD_TYPE_P(target)) {
    return "Subprogram";
  }
  const long alignment = TYPE_ALIGN_UNIT(target);
  while (TREE_CODE(target) == ARRAY_TYPE) {
    target = TREE_TYPE(target);
  }
  const long size = COMPLETE_TYPE_P(target) ? int_size_in_bytes(target) : -1;
  if (is_aggregate(target) && size > 0) {
    return bytes_type(size, alignment);
  }
  const bool is_number = INTEGRAL_TYPE_P(target) || SCALAR_FLOAT_TYPE_P(target);
  const long largest_number_size = 16;
  const bool has_c_type = is_number && pow2p_hwi(size) && size <= largest_number_size;
  return has_c_type ? declared_value_type(symbol, target) : "void";
}

// A parameter or the result of an import, with all that Ada says about it.
string declared_type(Symbol &symbol, tree type) {
  if (POINTER_TYPE_P(type)) {
    tree target = TREE_TYPE(type);
    const bool is_constant = TYPE_READONLY(target) && !FUNC_OR_METHOD_TYPE_P(target);
    return (is_constant ? "const " : "") + declared_pointee(symbol, target) + " *";
  }
  return declared_value_type(symbol, type);
}

// Every name of Ada's own has its package before it, as in kernels__add. One of C's may start with "__".
bool may_call_c(gcall *call) {
  tree function = gimple_call_fndecl(call);
  const string separator = "__";
  return function && link_name(function).find(separator, /*pos=*/separator.size()) == string::npos;
}

class Call {
 public:
  Call(Body &body, gcall *call) : body_(body), call_(call), may_call_c_(may_call_c(call)) {}

  void translate() {
    tree function_type = gimple_call_fntype(call_);
    if (returns_in_place(function_type)) {
      translate_with_result_in_place();
      return;
    }
    set_result(TREE_TYPE(function_type));
    tree target = gimple_call_lhs(call_);
    if (!target) {
      write_call("");
    } else if (TREE_CODE(target) == SSA_NAME) {
      write_call(body_.register_name(target) + " = ");
    } else {
      // If the callee raises, the target keeps its value.
      const string result = body_.temporary(signature_.result);
      write_call(result + " = ");
      assign_variable(body_, target, TREE_TYPE(function_type), result);
      if (use_of_callee_) {
        body_.array_results->after_call(call_, *use_of_callee_);
      }
    }
  }

 private:
  void declare(tree type) {
    if (may_call_c_) {
      signature_.declared.push_back(declared_type(body_, type));
    }
  }

  void set_result(tree type) {
    signature_.result = c_type(body_, type);
    declare(type);
  }

  void add_argument(tree type, const string &value) {
    signature_.parameters.push_back(c_type(body_, type));
    declare(type);
    arguments_.push_back(value);
  }

  void translate_with_result_in_place() {
    set_result(void_type_node);
    tree type = TREE_TYPE(gimple_call_fntype(call_));
    tree target = gimple_call_lhs(call_);
    if (target && TREE_CODE(target) == WITH_SIZE_EXPR) {
      target = TREE_OPERAND(target, 0);  // Without its size.
    }
    // Unless GNAT has found the target safe to use, the function might read it while it builds the result.
    if (target && (gimple_call_return_slot_opt_p(call_) || int_size_in_bytes(type) < 0)) {
      const Storage place = storage_of_reference(body_, target);
      if (place.alignment.bytes < promised_alignment(type)) {
        body_.lend_misaligned_address();
      }
      add_argument(ptr_type_node, place.address);
      write_call("");
      return;
    }
    const Storage result = storage_of_temporary(body_.temporary(c_type(body_, type)), type);
    add_argument(ptr_type_node, result.address);
    write_call("");
    if (target) {
      copy_aggregate(body_, storage_of_reference(body_, target), result, type);
    }
  }

  // `before` is the start of the C statement.
  void write_call(const string &before) {
    add_formals();
    const string callee = named_callee();
    if (callee.empty()) {
      body_.write(before + indirect_call() + ";");
      write_test_for_exception(body_, call_, "@indirect@");
    } else {
      write_place_of_call(body_, call_, callee);
      body_.write(before + call_text(callee, arguments_) + ";");
      write_test_for_exception(body_, call_, callee);
    }
  }

  void add_formals() {
    tree formal = TYPE_ARG_TYPES(gimple_call_fntype(call_));
    for (unsigned index = 0; index < gimple_call_num_args(call_); index++) {
      tree argument = gimple_call_arg(call_, index);
      tree type = TREE_TYPE(argument);
      if (formal && !VOID_TYPE_P(TREE_VALUE(formal))) {
        type = TREE_VALUE(formal);
        formal = TREE_CHAIN(formal);
      }
      add_argument(type, passed_value(body_, argument, type));
    }
    if (tree frame = gimple_call_chain(call_)) {
      add_argument(ptr_type_node, scalar_value(body_, frame));
    }
  }

  // Empty for a call through a pointer.
  string named_callee() {
    if (tree function = gimple_call_fndecl(call_)) {
      use_of_callee_ = body_.use_in_call(function, signature_);
      return placeholder(*use_of_callee_);
    }
    const string soft_link = soft_link_called(call_);
    return soft_link.empty() ? "" : placeholder(body_.use_function_named(soft_link, signature_));
  }

  string indirect_call() {
    body_.note_indirect_call(signature_);
    vector<string> types = {signature_.result};
    types.insert(types.end(), signature_.parameters.begin(), signature_.parameters.end());
    vector<string> arguments = {scalar_value(body_, gimple_call_fn(call_)), "thread"};
    arguments.insert(arguments.end(), arguments_.begin(), arguments_.end());
    return call_text("call_indirectly<" + joined(types) + ">", arguments);
  }

  Body &body_;
  gcall *call_;
  const bool may_call_c_;
  Signature signature_;
  vector<string> arguments_;
  std::optional<long> use_of_callee_;  // Its number, if the call names a function.
};

}  // namespace

Heading heading_of_definition(Body &body) {
  tree result = DECL_RESULT(current_function_decl);
  Signature signature;
  vector<string> parameter_names;
  if (is_result_in_place(result)) {
    signature.result = "void";
    signature.parameters.push_back("ptr");
    parameter_names.push_back(body.local_name(result));
  } else {
    signature.result = c_type(body, result_type_of(current_function_decl));
  }
  for (tree formal : parameters_of(current_function_decl)) {
    signature.parameters.push_back(c_type(body, TREE_TYPE(formal)));
    parameter_names.push_back(body.local_name(formal));
  }
  if (DECL_STATIC_CHAIN(current_function_decl)) {
    tree frame = cfun->static_chain_decl;
    signature.parameters.push_back("ptr");
    parameter_names.push_back(frame ? body.local_name(frame) : "unused_frame");
  }
  return {signature, parameter_names};
}

bool returns_nothing(tree function) {
  return VOID_TYPE_P(result_type_of(function)) || is_result_in_place(DECL_RESULT(function));
}

void finish_call(Body &body, gcall *call, const string &value) {
  tree target = gimple_call_lhs(call);
  if (!target) {
    body.write("(void)(" + value + ");");
  } else if (is_aggregate(TREE_TYPE(target))) {
    body.refuse_unknown("a record as the result of " + callee_name(call));
  } else if (SCALAR_FLOAT_TYPE_P(TREE_TYPE(target)) || TREE_CODE(TREE_TYPE(target)) == COMPLEX_TYPE) {
    assign_value(body, target, TREE_TYPE(target), value);
  } else {
    assign_value(body, target, TREE_TYPE(target), converted(body, TREE_TYPE(target), value));
  }
}

void translate_call(Body &body, gcall *call) {
  for (auto translate_its_kind :
       {translate_raise, translate_handler_call, translate_storage, translate_atomic, translate_built_in}) {
    if (translate_its_kind(body, call)) {
      return;
    }
  }
  Call(body, call).translate();
}
