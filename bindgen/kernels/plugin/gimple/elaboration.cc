#include "elaboration.h"

#include "steps.h"

namespace {

const char step_mark[] = "cuda_next_step";

bool is_elaboration(tree function) {
  const string name = link_name(function);
  return ends_with(name, "___elabs") || ends_with(name, "___elabb");
}

bool is_package_finalization(tree function) {
  const string name = link_name(function);
  return TREE_PUBLIC(function) && (ends_with(name, "__finalize_spec") || ends_with(name, "__finalize_body"));
}

void put_marks(tree *statements, tree mark) {
  if (TREE_CODE(*statements) == BIND_EXPR) {
    put_marks(&BIND_EXPR_BODY(*statements), mark);
    return;
  }
  tree marked = alloc_stmt_list();
  vector<tree> pending = {*statements};
  long mark_count = 0;
  while (!pending.empty()) {
    tree statement = pending.back();
    pending.pop_back();
    if (TREE_CODE(statement) == STATEMENT_LIST) {
      for (tree_stmt_iterator at = tsi_last(statement); !tsi_end_p(at); tsi_prev(&at)) {
        pending.push_back(tsi_stmt(at));
      }
    } else {
      tree number = build_int_cst(integer_type_node, mark_count++);
      append_to_statement_list_force(build_call_expr(mark, /*n=*/1, number), &marked);
      append_to_statement_list_force(statement, &marked);
    }
  }
  *statements = marked;
}

bool ends_with_mark(basic_block block) {
  gimple *last = last_statement_of(block);
  return last && is_step_mark(last);
}

// Makes each mark the last statement of its block. Returns the blocks after them, in the order of the text.
vector<basic_block> blocks_after_marks() {
  vector<gimple *> marks;
  for (gimple *statement : all_statements()) {
    if (is_step_mark(statement)) {
      marks.push_back(statement);
    }
  }
  const auto is_earlier = [](gimple *left, gimple *right) {
    return number_of_mark(left) < number_of_mark(right);
  };
  std::sort(marks.begin(), marks.end(), is_earlier);
  vector<basic_block> blocks;
  for (gimple *mark : marks) {
    blocks.push_back(split_block(gimple_bb(mark), mark)->dest);
  }
  return blocks;
}

std::set<basic_block> blocks_up_to_next_marks(basic_block first) {
  std::set<basic_block> found = {first};
  vector<basic_block> pending = {first};
  while (!pending.empty()) {
    basic_block block = pending.back();
    pending.pop_back();
    if (ends_with_mark(block)) {
      continue;
    }
    for (edge way : block->succs) {
      if (way->dest != EXIT_BLOCK_PTR_FOR_FN(cfun) && found.insert(way->dest).second) {
        pending.push_back(way->dest);
      }
    }
  }
  return found;
}

// GNAT 14 leaves some results in a local of the elaboration, and keeps their address in a package's variable.
// That must outlast the step.
void make_escaping_locals_static() {
  for (gimple *statement : all_statements()) {
    if (!gimple_assign_single_p(statement) || TREE_CODE(gimple_assign_rhs1(statement)) != ADDR_EXPR) {
      continue;
    }
    tree keeper = get_base_address(gimple_assign_lhs(statement));
    tree kept = get_base_address(object_at(gimple_assign_rhs1(statement)));
    const bool is_kept_in_static = VAR_P(keeper) && is_global_var(keeper);
    if (is_kept_in_static && VAR_P(kept) && DECL_ARTIFICIAL(kept) && !is_global_var(kept)) {
      TREE_STATIC(kept) = 1;
      SET_DECL_ASSEMBLER_NAME(kept, create_tmp_var_name("Result"));
    }
  }
}

// A callback of walk_gimple_op.
tree collect_local(tree *operand, int *, void *walk) {
  auto *locals = static_cast<std::set<void *> *>(static_cast<walk_stmt_info *>(walk)->info);
  const bool is_register = TREE_CODE(*operand) == SSA_NAME && !SSA_NAME_IS_DEFAULT_DEF(*operand);
  if (is_register || (VAR_P(*operand) && !is_global_var(*operand))) {
    locals->insert(*operand);
  }
  return NULL_TREE;
}

// What would tie the blocks to others that have it too: locals, and the blocks that they jump to.
std::set<void *> ties_of(basic_block first) {
  std::set<void *> ties = {first};
  walk_stmt_info walk = {};
  walk.info = &ties;
  for (basic_block block : blocks_up_to_next_marks(first)) {
    for (gphi *phi : phis_of(block)) {
      ties.insert(gimple_phi_result(phi));
      for (tree input : inputs_of(phi)) {
        collect_local(&input, nullptr, &walk);
      }
    }
    for (gimple *statement : statements_of(block)) {
      walk_gimple_op(statement, collect_local, &walk);
    }
    ties.insert(block);
  }
  return ties;
}

// GCC uses one temporary for all equal fat pointers, and builds it anew for each. That ties nothing.
std::set<void *> fat_pointers_built_in(basic_block first) {
  std::set<void *> built;
  for (basic_block block : blocks_up_to_next_marks(first)) {
    for (gimple *statement : statements_of(block)) {
      tree target = gimple_get_lhs(statement);
      if (!target || TREE_CODE(target) != COMPONENT_REF) {
        continue;
      }
      tree whole = whole_of(target);
      if (VAR_P(whole) && !DECL_NAME(whole) && has_name(field_of(target), "P_ARRAY")) {
        built.insert(whole);
      }
    }
  }
  return built;
}

// For each piece between two marks, the last piece that it is tied to.
vector<size_t> last_tied_pieces(const vector<basic_block> &firsts) {
  vector<size_t> last_tied;
  std::map<void *, size_t> first_holders;
  for (size_t piece = 0; piece < firsts.size(); piece++) {
    last_tied.push_back(piece);
    const std::set<void *> built_anew = fat_pointers_built_in(firsts[piece]);
    for (void *tie : ties_of(firsts[piece])) {
      if (!first_holders.count(tie)) {
        first_holders[tie] = piece;
      }
      if (!built_anew.count(tie)) {
        last_tied[first_holders[tie]] = piece;
      }
    }
  }
  return last_tied;
}

void remove_mark_before(basic_block first) {
  gimple_stmt_iterator mark = gsi_last_bb(single_pred(first));
  unlink_stmt_vdef(gsi_stmt(mark));
  gsi_remove(&mark, true);
}

// Returns the first blocks of the pieces that are left.
vector<basic_block> join_tied_pieces(const vector<basic_block> &firsts) {
  const vector<size_t> last_tied = last_tied_pieces(firsts);
  vector<basic_block> left;
  size_t last_of_step = 0;
  for (size_t piece = 0; piece < firsts.size(); piece++) {
    if (piece == 0 || piece > last_of_step) {
      left.push_back(firsts[piece]);
    } else {
      remove_mark_before(firsts[piece]);
    }
    last_of_step = std::max(last_of_step, last_tied[piece]);
  }
  return left;
}

}  // namespace

