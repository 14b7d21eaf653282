// The way from a raise to its handler.
//
// A thread holds one occurrence, the latest. That serves to choose a handler and to fill its choice
// parameter. Only a handler that raises it again, and a clean-up that makes calls, may need it after another
// exception has come and gone. Those alone keep a copy.
#include "../front_end/source.h"
#include "../gnat_runtime.h"
#include "calls.h"
#include "exceptions.h"
#include "types.h"
#include "values.h"

namespace {

const string begin_handler = "__gnat_begin_handler_v1";
const string end_handler = "__gnat_end_handler_v1";
const string set_choice_parameter = "__gnat_set_exception_parameter";

// Null unless the block is a landing pad.
eh_region region_landed_in(basic_block block) {
  for (edge way : block->preds) {
    if (is_for_exception(way)) {
      const int landing_pad = lookup_stmt_eh_lp(last_statement_of(way->src));
      return get_eh_region_from_lp_number(landing_pad);
    }
  }
  return nullptr;
}

bool may_raise_on_its_own(gimple *statement) {
  const string callee = callee_name(statement);
  return is_gimple_call(statement) && !gimple_call_nothrow_p(as_a<gcall *>(statement)) &&
         callee != end_handler && callee != secondary_stack_release;
}

// Whether anything between the region's landing pads and the block might replace the thread's occurrence.
bool has_calls_on_the_way(eh_region region, basic_block last) {
  vector<basic_block> blocks = {last};
  std::set<basic_block> seen = {last};
  for (size_t index = 0; index < blocks.size(); index++) {
    basic_block block = blocks[index];
    for (gimple *statement : statements_of(block)) {
      if (may_raise_on_its_own(statement)) {
        return true;
      }
    }
    if (region_landed_in(block) == region) {
      continue;
    }
    for (edge way : block->preds) {
      if (seen.insert(way->src).second) {
        blocks.push_back(way->src);
      }
    }
  }
  return false;
}

// Whether a handler's pointer to its occurrence goes anywhere but to the calls that do not read it.
bool is_raised_again(tree pointer) {
  if (TREE_CODE(pointer) != SSA_NAME) {
    return true;
  }
  for (gimple *user : users_of(pointer)) {
    const string callee = callee_name(user);
    if (callee == begin_handler || callee == end_handler || callee == set_choice_parameter) {
      continue;
    }
    if (!is_gimple_assign(user) || is_raised_again(gimple_assign_lhs(user))) {
      return true;
    }
  }
  return false;
}

void translate_occurrence_pointer(Body &body, gcall *call) {
  tree pointer = gimple_call_lhs(call);
  if (pointer && is_raised_again(pointer)) {
    const string copy = body.temporary("KeptOccurrence");
    body.write("KEEP_OCCURRENCE(" + copy + ");");
    finish_call(body, call, "&" + copy);
  } else {
    finish_call(body, call, "nullptr");
  }
}

// GNAT makes handlers too, to finish a finalization. Those raise again, so they alone handle nothing.
void note_handler(Body &body, gcall *call) {
  if (source.handlers.count(line_of(gimple_location(call)))) {
    body.note_trait("handles");
  }
  finish_call(body, call, "nullptr");
}

// Empty if the choice is `others`. Nothing on the device raises what only "all others" would handle.
string test_of_choice(Body &body, tree choice) {
  tree exception = TREE_CODE(choice) == ADDR_EXPR ? object_at(choice) : NULL_TREE;
  if (exception && VAR_P(exception) && ends_with(link_name(exception), "_others_value")) {
    return "";
  }
  return "if (IS_RAISED(" + scalar_value(body, choice) + ")) ";
}

}  // namespace

string way_of_exception(gimple *statement) {
  const bool has_landing_pad = lookup_stmt_eh_lp(statement) > 0;  // GCC numbers them from one.
  for (edge way : gimple_bb(statement)->succs) {
    if (is_for_exception(way) && has_landing_pad) {
      return "goto " + label_of(way->dest);
    }
  }
  return returns_nothing(current_function_decl) ? "return" : "return {}";
}

void write_place_of_call(Body &body, gcall *call, const string &callee) {
  const location_t place = shown_place(call);
  const string file = string_literal(file_name_of(place));
  body.write(call_text("BEFORE_CALL", {callee, file, to_string(LOCATION_LINE(place))}) + ";");
}

void write_test_for_exception(Body &body, gcall *call, const string &callee) {
  if (gimple_call_nothrow_p(call)) {
    return;
  }
  const location_t place = shown_place(call);
  const vector<string> arguments = {callee, string_literal(file_name_of(place)),
                                    to_string(LOCATION_LINE(place)), way_of_exception(call)};
  body.write(call_text("AFTER_CALL", arguments) + ";");
}

bool translate_handler_call(Body &body, gcall *call) {
  const string callee = callee_name(call);
  if (calls_built_in(call, BUILT_IN_EH_POINTER)) {
    translate_occurrence_pointer(body, call);
  } else if (callee == begin_handler) {
    note_handler(body, call);
  } else if (callee == "__gnat_reraise_zcx") {
    const string copy = "*(KeptOccurrence *)" + argument_value(body, call, 0);
    body.write("RESTORE_OCCURRENCE(" + copy + ");");
    body.write("RESUME(" + way_of_exception(call) + ");");
  } else if (callee != end_handler) {
    return false;
  }
  return true;
}

void translate_dispatch(Body &body, geh_dispatch *dispatch) {
  eh_region region = get_eh_region_from_number(gimple_eh_dispatch_region(dispatch));
  if (region->type != ERT_TRY) {
    body.refuse_unknown("a region of exceptions that has no handlers");
    return;
  }
  for (eh_catch handler = region->u.eh_try.first_catch; handler; handler = handler->next_catch) {
    const string jump = jump_to(label_to_block(cfun, handler->label));
    if (!handler->type_list) {
      body.write(jump);
      return;
    }
    for (tree choice = handler->type_list; choice; choice = TREE_CHAIN(choice)) {
      body.write(test_of_choice(body, TREE_VALUE(choice)) + jump);
    }
  }
  const edge when_unhandled = find_fallthru_edge(gimple_bb(dispatch)->succs);
  body.write(jump_to(when_unhandled->dest));
}

void translate_resumption(Body &body, gresx *resumption) {
  eh_region region = get_eh_region_from_number(gimple_resx_region(resumption));
  if (has_calls_on_the_way(region, gimple_bb(resumption))) {
    body.note_trait("finalizes");
    if (!body.kept_occurrences.count(region)) {
      body.kept_occurrences[region] = body.temporary("KeptOccurrence");
    }
    body.write("RESTORE_OCCURRENCE(" + body.kept_occurrences[region] + ");");
  }
  body.write("RESUME(" + way_of_exception(resumption) + ");");
}

vector<string> landing_statements(Body &body, basic_block block) {
  eh_region region = region_landed_in(block);
  if (!region) {
    return {};
  }
  if (body.kept_occurrences.count(region)) {
    return {"LAND();", "KEEP_OCCURRENCE(" + body.kept_occurrences[region] + ");"};
  }
  return {"LAND();"};
}
