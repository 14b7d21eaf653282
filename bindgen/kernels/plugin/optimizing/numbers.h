// Gives each integer of the current function as a polynomial.
//
// A polynomial's arithmetic is exact, and a machine's wraps. So a value has two forms. Its "residue" is equal
// to it but for a multiple of two to the power of its bits, and sums, products and narrowing conversions keep
// that. Its exact form is the residue where that is proved to fit the type, and else an atom for the
// wrapping.
#pragma once

#include "prover.h"

// An integer of up to 64 bits, or a pointer.
bool is_number(tree value);

// Of a constant that is such a number.
Wide value_of_constant(tree constant);

// Null unless the value is the result, or the flag, of a sum, difference or product with an overflow check.
gcall *checked_operation_under(gassign *assignment);
tree_code code_of_checked(gcall *operation);

class Numbers {
 public:
  Numbers(Locals &locals, Atoms &atoms, Prover &prover) : locals_(locals), atoms_(atoms), prover_(prover) {}

  // The prover must have learned what holds where the value is computed.
  Polynomial exact(tree value);
  Polynomial residue(tree value);

  // What a checked operation would give if nothing overflowed.
  Polynomial unwrapped(gcall *operation);

  // For the result of a checked operation, or for an operation that may overflow unchecked.
  bool is_proved_to_fit(gassign *assignment);

  // For a loop's counter. Returns false if it is too late, as the value has been asked for.
  bool define_residue(tree value, const Polynomial &residue);

  // The same polynomial, written with registers that hold parts of it at the end of the block.
  Polynomial with_registers(Polynomial polynomial, basic_block block);
  bool is_in_register(AtomId atom, basic_block block);

 private:
  struct Holder {
    tree name;
    Polynomial value;
  };

  Polynomial of_register(tree name);
  Polynomial of_definition(tree name);
  Polynomial of_read(gassign *read);
  Polynomial of_position(gcall *call);
  Polynomial of_assignment(gassign *assignment);
  Polynomial of_mask(gassign *assignment);
  Polynomial of_phi(gphi *phi);
  std::optional<Polynomial> as_extreme(const Case &one, const Case &other, basic_block block);
  Polynomial of_limited_register(tree name, const Interval &range);
  std::optional<int> shift_count_of(gassign *shift);
  Polynomial residue_of_assignment(gassign *assignment);
  Polynomial fitted(const Polynomial &residue, tree name);
  Polynomial with_best_register(const Polynomial &polynomial, basic_block block);
  long cost_of(const Polynomial &polynomial) const;

  Locals &locals_;
  Atoms &atoms_;
  Prover &prover_;
  std::map<tree, Polynomial> exact_;
  std::map<tree, Polynomial> residues_;
  std::map<AtomId, vector<Holder>> holders_;  // By the latest atom of their values.
};