bool has_steps(tree function) {
  return is_elaboration(function) || is_package_finalization(function);
}

bool is_step_mark(gimple *statement) {
  return callee_name(statement) == step_mark;
}

long number_of_mark(gimple *mark) {
  return tree_to_shwi(gimple_call_arg(mark, 0));
}

void mark_elaboration_steps() {
  tree mark =
      build_fn_decl(step_mark, build_function_type_list(void_type_node, integer_type_node, NULL_TREE));
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    tree function = node->decl;
    if (DECL_SAVED_TREE(function) && has_steps(function)) {
      put_marks(&DECL_SAVED_TREE(function), mark);
    }
  }
}

vector<Step> elaboration_steps() {
  vector<basic_block> firsts = blocks_after_marks();
  // The pieces of a finalization are tied only by what matters after a failure, which ends the kernel.
  if (is_elaboration(current_function_decl)) {
    make_escaping_locals_static();
    firsts = join_tied_pieces(firsts);
  }
  const std::set<basic_block> opening = blocks_up_to_next_marks(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
  vector<Step> steps;
  for (basic_block first : firsts) {
    Step step = {first, blocks_up_to_next_marks(first)};
    step.blocks.insert(opening.begin(), opening.end());
    steps.push_back(step);
  }
  return steps;
}
