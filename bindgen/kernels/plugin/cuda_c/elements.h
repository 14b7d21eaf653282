// The addresses of the elements of array parameters.
//
// GCC would take each index less its lower bound, times a size that it computes anew, all in 64 bits. Here an
// array has an "origin": the address that an element would have if all of its indices were zero. An access
// adds each index times its stride. In a usual launch that sum has 32 bits, as it would in C.
#pragma once

#include "../optimizing/plan.h"
#include "array_types.h"
#include "formulas.h"

class Elements {
 public:
  Elements(Body &body, Analysis &analysis, KeptBounds &bounds, const Plan &plan)
      : body_(body),
        locals_(analysis.locals),
        bounds_(bounds),
        plan_(plan),
        formulas_(body, analysis, bounds) {}

  // Empty unless the reference is one element of an array parameter.
  string address_of(tree reference);

 private:
  struct Array {
    string origin;
    vector<string> strides;  // In elements, for each dimension but the innermost.
  };

  tree parameter_with_elements(tree array);
  bool uses_own_bounds(tree parameter, const vector<tree> &indexings);
  bool starts_at_bound(tree indexing, tree parameter, tree field);
  string position_text(const Array &array, const vector<tree> &indices);
  string usual_position(const Array &array, const vector<tree> &indices);
  const Array &array_of(tree parameter);

  Body &body_;
  Locals &locals_;
  KeptBounds &bounds_;
  const Plan &plan_;
  FormulaWriter formulas_;
  std::map<tree, Array> arrays_;
};
