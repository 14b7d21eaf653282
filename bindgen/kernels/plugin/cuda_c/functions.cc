// A function's GIMPLE as the body of a C function: a label for each block, and gotos between them.
//
// Statements with an effect are translated first, and then, on demand, those that compute what they read.
// So what only served the host, such as the address of a frame, leaves no trace and is never refused.
#include "../debugging/debugging.h"
#include "../gimple/elaboration.h"
#include "alignment.h"
#include "bounds.h"
#include "calls.h"
#include "dispatching.h"
#include "effects.h"
#include "exceptions.h"
#include "types.h"
#include "values.h"

namespace {

bool reads_volatile(gimple *statement) {
  return gimple_assign_load_p(statement) && Reference(gimple_assign_rhs1(statement)).is_volatile;
}

bool has_effect(gimple *statement) {
  switch (gimple_code(statement)) {
    case GIMPLE_DEBUG:
    case GIMPLE_LABEL:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
      return false;
    case GIMPLE_ASSIGN:
      if (gimple_clobber_p(statement)) {
        return false;  // It only marks the end of a variable's life.
      }
      return TREE_CODE(gimple_assign_lhs(statement)) != SSA_NAME || reads_volatile(statement);
    default:
      return !is_step_mark(statement);
  }
}

bool jumps_by_itself(gimple *statement) {
  return is_ctrl_stmt(statement) || gimple_code(statement) == GIMPLE_EH_DISPATCH;
}

// Null if there is none, or more than one.
edge only_way_without_exception(basic_block block) {
  vector<edge> ways;
  for (edge way : block->succs) {
    if (!(way->flags & EDGE_EH)) {
      ways.push_back(way);
    }
  }
  return ways.size() == 1 && !(ways[0]->flags & EDGE_COMPLEX) ? ways[0] : nullptr;
}

class Function {
 public:
  // All of the current function, or one of its steps.
  Function(const string &name, const Step *step)
      : function_(current_function_decl), step_(step), body_(function_, name), bounds_(body_) {
    basic_block block;
    FOR_EACH_BB_FN(block, cfun) {
      if (!step || step->blocks.count(block)) {
        blocks_.push_back(block);
      }
    }
    if (step) {
      body_.only_blocks = step->blocks;
    }
  }

  Json translate() {
    vector<string> parameter_names;
    const Signature signature = signature_of_definition(body_, parameter_names);
    text_ = debugging_prologue(body_);
    translate_needed_statements();
    lay_out();
    note_effects(body_);
    std::map<string, Json> members = body_.json_members();
    members["entity"] = IDENTIFIER_POINTER(DECL_NAME(function_));
    members["step_of"] = step_ ? Json(link_name(function_)) : Json();
    members["slots_read"] = slots_read_by(body_.statements());
    members["signature"] = signature.json();
    members["parameter_names"] = vector<Json>(parameter_names.begin(), parameter_names.end());
    members["statements"] = text_;
    members["stays_out_of_line"] = body_.must_stay_out_of_line || DECL_UNINLINABLE(function_);
    return Json::object(members);
  }

 private:
  // ---- Translating ----

  void translate_needed_statements() {
    for (basic_block block : blocks_) {
      for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        if (has_effect(gsi_stmt(at))) {
          body_.need(gsi_stmt(at));
        }
      }
    }
    while (gimple *statement = body_.next_needed()) {
      body_.begin(statement);
      translate_statement(statement);
    }
  }

  void translate_statement(gimple *statement) {
    switch (gimple_code(statement)) {
      case GIMPLE_ASSIGN:
        if (!bounds_.translate(as_a<gassign *>(statement))) {
          translate_assignment(body_, as_a<gassign *>(statement));
        }
        return;
      case GIMPLE_CALL:
        return translate_call(body_, as_a<gcall *>(statement));
      case GIMPLE_ASM:
        return translate_inline_ptx(body_, as_a<gasm *>(statement));
      case GIMPLE_PHI:
        return translate_phi(as_a<gphi *>(statement));
      case GIMPLE_COND:
        return translate_condition(as_a<gcond *>(statement));
      case GIMPLE_SWITCH:
        return translate_switch(as_a<gswitch *>(statement));
      case GIMPLE_EH_DISPATCH:
        return translate_dispatch(body_, as_a<geh_dispatch *>(statement));
      case GIMPLE_RESX:
        return translate_resumption(body_, as_a<gresx *>(statement));
      case GIMPLE_RETURN:
        return translate_return(as_a<greturn *>(statement));
      default:
        return body_.refuse_unknown(string("GCC's statement ") + gimple_code_name[gimple_code(statement)]);
    }
  }

  // A phi picks a value by the way that led to its block. Each way leaves its value in a second variable,
  // because one phi of a block may read what another is about to replace.
  void translate_phi(gphi *phi) {
    tree result = gimple_phi_result(phi);
    const string incoming = body_.register_name(result) + "_next";
    body_.declare(c_type(body_, TREE_TYPE(result)), incoming);
    body_.write(body_.register_name(result) + " = " + incoming + ";");
    for (unsigned index = 0; index < gimple_phi_num_args(phi); index++) {
      edge way = gimple_phi_arg_edge(phi, index);
      if (step_ && !step_->blocks.count(way->src)) {
        continue;
      }
      const string value = scalar_value(body_, gimple_phi_arg_def(phi, index));
      auto &inputs = way->flags & EDGE_EH ? phi_inputs_on_exception_ : phi_inputs_;
      inputs[way->src].push_back(incoming + " = " + value + ";");
    }
  }

