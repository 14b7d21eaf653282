// The records that GNAT fills in when it is asked about a type. GCC declares them in dwarf2out.h, which needs
// a header that is not installed for plugins. Their layout is the same from GCC 12 to 14.
#pragma once

#include "../gcc.h"

enum class ArrayOrdering { unspecified, row_major, column_major };

struct ArrayDimension {
  tree bounds_type;
  tree lower_bound;
  tree upper_bound;
  tree stride;
};

struct array_descr_info {
  int dimension_count;
  ArrayOrdering ordering;
  tree element_type;
  tree base_decl;
  tree data_location;
  tree allocated;
  tree associated;
  tree stride;
  tree rank;
  bool stride_in_bits;
  ArrayDimension dimensions[16];
};

enum class ScaleKind { binary, decimal, fraction };

struct fixed_point_type_info {
  ScaleKind scale_kind;
  union {
    int exponent;
    struct {
      tree numerator;
      tree denominator;
    } fraction;
  } scale;
};
