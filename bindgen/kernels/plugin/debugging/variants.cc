#include "variants.h"

namespace {

VariantChoices unknown_choices() {
  VariantChoices choices;
  choices.is_understood = false;
  return choices;
}

VariantChoices choices_between(tree discriminant, long first, long last) {
  if (!discriminant) {
    return unknown_choices();
  }
  VariantChoices choices;
  choices.discriminant = discriminant;
  choices.ranges = {{first, last}};
  return choices;
}

// For a condition that is just a Boolean discriminant, or its negation.
VariantChoices choice_of_boolean(tree expression, bool value) {
  const long position = value ? 1 : 0;
  return choices_between(discriminant_in(expression), position, position);
}

VariantChoices choices_of_comparison(tree comparison) {
  tree discriminant = discriminant_in(TREE_OPERAND(comparison, 0));
  tree constant = TREE_OPERAND(comparison, 1);
  if (!discriminant || !tree_fits_shwi_p(constant)) {
    return unknown_choices();
  }
  // GNAT compares characters with a sign, but shows them without.
  tree type = TREE_TYPE(discriminant);
  tree shown = lang_hooks.types.get_debug_type(type);
  const bool is_unsigned = TYPE_UNSIGNED(shown ? shown : type);
  long value = tree_to_shwi(constant);
  if (is_unsigned && value < 0) {
    value = zext_hwi(value, TYPE_PRECISION(type));
  }
  if (TREE_CODE(comparison) == LE_EXPR) {
    const long lowest = is_unsigned ? 0 : LONG_MIN;
    return choices_between(discriminant, lowest, value);
  }
  if (TREE_CODE(comparison) == GE_EXPR) {
    return choices_between(discriminant, value, LONG_MAX);
  }
  return choices_between(discriminant, value, value);
}

VariantChoices combined_choices(tree condition, bool needs_both) {
  const VariantChoices left = choices_of_variant(TREE_OPERAND(condition, 0));
  const VariantChoices right = choices_of_variant(TREE_OPERAND(condition, 1));
  VariantChoices choices;
  choices.is_understood = left.is_understood && right.is_understood;
  choices.discriminant = left.discriminant ? left.discriminant : right.discriminant;
  if (!needs_both) {
    choices.ranges = left.ranges;
    choices.ranges.insert(choices.ranges.end(), right.ranges.begin(), right.ranges.end());
    return choices;
  }
  for (const ChoiceRange &one : left.ranges) {
    for (const ChoiceRange &other : right.ranges) {
      choices.ranges.push_back({std::max(one.first, other.first), std::min(one.last, other.last)});
    }
  }
  return choices;
}

}  // namespace

VariantChoices choices_of_variant(tree condition) {
  switch (TREE_CODE(condition)) {
    case INTEGER_CST: {
      VariantChoices choices;
      if (!integer_zerop(condition)) {
        choices.ranges = {{LONG_MIN, LONG_MAX}};
      }
      return choices;
    }
    case TRUTH_ANDIF_EXPR:
    case TRUTH_AND_EXPR:
      return combined_choices(condition, /*needs_both=*/true);
    case TRUTH_ORIF_EXPR:
    case TRUTH_OR_EXPR:
      return combined_choices(condition, /*needs_both=*/false);
    case EQ_EXPR:
    case LE_EXPR:
    case GE_EXPR:
      return choices_of_comparison(condition);
    case TRUTH_NOT_EXPR:
      return choice_of_boolean(TREE_OPERAND(condition, 0), false);
    default:
      return choice_of_boolean(condition, true);
  }
}

tree discriminant_in(tree expression) {
  while (CONVERT_EXPR_P(expression) || TREE_CODE(expression) == NON_LVALUE_EXPR) {
    expression = TREE_OPERAND(expression, 0);
  }
  if (TREE_CODE(expression) != COMPONENT_REF) {
    return NULL_TREE;
  }
  // An inherited one is within the parent's part.
  tree record = whole_of(expression);
  while (TREE_CODE(record) == COMPONENT_REF) {
    record = whole_of(record);
  }
  return TREE_CODE(record) == PLACEHOLDER_EXPR ? field_of(expression) : NULL_TREE;
}
