// A function's GIMPLE as the body of a C function.
//
// Statements with an effect are translated first, and then, on demand, those that compute what they read.
// So what only served the host, such as the address of a frame, leaves no trace and is never refused.
#include "../debugging/debugging.h"
#include "../optimizing/folding.h"
#include "../optimizing/optimizing.h"
#include "../optimizing/parameters.h"
#include "../optimizing/square_roots.h"
#include "alignment.h"
#include "array_results.h"
#include "calls.h"
#include "cheaper_forms.h"
#include "dispatching.h"
#include "effects.h"
#include "elements.h"
#include "exceptions.h"
#include "layout.h"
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

vector<Json> entities_inlined_in(const vector<gimple *> &statements) {
  std::set<string> entities;
  for (gimple *statement : statements) {
    for (tree scope = gimple_block(statement); scope && TREE_CODE(scope) == BLOCK;
         scope = BLOCK_SUPERCONTEXT(scope)) {
      if (tree inlined = inlined_as(scope)) {
        entities.insert(IDENTIFIER_POINTER(DECL_NAME(inlined)));
      }
    }
  }
  return {entities.begin(), entities.end()};
}

class Function {
 public:
  // All of the current function, or one of its steps.
  Function(const string &name, const Step *step)
      : function_(current_function_decl),
        step_(step),
        body_(function_, name),
        bounds_(body_, locals_),
        array_results_(body_, locals_) {
    body_.array_results = &array_results_;
    if (is_optimized(function_)) {
      loop_optimizer_init(LOOPS_NORMAL);
      const auto are_bounds_read = [this](tree array, basic_block block) {
        return bounds_.are_read(array, block);
      };
      analysis_ = std::make_unique<Analysis>(locals_, are_bounds_read);
      plan_ = plan_checks(*analysis_);
      elements_ = std::make_unique<Elements>(body_, *analysis_, bounds_, plan_);
      body_.elements = elements_.get();
    } else {
      loop_optimizer_init(AVOID_CFG_MODIFICATIONS);
    }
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
    const Heading heading = heading_of_definition(body_);
    const string prologue = debugging_prologue(body_);
    const KeptChecks checks(blocks_, plan_);
    Layout layout(body_, bounds_, plan_, checks, step_);
    if (analysis_) {
      FormulaWriter formulas(body_, *analysis_, bounds_);
      layout.prepare_regions(formulas);
    }
    translate_needed_statements();
    const string statements = layout.text_of(blocks_, phi_inputs_);
    note_effects(body_);
    std::map<string, Json> members = body_.json_members();
    members.merge(checks.json_members());
    members["entity"] = IDENTIFIER_POINTER(DECL_NAME(function_));
    members["inlined"] = entities_inlined_in(body_.statements());
    members["step_of"] = step_ ? Json(link_name(function_)) : Json();
    members["slots_read"] = slots_read_by(body_.statements());
    members["passes_on_results_of"] = array_results_.passed_on_results();
    members["signature"] = heading.signature.json();
    members["parameter_names"] = vector<Json>(heading.parameter_names.begin(), heading.parameter_names.end());
    members["statements"] = prologue + statements;
    members["stays_out_of_line"] = bool(DECL_UNINLINABLE(function_));
    return Json::object(members);
  }

 private:
  void translate_needed_statements() {
    for (basic_block block : blocks_) {
      for (gimple *statement : statements_of(block)) {
        if (has_effect(statement)) {
          body_.need(statement);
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
        translate_cheapest_form(as_a<gassign *>(statement));
        return array_results_.after_assignment(as_a<gassign *>(statement));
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

  void translate_cheapest_form(gassign *assignment) {
    if (plan_.narrow_steps.count(assignment)) {
      const bool has_room = plan_.steps_with_room.count(assignment);
      translate_narrow_step(body_, assignment, has_room, phi_inputs_);
    } else if (plan_.fitting_results.count(assignment)) {
      translate_fitting_result(body_, assignment);
    } else if (plan_.natural_divisions.count(assignment)) {
      translate_natural_division(body_, assignment);
    } else if (plan_.remainders_in_rings.count(assignment)) {
      translate_remainder_in_ring(body_, assignment);
    } else if (!bounds_.translate(assignment)) {
      translate_assignment(body_, assignment);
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
      auto &inputs = is_for_exception(way) ? phi_inputs_.on_exception : phi_inputs_.on_jump;
      inputs[way->src].push_back(incoming + " = " + value + ";");
    }
  }

  void translate_condition(gcond *condition) {
    edge when_true;
    edge when_false;
    extract_true_false_edges_from_block(gimple_bb(condition), &when_true, &when_false);
    const vector<tree> operands = {gimple_cond_lhs(condition), gimple_cond_rhs(condition)};
    const string test = operation_value(body_, gimple_cond_code(condition), boolean_type_node, operands);
    body_.write("if (" + test + ") " + jump_to(when_true->dest) + " else " + jump_to(when_false->dest));
  }

  string jump_of_case(tree choice) {
    return jump_to(label_to_block(cfun, CASE_LABEL(choice)));
  }

  // C has no ranges among its cases, and no cases of 128 bits on a GPU. Those are tested one by one.
  void translate_switch(gswitch *choice) {
    tree index = gimple_switch_index(choice);
    const string value = scalar_value(body_, index);
    const bool is_too_wide = size_in_bits(TREE_TYPE(index)) > 64;
    vector<string> cases;
    const unsigned first_after_default = 1;
    for (unsigned number = first_after_default; number < gimple_switch_num_labels(choice); number++) {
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
    tree type = result_type_of(function_);
    tree value = gimple_return_retval(statement);
    if (value && is_varying_result(TREE_TYPE(value)) && value != DECL_RESULT(function_)) {
      body_.refuse_unknown("returning an object whose size varies");
    } else if (returns_nothing(function_)) {
      body_.write("return;");
    } else if (!value) {
      body_.write("return {};");
    } else {
      array_results_.before_return(value);
      body_.write("return " + passed_value(body_, value, type) + ";");
    }
  }

  tree function_;
  const Step *step_;
  Body body_;
  Locals locals_;
  KeptBounds bounds_;
  ArrayResults array_results_;
  std::unique_ptr<Analysis> analysis_;  // Null unless the function is optimized.
  Plan plan_;
  std::unique_ptr<Elements> elements_;  // Null like the analysis.
  vector<basic_block> blocks_;
  PhiInputs phi_inputs_;
};

}  // namespace

vector<Json> translate_function() {
  const string name = link_name(current_function_decl);
  if (is_optimized(current_function_decl)) {
    copy_record_parameters();
    fold_branches();
    drop_checks_of_tested_roots();
  }
  const vector<Step> steps = elaboration_steps();
  calculate_dominance_info(CDI_DOMINATORS);
  if (steps.empty()) {
    return {Function(name, /*step=*/nullptr).translate()};
  }
  vector<Json> translated;
  for (const Step &step : steps) {
    const string name_of_step = name + "." + to_string(translated.size());
    translated.push_back(Function(name_of_step, &step).translate());
  }
  return translated;
}
