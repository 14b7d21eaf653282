#include "types.h"

namespace {

const int x87_significand_bits = 64;

string float_type(Symbol &symbol, tree type) {
  const long bits = size_in_bits(type);
  if (bits == 32 || bits == 64) {
    return "f" + to_string(bits);
  }
  const int significand_bits = REAL_MODE_FORMAT(TYPE_MODE(type))->p;
  if (significand_bits != x87_significand_bits) {
    symbol.refuse_unknown("a floating-point type of " + to_string(bits) + " bits");
  }
  return "f80";
}

string hexadecimal(unsigned HOST_WIDE_INT number) {
  char text[24];
  snprintf(text, sizeof text, "0x%llxull", static_cast<unsigned long long>(number));
  return text;
}

string number_of_128_bits(unsigned HOST_WIDE_INT high, unsigned HOST_WIDE_INT low) {
  return "make_u128(" + hexadecimal(high) + ", " + hexadecimal(low) + ")";
}

string integer_text(Symbol &symbol, tree constant) {
  const string type = c_type(symbol, TREE_TYPE(constant));
  const widest_int value = wi::to_widest(constant);
  const bool is_small = wi::gts_p(value, INT_MIN) && wi::les_p(value, INT_MAX);
  if (is_small) {
    const string digits = to_string(value.to_shwi());
    if (type == "i32" && !wi::neg_p(value)) {
      return digits;
    }
    return type + "(" + digits + ")";
  }
  const unsigned HOST_WIDE_INT low = wi::extract_uhwi(value, /*bitpos=*/0, /*width=*/64);
  if (size_in_bits(TREE_TYPE(constant)) <= 64) {
    return type + "(" + hexadecimal(low) + ")";
  }
  const unsigned HOST_WIDE_INT high = wi::extract_uhwi(value, /*bitpos=*/64, /*width=*/64);
  return type + "(" + number_of_128_bits(high, low) + ")";
}

string float_text(Symbol &symbol, tree constant) {
  const string type = c_type(symbol, TREE_TYPE(constant));
  if (type != "f80" && real_isfinite(TREE_REAL_CST_PTR(constant))) {
    char exact[64];
    real_to_hexadecimal(exact, TREE_REAL_CST_PTR(constant), sizeof exact, /*digits=*/0,
                        /*crop_trailing_zeros=*/true);
    return type + "(" + exact + ")";
  }
  // C has no literal for the rest, so they are given by their bits.
  unsigned HOST_WIDE_INT halves[2] = {};
  native_encode_expr(constant, reinterpret_cast<unsigned char *>(halves), sizeof halves);
  const auto [low, high] = halves;
  const string bits_type = unsigned_c_type(size_in_bits(TREE_TYPE(constant)));
  return "same_bits<" + type + ">(" + bits_type + "(" + number_of_128_bits(high, low) + "))";
}

}  // namespace

string unsigned_c_type(long bits) {
  return "u" + to_string(bits);
}

string bytes_type(long size, long alignment) {
  return "Bytes<" + to_string(std::max(size, 1L)) + ", " + to_string(alignment) + ">";
}

string c_type(Symbol &symbol, tree type) {
  if (VOID_TYPE_P(type)) {
    return "void";
  }
  if (POINTER_TYPE_P(type) && size_in_bits(type) == 64) {
    return "ptr";
  }
  if (INTEGRAL_TYPE_P(type) && pow2p_hwi(size_in_bits(type)) && size_in_bits(type) <= 128) {
    return (TYPE_UNSIGNED(type) ? "u" : "i") + to_string(size_in_bits(type));
  }
  if (SCALAR_FLOAT_TYPE_P(type)) {
    return float_type(symbol, type);
  }
  if (TREE_CODE(type) == COMPLEX_TYPE && INTEGRAL_TYPE_P(TREE_TYPE(type))) {
    // GCC pairs a result with its overflow flag in a complex number.
    return "Checked<" + c_type(symbol, TREE_TYPE(type)) + ">";
  }
  if (is_complex_number(type)) {
    return "Complex<" + c_type(symbol, TREE_TYPE(type)) + ">";
  }
  if (!is_aggregate(type)) {
    symbol.refuse_unknown(string("a value of GCC's ") + get_tree_code_name(TREE_CODE(type)));
  } else if (int_size_in_bytes(type) < 0) {
    symbol.refuse_unknown("passing a value whose size varies");
  }
  // In whole words, or each byte would be passed in a register of its own.
  const long word = 4;
  return bytes_type(int_size_in_bytes(type), std::max(long{TYPE_ALIGN_UNIT(type)}, word));
}

string converted(Symbol &symbol, tree type, const string &expression) {
  const string name = c_type(symbol, type);
  const string cast = name + "(" + expression + ")";
  if (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) < size_in_bits(type)) {
    return "low_bits<" + to_string(TYPE_PRECISION(type)) + ">(" + cast + ")";
  }
  return cast;
}

string constant_text(Symbol &symbol, tree constant) {
  if (TREE_CODE(constant) == INTEGER_CST) {
    return integer_text(symbol, constant);
  }
  if (TREE_CODE(constant) == REAL_CST) {
    return float_text(symbol, constant);
  }
  if (is_complex_number(TREE_TYPE(constant))) {
    return call_text("make_complex", {float_text(symbol, TREE_REALPART(constant)),
                                      float_text(symbol, TREE_IMAGPART(constant))});
  }
  if (TREE_CODE(constant) == COMPLEX_CST) {
    const string value = integer_text(symbol, TREE_REALPART(constant));
    const string has_overflowed = integer_zerop(TREE_IMAGPART(constant)) ? "false" : "true";
    return c_type(symbol, TREE_TYPE(constant)) + "{" + value + ", " + has_overflowed + "}";
  }
  symbol.refuse_unknown(string("GCC's ") + get_tree_code_name(TREE_CODE(constant)));
  return "";
}

string part_of_c_variable(Symbol &symbol, const string &name, long offset, tree type) {
  const string address = address_of_c_variable(name) + " + " + to_string(offset);
  return call_text("PART", {c_type(symbol, type), address});
}

string string_literal(const string &text) {
  string result = "\"";
  for (unsigned char each : text) {
    // The sign @ would be taken for the start of a placeholder, and two ? for a trigraph.
    if (ISPRINT(each) && !strchr("\"\\@?", each)) {
      result += each;
    } else {
      char escaped[8];
      snprintf(escaped, sizeof escaped, "\\%03o", each);
      result += escaped;
    }
  }
  return result + '"';
}
