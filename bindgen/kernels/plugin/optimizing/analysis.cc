#include "analysis.h"

#include "positions.h"

Analysis::Analysis(Locals &locals, BoundsTest are_bounds_read)
    : locals(locals),
      prover(atoms),
      numbers(locals, atoms, prover),
      conditions(locals, atoms, prover, numbers),
      counting(locals, atoms, prover, numbers),
      are_bounds_read_(are_bounds_read) {
  for (basic_block block : blocks_in_order()) {
    if (is_header(block)) {
      counting.find_counter(block->loop_father);
    }
    if (!condition_of(block)) {
      continue;
    }
    for (edge way : block->succs) {
      if (is_check(way)) {
        checks.push_back(way);
      } else {
        // That one index has passed its check says little about how large another array is.
        prover.learn(way, conditions.of_way(way), /*is_tight=*/!is_check(other_way(way)));
      }
    }
  }
  for (class loop *loop : loops_list(cfun, LI_FROM_INNERMOST)) {
    counting.limit_variables(loop);
  }
}

bool Analysis::is_check(edge way) {
  return condition_of(way->src) && ends_in_failure(way->dest) && !ends_in_failure(other_way(way)->dest);
}

Formula Analysis::goal_of(edge check) {
  return conditions.of_way(other_way(check));
}

bool Analysis::is_known_at(AtomId id, basic_block block, Launch launch) {
  if (!dominates(atoms[id].home, block)) {
    return false;
  }
  if (numbers.is_in_register(id, block)) {
    return true;
  }
  const Atom &atom = atoms[id];
  const auto is_operand_known = [&](const Polynomial &operand) {
    return is_known_at(operand, block, launch) && atoms.range_of(operand).largest_magnitude() < unlimited;
  };
  const bool are_operands_known = std::all_of(atom.operands.begin(), atom.operands.end(), is_operand_known);
  switch (atom.kind) {
    case Atom::Kind::in_register:
    case Atom::Kind::in_variable:
    case Atom::Kind::position:
      return true;
    case Atom::Kind::bound:
      return launch == Launch::usual || are_bounds_read_(atom.part.variable, block);
    case Atom::Kind::iteration:
      return !atom.operands.empty() && are_operands_known;
    case Atom::Kind::least:
    case Atom::Kind::greatest:
    case Atom::Kind::wrapped:
      return are_operands_known;
    case Atom::Kind::quotient:
    case Atom::Kind::remainder:
    case Atom::Kind::floor_quotient:
    case Atom::Kind::modulus: {
      const Polynomial &divisor = atom.operands[1];
      return are_operands_known && divisor.is_constant() && divisor.constant_term() > 0;
    }
  }
  gcc_unreachable();
}

bool Analysis::is_known_at(const Polynomial &polynomial, basic_block block, Launch launch) {
  const std::set<AtomId> used = polynomial.atoms();
  return std::all_of(used.begin(), used.end(), [&](AtomId atom) { return is_known_at(atom, block, launch); });
}

Formula Analysis::guard_at(basic_block fork, const Formula &goal, const Setting &setting,
                           bool is_for_overflow, Launch launch) {
  const auto is_known = [&](AtomId atom) { return is_known_at(atom, fork, launch); };
  return prover.guard_for(goal, setting, {is_known, is_for_overflow});
}

bool runs_other_code(gimple *statement) {
  if (gcall *call = dyn_cast<gcall *>(statement)) {
    tree callee = gimple_call_fndecl(call);
    const bool is_constant_built_in =
        callee && fndecl_built_in_p(callee) && (gimple_call_flags(call) & ECF_CONST);
    return !gimple_call_internal_p(call) && !is_constant_built_in && !reads_position(call);
  }
  return gimple_code(statement) == GIMPLE_ASM;
}
