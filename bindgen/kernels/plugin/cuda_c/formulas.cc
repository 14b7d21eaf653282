#include "formulas.h"

#include "types.h"
#include "values.h"

namespace {

// For a sum that fits 32 bits, though some of its terms may not. Wrapping leaves those bits right.
const string wrapping_type = "u32";

// In the form `i64(n)`, g++ would take some of the arguments of `greatest` for declarations.
string cast_to(const string &type, const string &value) {
  return "(" + type + ")" + value;
}

string number_text(Wide number, const string &type) {
  if (magnitude_of(number) <= HOST_WIDE_INT_MAX) {
    return cast_to(type, to_string(HOST_WIDE_INT(number)));
  }
  const string high = to_string(static_cast<unsigned HOST_WIDE_INT>(number >> 64));
  const string low = to_string(static_cast<unsigned HOST_WIDE_INT>(number));
  return cast_to(type, "make_u128(" + high + "ull, " + low + "ull)");
}

}  // namespace

FormulaWriter FormulaWriter::within(const Setting &setting) const {
  FormulaWriter writer = *this;
  writer.setting_ = setting;
  return writer;
}

bool FormulaWriter::are_proved_narrow(const vector<Polynomial> &polynomials) const {
  const auto is_narrow = [&](const Polynomial &polynomial) {
    return prover_.proves(Formula::within(polynomial, range_of_signed(32)), *setting_);
  };
  return setting_ && std::all_of(polynomials.begin(), polynomials.end(), is_narrow);
}

// Unless it wraps, it holds each term, and each sum of some of a polynomial's terms.
string FormulaWriter::type_for(const vector<Polynomial> &polynomials) const {
  const Interval zero = Interval::only(0);
  Interval all = zero;
  for (const Polynomial &polynomial : polynomials) {
    Interval sums = zero;
    for (const auto &[monomial, coefficient] : polynomial.terms()) {
      const Interval of_term = atoms_.range_of(Polynomial::of_term(monomial, coefficient));
      const Interval of_atoms = atoms_.range_of(Polynomial::of_term(monomial, 1));
      sums = sums + of_term.hull_with(zero);
      all = all.hull_with(Interval::only(coefficient)).hull_with(of_atoms);
    }
    all = all.hull_with(sums);
  }
  if (range_of_signed(32).holds(all)) {
    return "i32";
  }
  if (are_proved_narrow(polynomials)) {
    return wrapping_type;
  }
  return range_of_signed(64).holds(all) ? "i64" : "i128";
}

string FormulaWriter::sum_text(const Polynomial &polynomial, const string &type) {
  vector<string> terms;
  for (const auto &[monomial, coefficient] : polynomial.terms()) {
    vector<string> factors;
    for (AtomId atom : monomial) {
      factors.push_back(cast_to(type, atom_text(atoms_[atom])));
    }
    if (coefficient != 1 || monomial.empty()) {
      factors.push_back(number_text(coefficient, type));
    }
    terms.push_back(joined(factors, " * "));
  }
  std::reverse(terms.begin(), terms.end());
  const string sum = terms.empty() ? number_text(0, type) : joined(terms, " + ");
  return type == wrapping_type ? cast_to("i32", "(" + sum + ")") : sum;
}

string FormulaWriter::text_of(const Polynomial &polynomial) {
  return "(" + sum_text(polynomial, type_for({polynomial})) + ")";
}

// With each term on the side where it is positive. That of two registers is then one comparison.
string FormulaWriter::inequality_text(const Polynomial &slack) {
  const bool is_strict = slack.constant_term() < 0;
  const Polynomial difference = is_strict ? slack + 1 : slack;
  Polynomial larger;
  for (const auto &[monomial, coefficient] : difference.terms()) {
    if (coefficient > 0) {
      larger = larger + Polynomial::of_term(monomial, coefficient);
    }
  }
  const Polynomial smaller = larger - difference;
  const string type = type_for({larger, smaller});
  const string right = sum_text(larger, type);
  const string left = sum_text(smaller, type);
  const string sign = is_strict ? " < " : " <= ";
  return "(" + left + sign + right + ")";
}

string FormulaWriter::text_of(const Formula &formula) {
  if (formula.kind == Formula::Kind::not_negative) {
    return inequality_text(formula.polynomial);
  }
  gcc_assert(formula.kind != Formula::Kind::unknown);
  if (formula.parts.empty()) {
    return formula.is_always() ? "true" : "false";
  }
  vector<string> parts;
  for (const Formula &part : formula.parts) {
    parts.push_back(text_of(part));
  }

  // A GPU joins a comparison to the one before it at no cost, where && would be a branch.
  return "(" + joined(parts, formula.kind == Formula::Kind::all ? " & " : " | ") + ")";
}

string FormulaWriter::atom_text(const Atom &atom) {
  switch (atom.kind) {
    case Atom::Kind::in_register: {
      const string value = scalar_value(body_, atom.name);
      return POINTER_TYPE_P(TREE_TYPE(atom.name)) ? "u64(" + value + ")" : value;
    }
    case Atom::Kind::in_variable: {
      const string variable = body_.local_name(atom.part.variable);
      const string value = part_of_c_variable(body_, variable, atom.part.offset, atom.type);
      return POINTER_TYPE_P(atom.type) ? "u64(" + value + ")" : value;
    }
    case Atom::Kind::bound:
      return bounds_.variable_of(atom.part, atom.type);
    case Atom::Kind::position:
      return "intrinsic_" + atom.intrinsic;
    case Atom::Kind::iteration:
      return text_of(atom.operands[0]);
    case Atom::Kind::wrapped:
      return converted(body_, atom.type, text_of(atom.operands[0]));
    default:
      return operation_text(atom);
  }
}

string FormulaWriter::operation_text(const Atom &atom) {
  static const std::map<Atom::Kind, string> functions = {
      {Atom::Kind::least, "least"},
      {Atom::Kind::greatest, "greatest"},
      {Atom::Kind::floor_quotient, "floor_quotient"},
      {Atom::Kind::modulus, "floor_remainder"},
  };
  const string type = type_for(atom.operands);
  const string left = sum_text(atom.operands[0], type);
  const string right = sum_text(atom.operands[1], type);
  if (functions.count(atom.kind)) {
    return call_text(functions.at(atom.kind), {left, right});
  }
  const string sign = atom.kind == Atom::Kind::quotient ? " / " : " % ";
  return "((" + left + ")" + sign + right + ")";
}