  void translate_condition(gcond *condition) {
    edge when_true, when_false;
    extract_true_false_edges_from_block(gimple_bb(condition), &when_true, &when_false);
    const vector<tree> operands = {gimple_cond_lhs(condition), gimple_cond_rhs(condition)};
    const string test = operation_value(body_, gimple_cond_code(condition), boolean_type_node, operands);
    body_.write("if (" + test + ") goto " + label_of(when_true->dest) + "; else goto " +
                label_of(when_false->dest) + ";");
  }

  string jump_of_case(tree choice) {
    return "goto " + label_of(label_to_block(cfun, CASE_LABEL(choice))) + ";";
  }

  // C has no ranges among its cases, and no cases of 128 bits on a GPU. Those are tested one by one.
  void translate_switch(gswitch *choice) {
    tree index = gimple_switch_index(choice);
    const string value = scalar_value(body_, index);
    const bool is_too_wide = int_size_in_bytes(TREE_TYPE(index)) > 8;
    vector<string> cases;
    for (unsigned number = 1; number < gimple_switch_num_labels(choice); number++) {
      tree label = gimple_switch_label(choice, number);
      tree last = CASE_HIGH(label) ? CASE_HIGH(label) : CASE_LOW(label);
      const string low = constant_text(body_, fold_convert(TREE_TYPE(index), CASE_LOW(label)));
      const string high = constant_text(body_, fold_convert(TREE_TYPE(index), last));
      if (CASE_HIGH(label) || is_too_wide) {
        body_.write("if (" + call_text("is_within", {value, low, high}) + ") " + jump_of_case(label));
      } else {
        cases.push_back("case " + low + ": " + jump_of_case(label));
      }
    }
    if (!cases.empty()) {
      body_.write("switch (" + value + ") { " + joined(cases, " ") + " }");
    }
    body_.write(jump_of_case(gimple_switch_default_label(choice)));
  }

  void translate_return(greturn *statement) {
    tree type = TREE_TYPE(TREE_TYPE(function_));
    tree value = gimple_return_retval(statement);
    if (value && is_varying_result(TREE_TYPE(value)) && value != DECL_RESULT(function_)) {
      body_.refuse_unknown("returning an object whose size varies");
    } else if (returns_nothing(function_)) {
      body_.write("return;");
    } else if (!value) {
      body_.write("return {};");
    } else {
      body_.write("return " + passed_value(body_, value, type) + ";");
    }
  }

  // ---- Laying out ----

  void add_line(const string &line) {
    const expanded_location place = expand_location(place_);
    if (place.file && place.line > 0) {
      text_ += "#line " + to_string(place.line);
      if (file_ != place.file) {
        file_ = place.file;
        text_ += " " + string_literal(file_);
      }
      text_ += "\n";
    }
    text_ += "  " + line + "\n";
  }

  void add_lines(const vector<string> &lines) {
    for (const string &line : lines) {
      add_line(line);
    }
  }

  void add_statement(gimple *statement) {
    if (!body_.is_needed(statement)) {
      return;
    }
    if (!places_of_statement(statement).empty()) {
      place_ = shown_place(statement);
    }
    text_ += debugging_mark(statement);
    add_lines(body_.lines_of(statement));
  }

  void add_block(basic_block block) {
    text_ += label_of(block) + ":\n";
    add_lines(landing_statements(body_, block));
    add_lines(bounds_.reads_in(block));
    for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at)) {
      add_statement(at.phi());
    }
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      gimple *statement = gsi_stmt(at);
      if (gsi_one_before_end_p(at)) {
        add_lines(phi_inputs_on_exception_[block]);
      }
      if (is_step_mark(statement)) {
        add_way_from_mark(block);
        return;
      }
      if (jumps_by_itself(statement)) {
        add_lines(phi_inputs_[block]);
        add_statement(statement);
        return;
      }
      add_statement(statement);
    }
    add_way_out(block);
  }

  // The first mark leads to the step, and any other ends it.
  void add_way_from_mark(basic_block block) {
    const bool is_first = integer_zerop(gimple_call_arg(gsi_stmt(gsi_last_bb(block)), 0));
    add_line(is_first ? "goto " + label_of(step_->first) + ";" : "return;");
  }

  // For a block that ends with no jump of its own.
  void add_way_out(basic_block block) {
    add_lines(phi_inputs_[block]);
    if (never_goes_on(block)) {
      add_line("DEAD_END();");
    } else if (edge way = only_way_without_exception(block)) {
      add_line("goto " + label_of(way->dest) + ";");
    } else {
      body_.blame(gsi_stmt(gsi_last_bb(block)));
      body_.refuse_unknown("a jump out of a subprogram");
    }
  }

  void lay_out() {
    place_ = DECL_SOURCE_LOCATION(function_);
    add_way_out(ENTRY_BLOCK_PTR_FOR_FN(cfun));
    for (basic_block block : blocks_) {
      add_block(block);
    }
  }

  tree function_;
  const Step *step_;
  Body body_;
  KeptBounds bounds_;
  vector<basic_block> blocks_;
  // Both by the block that they come from.
  std::map<basic_block, vector<string>> phi_inputs_;
  std::map<basic_block, vector<string>> phi_inputs_on_exception_;
  string text_;
  location_t place_ = UNKNOWN_LOCATION;
  string file_;
};

}  // namespace

vector<Json> translate_function() {
  const string name = link_name(current_function_decl);
  const vector<Step> steps = elaboration_steps();
  if (steps.empty()) {
    return {Function(name, nullptr).translate()};
  }
  vector<Json> translated;
  for (const Step &step : steps) {
    translated.push_back(Function(name + "." + to_string(translated.size()), &step).translate());
  }
  return translated;
}
