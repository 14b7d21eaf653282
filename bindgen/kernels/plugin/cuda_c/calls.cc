#include "calls.h"

#include "memory.h"
#include "types.h"
#include "values.h"

namespace {

// GNAT marks the type of a function whose caller supplies the result's place.
bool returns_in_place(tree function_type) {
  return TREE_ADDRESSABLE(function_type);
}

class Call {
 public:
  Call(Body &body, gcall *call) : body_(body), call_(call) {}

  void translate() {
    tree function_type = gimple_call_fntype(call_);
    if (returns_in_place(function_type)) {
      translate_with_result_in_place();
      return;
    }
    signature_.result = c_type(body_, TREE_TYPE(function_type));
    const string text = complete_call();
    if (tree target = gimple_call_lhs(call_)) {
      assign_value(body_, target, TREE_TYPE(function_type), text);
    } else {
      body_.write(text + ";");
    }
  }

 private:
  void add_argument(const string &type, const string &value) {
    signature_.parameters.push_back(type);
    arguments_.push_back(value);
  }

  void translate_with_result_in_place() {
    signature_.result = "void";
    tree type = TREE_TYPE(gimple_call_fntype(call_));
    tree target = gimple_call_lhs(call_);
    if (target && TREE_CODE(target) == WITH_SIZE_EXPR) {
      target = TREE_OPERAND(target, 0);
    }
    // Unless GNAT has found the target safe to use, the function might read it while it builds the result.
    if (target && (gimple_call_return_slot_opt_p(call_) || int_size_in_bytes(type) < 0)) {
      const Storage place = storage_of_reference(body_, target);
      if (place.alignment.bytes < promised_alignment(type)) {
        body_.lend_misaligned_address();
      }
      add_argument("ptr", place.address);
      body_.write(complete_call() + ";");
      return;
    }
    const Storage result = storage_of_temporary(body_.temporary(c_type(body_, type)), type);
    add_argument("ptr", result.address);
    body_.write(complete_call() + ";");
    if (target) {
      copy_aggregate(body_, storage_of_reference(body_, target), result, type);
    }
  }

  string complete_call() {
    tree formal = TYPE_ARG_TYPES(gimple_call_fntype(call_));
    for (unsigned index = 0; index < gimple_call_num_args(call_); index++) {
      tree argument = gimple_call_arg(call_, index);
      tree type = TREE_TYPE(argument);
      if (formal && !VOID_TYPE_P(TREE_VALUE(formal))) {
        type = TREE_VALUE(formal);
        formal = TREE_CHAIN(formal);
      }
      add_argument(c_type(body_, type), passed_value(body_, argument, type));
    }
    if (tree frame = gimple_call_chain(call_)) {
      add_argument("ptr", scalar_value(body_, frame));
    }
    return call_text(callee(), arguments_);
  }

  string callee() {
    if (tree function = gimple_call_fndecl(call_)) {
      return placeholder(body_.use_in_call(function, signature_));
    }
    // The pointer is to plain code: whatever would make a descriptor of a nested subprogram is refused.
    body_.calls_indirectly = true;
    const string type = signature_.result + " (*)(" + joined(signature_.parameters) + ")";
    return "reinterpret_cast<" + type + ">(" + scalar_value(body_, gimple_call_fn(call_)) + ")";
  }

  Body &body_;
  gcall *call_;
  Signature signature_;
  vector<string> arguments_;
};

}  // namespace

Signature signature_of_definition(Body &body, vector<string> &parameter_names) {
  tree result = DECL_RESULT(current_function_decl);
  Signature signature;
  vector<tree> parameters;
  if (DECL_BY_REFERENCE(result)) {
    signature.result = "void";
    parameters.push_back(result);
  } else {
    signature.result = c_type(body, TREE_TYPE(TREE_TYPE(current_function_decl)));
  }
  for (tree formal = DECL_ARGUMENTS(current_function_decl); formal; formal = DECL_CHAIN(formal)) {
    parameters.push_back(formal);
  }
  for (tree parameter : parameters) {
    signature.parameters.push_back(c_type(body, TREE_TYPE(parameter)));
    parameter_names.push_back(body.local_name(parameter));
  }
  if (DECL_STATIC_CHAIN(current_function_decl)) {
    tree frame = cfun->static_chain_decl;
    signature.parameters.push_back("ptr");
    parameter_names.push_back(frame ? body.local_name(frame) : "unused_frame");
  }
  return signature;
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
  if (translate_failure(body, call) || translate_atomic(body, call) || translate_built_in(body, call)) {
    return;
  }
  Call(body, call).translate();
}
