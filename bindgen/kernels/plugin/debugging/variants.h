// Reads the choices of a record's variant back from the condition that GNAT has made of them.
#pragma once

#include "../gcc.h"

struct ChoiceRange {
  long first;
  long last;
};

struct VariantChoices {
  bool is_understood = true;
  tree discriminant = NULL_TREE;  // Null if the condition is a constant, as it is for `others`.
  vector<ChoiceRange> ranges;
};

VariantChoices choices_of_variant(tree condition);

// The field, if the expression is just a discriminant of the enclosing record. Otherwise null.
tree discriminant_in(tree expression);
