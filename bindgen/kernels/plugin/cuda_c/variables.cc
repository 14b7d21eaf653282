// A static variable or a constant, as its bytes and the addresses among them.
#include "alignment.h"
#include "dispatching.h"
#include "symbols.h"

namespace {

// Where a value goes within the variable.
struct Slot {
  long first_bit;
  long bits;
  bool is_reversed;  // By the Scalar_Storage_Order of the record or array around it.
};

long constant_bits(tree size, long otherwise) {
  return size && tree_fits_shwi_p(size) ? tree_to_shwi(size) : otherwise;
}

class InitialValue {
 public:
  explicit InitialValue(Symbol &symbol) : symbol_(symbol) {}

  void encode(tree value, const Slot &slot) {
    if (slot.bits <= 0 || initializer_zerop(value)) {
      return;
    }
    switch (TREE_CODE(value)) {
      case INTEGER_CST:
      case REAL_CST:
        return encode_number(value, slot);
      case COMPLEX_CST:
        return encode_complex(TREE_REALPART(value), TREE_IMAGPART(value), slot);
      case COMPLEX_EXPR:
        return encode_complex(TREE_OPERAND(value, 0), TREE_OPERAND(value, 1), slot);
      case STRING_CST:
        return encode_string(value, slot);
      case CONSTRUCTOR:
        if (TREE_CODE(TREE_TYPE(value)) == ARRAY_TYPE) {
          return encode_array(value, slot);
        }
        return encode_record(value, slot);
      case NOP_EXPR:
      case CONVERT_EXPR:
      case NON_LVALUE_EXPR:
      case VIEW_CONVERT_EXPR:
        note_lending(symbol_, value, TREE_TYPE(value));
        return encode(TREE_OPERAND(value, 0), slot);
      default:
        note_lending(symbol_, value, TREE_TYPE(value));
        return encode_address(value, slot, /*addend=*/0);
    }
  }

  // Up to the last one that is not zero.
  string hexadecimal_bytes() const {
    const char digits[] = "0123456789abcdef";
    string text;
    for (unsigned char byte : bytes_) {
      text += digits[byte / 16];
      text += digits[byte % 16];
    }
    return text;
  }

  const vector<Json> &addresses() const {
    return addresses_;
  }

 private:
  // `number` has its lowest byte first. In reverse order the highest bit comes first, in a byte as well.
  void put_bits(const unsigned char *number, const Slot &slot) {
    for (long bit = 0; bit < slot.bits; bit++) {
      const bool is_set = (number[bit / 8] >> (bit % 8)) & 1;
      if (!is_set) {
        continue;
      }
      const long bit_in_slot = slot.is_reversed ? slot.bits - 1 - bit : bit;
      const long position = slot.first_bit + bit_in_slot;
      const size_t byte = position / 8;
      const int bit_in_byte = slot.is_reversed ? 7 - position % 8 : position % 8;
      if (byte >= bytes_.size()) {
        bytes_.resize(byte + 1);
      }
      bytes_[byte] |= 1 << bit_in_byte;
    }
  }

  void encode_number(tree number, const Slot &slot) {
    unsigned char encoded[16] = {};
    const long size = native_encode_expr(number, encoded, sizeof encoded);
    if (size == 0) {
      symbol_.refuse_unknown("a constant of over 128 bits");
    }
    put_bits(encoded, {slot.first_bit, std::min(slot.bits, size * BITS_PER_UNIT), slot.is_reversed});
  }

  void encode_complex(tree real, tree imaginary, const Slot &slot) {
    const long half = size_in_bits(TREE_TYPE(real));
    encode(real, {slot.first_bit, half, slot.is_reversed});
    encode(imaginary, {slot.first_bit + half, half, slot.is_reversed});
  }

  void encode_string(tree text, const Slot &slot) {
    const auto *characters = reinterpret_cast<const unsigned char *>(TREE_STRING_POINTER(text));
    const long length = std::min(long{TREE_STRING_LENGTH(text)}, slot.bits / BITS_PER_UNIT);
    for (long index = 0; index < length; index++) {
      put_bits(characters + index, {slot.first_bit + index * BITS_PER_UNIT, BITS_PER_UNIT, slot.is_reversed});
    }
  }

  void encode_part(tree value, tree aggregate, const Slot &whole, long offset, long bits) {
    Slot part;
    part.first_bit = whole.first_bit + offset;
    part.bits = std::min(bits, whole.bits - offset);
    part.is_reversed = TYPE_REVERSE_STORAGE_ORDER(TREE_TYPE(aggregate));
    encode(value, part);
  }

  void encode_record(tree record, const Slot &slot) {
    unsigned index;
    tree field, value;
    FOR_EACH_CONSTRUCTOR_ELT(CONSTRUCTOR_ELTS(record), index, field, value) {
      if (!field || TREE_CODE(field) != FIELD_DECL || !tree_fits_shwi_p(bit_position(field))) {
        symbol_.refuse_unknown("a constant whose components have no fixed places");
        return;
      }
      const long bits = constant_bits(DECL_SIZE(field), slot.bits);
      encode_part(value, record, slot, int_bit_position(field), bits);
    }
  }

