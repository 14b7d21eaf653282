// Failed checks and raise statements.
#include "../gnat_runtime.h"
#include "exceptions.h"
#include "types.h"
#include "values.h"

namespace {

const string raise_of_assertion = "system__assertions__raise_assert_failure";

const std::map<string, string> exceptions_of_checks = {
    {"CE", "Constraint_Error"},
    {"PE", "Program_Error"},
    {"SE", "Storage_Error"},
};

// The host's message for a check is its subject, perhaps with "failed" after it.
struct CheckWording {
  string subject;
  bool says_failed = false;
};

// Where it does not follow from the name of the check.
const std::map<string, CheckWording> irregular_wordings = {
    {"CE_Null_Access_Parameter", {"access parameter is null"}},
    {"CE_Null_Exception_Id", {"null Exception_Id"}},
    {"CE_Null_Not_Allowed", {"null-exclusion check", /*says_failed=*/true}},
    {"PE_Address_Of_Intrinsic", {"attempt to take address of intrinsic subprogram"}},
    {"PE_Bad_Predicated_Generic_Type", {"improper use of generic subtype with predicate"}},
    {"PE_Build_In_Place_Mismatch", {"build-in-place mismatch"}},
    {"PE_Finalize_Raised_Exception", {"finalize/adjust raised exception"}},
    {"PE_Implicit_Return", {"implicit return with No_Return"}},
};

bool is_raise_of_exception(const string &callee) {
  return callee == "__gnat_raise_exception" || callee == "ada__exceptions__raise_exception";
}

// "CE_Index_Check" is "index check failed".
CheckWording wording_of(const string &check) {
  if (irregular_wordings.count(check)) {
    return irregular_wordings.at(check);
  }
  CheckWording wording;
  for (char each : check.substr(check.find('_') + 1)) {
    wording.subject += each == '_' ? ' ' : TOLOWER(each);
  }
  wording.says_failed = ends_with(check, "_Check");
  return wording;
}

string check_of_callee(const string &callee) {
  const string with_values = "_ext";  // This variant would also print the value and its range.
  const string check = callee.substr(strlen(check_prefix));
  return ends_with(check, with_values) ? check.substr(0, check.size() - with_values.size()) : check;
}

// A call of one of the prelude's RAISE macros. Each ends with the place, and the way out.
string raise_text(Body &body, gimple *statement, const string &macro, vector<string> arguments,
                  const string &file, long line) {
  body.note_trait("raises");
  arguments.push_back(string_literal(file));
  arguments.push_back(to_string(line));
  arguments.push_back(way_of_exception(statement));
  return call_text(macro, arguments) + ";";
}

string raise_text(Body &body, gimple *statement, const string &macro, const vector<string> &arguments) {
  const location_t place = shown_place(statement);
  return raise_text(body, statement, macro, arguments, file_name_of(place), LOCATION_LINE(place));
}

vector<string> check_arguments(const string &check) {
  const string initials = check.substr(0, check.find('_'));
  const CheckWording wording = wording_of(check);
  const string message = wording.says_failed ? wording.subject + " failed" : wording.subject;
  return {exceptions_of_checks.at(initials), string_literal(message)};
}

// A check names the line that the host's message would, which is not always the statement's.
void write_failed_check(Body &body, gcall *call, const string &check) {
  const char *file = c_getstr(gimple_call_arg(call, check_file_position));
  tree line = gimple_call_arg(call, check_line_position);
  if (file && file[0] && tree_fits_shwi_p(line)) {
    body.write(
        raise_text(body, call, "RAISE_CHECK", check_arguments(check), lbasename(file), tree_to_shwi(line)));
  } else {
    body.write(failed_check(body, call, check));
  }
}

// What the statements just before a call have stored in one half of a fat pointer. Null if none has.
tree stored_half(gcall *call, tree fat_pointer, const char *half) {
  gimple_stmt_iterator at = gsi_for_stmt(call);
  for (gsi_prev(&at); !gsi_end_p(at) && is_gimple_assign(gsi_stmt(at)); gsi_prev(&at)) {
    tree target = gimple_assign_lhs(gsi_stmt(at));
    if (get_base_address(target) == fat_pointer) {
      if (TREE_CODE(target) != COMPONENT_REF) {
        return NULL_TREE;
      }
      if (has_name(field_of(target), half)) {
        return gimple_assign_rhs1(gsi_stmt(at));
      }
    }
  }
  return NULL_TREE;
}

// Such a message outlasts every handler, so it needs no copy.
bool is_literal(gcall *call, tree message) {
  tree characters = VAR_P(message) ? stored_half(call, message, "P_ARRAY") : NULL_TREE;
  return characters && TREE_CODE(characters) == ADDR_EXPR &&
         TREE_CODE(get_base_address(object_at(characters))) == STRING_CST;
}

void write_raise(Body &body, gcall *call, const string &identity, tree message) {
  const bool needs_copy = !is_literal(call, message);
  if (needs_copy) {
    body.note_trait("computes message");
  }
  const string text = "same_bits<FatPointer>(" + passed_value(body, message, TREE_TYPE(message)) + ")";
  body.write(raise_text(body, call, "RAISE", {identity, text, needs_copy ? "true" : "false"}));
}

}  // namespace

string failed_check(Body &body, gimple *statement, const string &check) {
  return raise_text(body, statement, "RAISE_CHECK", check_arguments(check));
}

string lack_of_storage(Body &body, gimple *statement, const string &text) {
  return raise_text(body, statement, "RAISE_CHECK", {"Storage_Error", string_literal(text)});
}

string kind_of_raise(gimple *statement) {
  const string callee = callee_name(statement);
  if (starts_with(callee, check_prefix)) {
    return wording_of(check_of_callee(callee)).subject;
  }
  if (callee == raise_of_assertion) {
    return "assertion";
  }
  return is_raise_of_exception(callee) ? "raise statement" : "";
}

bool translate_raise(Body &body, gcall *call) {
  const string callee = callee_name(call);
  if (starts_with(callee, check_prefix)) {
    write_failed_check(body, call, check_of_callee(callee));
  } else if (is_raise_of_exception(callee)) {
    const string identity = argument_value(body, call, 0);
    write_raise(body, call, identity, /*message=*/gimple_call_arg(call, 1));
  } else if (callee == raise_of_assertion) {
    const string identity = placeholder(body.use_variable_named("ada__assertions__assertion_error"));
    write_raise(body, call, address_of_c_variable(identity), /*message=*/gimple_call_arg(call, 0));
  } else {
    return false;
  }
  return true;
}
