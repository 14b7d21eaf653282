// Nothing propagates on the device. A failed check or a raise reports its place, and ends the kernel.
#include "calls.h"
#include "types.h"
#include "values.h"

namespace {

const string check_prefix = "__gnat_rcheck_";

const std::map<string, string> exceptions_of_checks = {
    {"CE", "Constraint_Error"},
    {"PE", "Program_Error"},
    {"SE", "Storage_Error"},
};

// "CE_Index_Check" is "Constraint_Error: index check failed".
string check_message(string check) {
  const string with_values = "_ext";  // This variant would also print the value and its range.
  if (ends_with(check, with_values)) {
    check.resize(check.size() - with_values.size());
  }
  const size_t separator = check.find('_');
  string message = exceptions_of_checks.at(check.substr(0, separator)) + ": ";
  for (char each : check.substr(separator + 1)) {
    message += each == '_' ? ' ' : TOLOWER(each);
  }
  return check.find("_Check") == string::npos ? message : message + " failed";
}

// The object that an exception's identity points to. Null if that is only known at run time.
tree exception_object(tree identity) {
  while (TREE_CODE(identity) == SSA_NAME && is_gimple_assign(SSA_NAME_DEF_STMT(identity))) {
    gimple *definition = SSA_NAME_DEF_STMT(identity);
    if (!gimple_assign_single_p(definition) && !gimple_assign_cast_p(definition)) {
      return NULL_TREE;
    }
    identity = gimple_assign_rhs1(definition);
  }
  return TREE_CODE(identity) == ADDR_EXPR ? get_base_address(TREE_OPERAND(identity, 0)) : NULL_TREE;
}

// "kernel__too_big" is "Kernel.Too_Big".
string exception_name(tree identity) {
  tree object = exception_object(identity);
  if (!object || !DECL_P(object) || !DECL_NAME(object)) {
    return "an exception";
  }
  string name = IDENTIFIER_POINTER(DECL_NAME(object));
  for (size_t at = name.find("__"); at != string::npos; at = name.find("__")) {
    name.replace(at, 2, ".");
  }
  for (size_t index = 0; index < name.size(); index++) {
    if (index == 0 || !ISALNUM(name[index - 1])) {
      name[index] = TOUPPER(name[index]);
    }
  }
  return name;
}

string failure_text(const string &what, const string &file, long line) {
  return call_text("fail", {string_literal(what), string_literal(file), to_string(line)}) + ";";
}

// A check names the line that the host's message would, which is not always the statement's.
void write_failed_check(Body &body, gcall *call, const string &check) {
  const char *file = c_getstr(gimple_call_arg(call, 0));
  tree line = gimple_call_arg(call, 1);
  if (file && file[0] && tree_fits_shwi_p(line)) {
    body.write(failure_text(check_message(check), lbasename(file), tree_to_shwi(line)));
  } else {
    body.write(failed_check(check, gimple_location(call)));
  }
}

// `text` is a String, as its fat pointer.
void write_failure_around(Body &body, gcall *call, const string &before, tree text, const string &after) {
  const location_t place = gimple_location(call);
  const vector<string> arguments = {
      string_literal(before),
      "same_bits<FatPointer>(" + passed_value(body, text, TREE_TYPE(text)) + ")",
      string_literal(after),
      string_literal(file_name_of(place)),
      to_string(LOCATION_LINE(place)),
  };
  body.write(call_text("fail_with_message", arguments) + ";");
}

void write_raise(Body &body, gcall *call, const string &exception, tree message) {
  const location_t place = gimple_location(call);
  if (exception == "Ada.Numerics.Argument_Error") {
    // Its message would only say where in the mathematics it was raised.
    body.write(failure_text(exception, file_name_of(place), LOCATION_LINE(place)));
  } else {
    write_failure_around(body, call, exception + ": ", message, "");
  }
}

}  // namespace

string failed_check(const string &check, location_t place) {
  return failure_text(check_message(check), file_name_of(place), LOCATION_LINE(place));
}

bool translate_failure(Body &body, gcall *call) {
  const string callee = callee_name(call);
  if (starts_with(callee, check_prefix)) {
    write_failed_check(body, call, callee.substr(check_prefix.size()));
  } else if (callee == "__gnat_raise_exception") {
    write_raise(body, call, exception_name(gimple_call_arg(call, 0)), gimple_call_arg(call, 1));
  } else if (callee == "system__assertions__raise_assert_failure") {
    write_raise(body, call, "Assertion_Error", gimple_call_arg(call, 0));
  } else if (callee == "system__val_util__bad_value") {
    // GNAT's own sizes the message at run time. ptxas could then not tell how much stack the kernel needs.
    write_failure_around(body, call, "Constraint_Error: bad input for 'Value: \"", gimple_call_arg(call, 0),
                         "\"");
  } else {
    return false;
  }
  return true;
}