  void encode_array(tree array, const Slot &slot) {
    tree type = TREE_TYPE(array);
    const long element_bits = constant_bits(TYPE_SIZE(TREE_TYPE(type)), /*otherwise=*/-1);
    tree low_bound = TYPE_DOMAIN(type) ? TYPE_MIN_VALUE(TYPE_DOMAIN(type)) : size_zero_node;
    if (element_bits < 0 || TREE_CODE(low_bound) != INTEGER_CST) {
      symbol_.refuse_unknown("a constant whose elements have no fixed places");
      return;
    }
    // An index is unsigned here even if Ada's is negative, so the difference must wrap.
    auto position_of = [&](tree index) -> long {
      return TREE_INT_CST_LOW(index) - TREE_INT_CST_LOW(low_bound);
    };
    long next = 0;
    unsigned number;
    tree choice, value;
    FOR_EACH_CONSTRUCTOR_ELT(CONSTRUCTOR_ELTS(array), number, choice, value) {
      long first = next;
      long last = next;
      if (choice && TREE_CODE(choice) == RANGE_EXPR) {
        first = position_of(TREE_OPERAND(choice, 0));
        last = position_of(TREE_OPERAND(choice, 1));
      } else if (choice) {
        first = position_of(choice);
        last = first;
      }
      for (long position = first; position <= last; position++) {
        encode_part(value, array, slot, position * element_bits, element_bits);
      }
      next = last + 1;
    }
  }

  void encode_address(tree value, const Slot &slot, long addend) {
    const tree_code code = TREE_CODE(value);
    const bool is_sum = code == POINTER_PLUS_EXPR || code == PLUS_EXPR || code == MINUS_EXPR;
    if (CONVERT_EXPR_CODE_P(code) || code == VIEW_CONVERT_EXPR) {
      encode_address(TREE_OPERAND(value, 0), slot, addend);
    } else if (is_sum && TREE_CODE(TREE_OPERAND(value, 1)) == INTEGER_CST) {
      const long offset = TREE_INT_CST_LOW(TREE_OPERAND(value, 1));
      encode_address(TREE_OPERAND(value, 0), slot, code == MINUS_EXPR ? addend - offset : addend + offset);
    } else if (code == ADDR_EXPR && TREE_CODE(object_at(value)) == FUNCTION_DECL) {
      add_address(object_at(value), slot, addend);
    } else if (code == ADDR_EXPR) {
      encode_address_of(Reference(object_at(value)), slot, addend);
    } else {
      symbol_.refuse_unknown(string("a constant that holds GCC's ") + get_tree_code_name(code));
    }
  }

  void encode_address_of(const Reference &object, const Slot &slot, long addend) {
    if (object.variable_offset) {
      symbol_.refuse_unknown("a constant address with no fixed offset");
    } else if (TREE_CODE(object.base) == MEM_REF) {
      encode_address(pointer_of(object.base), slot,
                     addend + object.byte_offset + offset_from_pointer(object.base));
    } else if (TREE_CODE(object.base) == INDIRECT_REF) {
      encode_address(pointer_of(object.base), slot, addend + object.byte_offset);
    } else {
      add_address(object.base, slot, addend + object.byte_offset);
    }
  }

  void add_address(tree target, const Slot &slot, long addend) {
    if (slot.first_bit % BITS_PER_UNIT != 0 || slot.bits < POINTER_SIZE || slot.is_reversed) {
      symbol_.refuse_unknown("a constant address in a bit field");
      return;
    }
    addresses_.push_back(Json::object({
        {"offset", slot.first_bit / BITS_PER_UNIT},
        {"use", symbol_.use_address(target)},
        {"addend", addend},
    }));
  }

  Symbol &symbol_;
  vector<unsigned char> bytes_;
  vector<Json> addresses_;
};

// Which of a GPU's memories it is in.
string space_of(tree object) {
  if (!VAR_P(object)) {
    return "read-only";
  }
  if (has_attribute(object, "shared")) {
    return "shared";
  }
  if (has_attribute(object, "constant")) {
    return "constant";
  }
  return TREE_READONLY(object) && !TREE_THIS_VOLATILE(object) ? "read-only" : "global";
}

long size_of_object(tree object) {
  long size = int_size_in_bytes(TREE_TYPE(object));
  if (VAR_P(object)) {
    size = std::max(size, constant_bits(DECL_SIZE(object), /*otherwise=*/0) / BITS_PER_UNIT);
  } else if (TREE_CODE(object) == STRING_CST) {
    size = std::max(size, long{TREE_STRING_LENGTH(object)});
  }
  return std::max(size, 1L);  // C has no empty objects.
}

}  // namespace

Json translate_variable(tree variable, const string &name) {
  const bool is_declared = DECL_P(variable);
  const string linkage = VAR_P(variable) ? linkage_of(variable) : "private";
  const location_t place = is_declared ? DECL_SOURCE_LOCATION(variable) : UNKNOWN_LOCATION;
  Symbol symbol(name, linkage, place);
  tree value = is_declared ? DECL_INITIAL(variable) : variable;
  const long size = size_of_object(variable);
  const string space = space_of(variable);
  if (VAR_P(variable) && DECL_THREAD_LOCAL_P(variable)) {
    symbol.refuse("thread-local");
  }
  if (space == "shared" && value) {
    symbol.refuse("initialized");
  }
  InitialValue initial(symbol);
  if (value) {
    initial.encode(value, {/*first_bit=*/0, /*bits=*/size * BITS_PER_UNIT, /*is_reversed=*/false});
  }
  std::map<string, Json> members = symbol.json_members();
  members["entity"] = is_declared && DECL_NAME(variable) ? IDENTIFIER_POINTER(DECL_NAME(variable)) : "";
  members["first_slot_offset"] = first_slot_offset(variable);
  members["size"] = size;
  members["alignment"] = declared_alignment(variable);
  members["space"] = space;
  members["initial_bytes"] = initial.hexadecimal_bytes();
  members["addresses"] = initial.addresses();
  return Json::object(members);
}
