#include "memory.h"

#include "elements.h"
#include "types.h"
#include "values.h"

namespace {

string plus_bytes(const string &address, long offset) {
  if (offset == 0) {
    return address;
  }
  return address + (offset > 0 ? " + " : " - ") + to_string(absu_hwi(offset));
}

// A value in a register gets a place in memory when the code looks at its parts.
string spill(Body &body, tree value, tree reference) {
  const long own_size = int_size_in_bytes(TREE_TYPE(value));
  const long size = std::max(own_size, int_size_in_bytes(TREE_TYPE(reference)));
  const string name = body.temporary(bytes_type(size, std::max(own_size, declared_alignment(value))));
  const string type = c_type(body, TREE_TYPE(value));
  if (size > own_size) {
    body.write(name + " = {};");
  }
  body.write("PART(" + type + ", ptr(&" + name + ")) = " + scalar_value(body, value) + ";");
  return address_of_c_variable(name);
}

bool is_static_object(tree base) {
  if (VAR_P(base)) {
    return is_global_var(base);
  }
  return TREE_CODE(base) == STRING_CST || TREE_CODE(base) == CONST_DECL || TREE_CODE(base) == CONSTRUCTOR;
}

string base_address(Body &body, tree base, tree reference) {
  if (TREE_CODE(base) == MEM_REF) {
    return scalar_value(body, pointer_of(base));
  }
  if (is_static_object(base)) {
    return address_of_c_variable(placeholder(body.use_address(base)));
  }
  if (TREE_CODE(base) == RESULT_DECL && is_varying_result(TREE_TYPE(base))) {
    return body.local_name(base);
  }
  if (VAR_P(base) || TREE_CODE(base) == PARM_DECL || TREE_CODE(base) == RESULT_DECL) {
    return address_of_c_variable(body.local_name(base));
  }
  if (TREE_CODE(base) == SSA_NAME || CONSTANT_CLASS_P(base) || TREE_CODE(base) == ADDR_EXPR) {
    return spill(body, base, reference);
  }
  body.refuse_unknown(string("the address of GCC's ") + get_tree_code_name(TREE_CODE(base)));
  return "";
}

// GNAT views an object as a type that is larger than it is, such as the same type with padding.
long bits_that_exist(tree reference, long bits) {
  if (TREE_CODE(reference) != VIEW_CONVERT_EXPR || is_gimple_val(whole_of(reference))) {
    return bits;
  }
  tree viewed = whole_of(reference);
  const long viewed_bits = bits_that_exist(viewed, Reference(viewed).bits);
  return viewed_bits >= 0 && viewed_bits < bits ? viewed_bits : bits;
}

bool is_whole_bytes(const Storage &storage, long bits) {
  return storage.first_bit == 0 && bits % BITS_PER_UNIT == 0;
}

string qualified(const Storage &storage, const string &type) {
  return storage.is_volatile ? "volatile " + type : type;
}

bool is_aligned_for(const Storage &storage, tree type) {
  return storage.alignment.bytes >= int_size_in_bytes(type);
}

// Else it is accessed as a bit field, a byte at a time.
bool is_plain_scalar(const Storage &storage, tree type) {
  const bool is_whole = storage.first_bit == 0 && storage.bits == size_in_bits(type);
  const bool lacks_instruction = storage.is_volatile && size_in_bits(type) > 64;
  // A test of its address would keep a local variable out of registers.
  const bool is_misaligned_in_variable = storage.alignment.is_proven && !is_aligned_for(storage, type);
  return is_whole && !lacks_instruction && !is_misaligned_in_variable;
}

// The prelude has READ and WRITE in three forms. This gives the end of the macro's name.
string access_form(const Storage &storage, tree type) {
  if (!is_aligned_for(storage, type)) {
    return "_ANYWHERE";
  }
  return storage.alignment.is_proven ? "_ALIGNED" : "";
}

bool is_plain_part(const Storage &storage, tree type) {
  return storage.is_in_variable && storage.alignment.is_proven && is_aligned_for(storage, type);
}

string bit_field(const Storage &storage, long bits, bool is_reversed) {
  return call_text("BITS", {qualified(storage, "u8"), storage.address, to_string(storage.first_bit),
                            to_string(bits), is_reversed ? "true" : "false"});
}

// The unsigned type through which a scalar's bit field is read and written.
string bit_field_word(const Storage &storage) {
  if (storage.bits <= 32) {
    return "u32";
  }
  return storage.bits <= 64 ? "u64" : "u128";
}

string read_bit_field(Body &body, const Storage &from, tree type) {
  const string field = bit_field(from, from.bits, from.is_reversed);
  const string bits = "read_bits<" + bit_field_word(from) + ">(" + field + ")";
  const long type_bits = size_in_bits(type);
  if (!INTEGRAL_TYPE_P(type)) {
    return "same_bits<" + c_type(body, type) + ">(" + unsigned_c_type(type_bits) + "(" + bits + "))";
  }
  const string value = converted(body, type, bits);
  if (!TYPE_UNSIGNED(type) && from.bits > 0 && from.bits < TYPE_PRECISION(type)) {
    return "low_bits<" + to_string(from.bits) + ">(" + value + ")";
  }
  return value;
}

void write_bit_field(Body &body, const Storage &to, tree type, const string &value) {
  string bits = value;
  if (!INTEGRAL_TYPE_P(type)) {
    bits = "same_bits<" + unsigned_c_type(size_in_bits(type)) + ">(" + value + ")";
  }
  const string word = bit_field_word(to) + "(" + bits + ")";
  body.write(call_text("write_bits", {bit_field(to, to.bits, to.is_reversed), word}) + ";");
}

enum class Half { real, imaginary };

// Where one part of a complex number is.
Storage storage_of_half(const Storage &number, tree half_type, Half which) {
  const long offset = which == Half::imaginary ? int_size_in_bytes(half_type) : 0;
  Storage half = number;
  half.address = plus_bytes(number.address, offset);
  half.alignment = number.alignment.after_offset(offset);
  half.bits = size_in_bits(half_type);
  return half;
}

// The simulator lets other threads run here, since this one may be waiting for them.
void poll_if_volatile(Body &body, const Storage &from) {
  if (from.is_volatile) {
    body.write("POLL();");
  }
}

string alignment_text(const Alignment &alignment) {
  const string bytes = to_string(alignment.bytes);
  return alignment.is_proven || alignment.bytes == 1 ? bytes : "PROMISED(" + bytes + ")";
}

// Some bytes that are a whole number of words.
struct Run {
  long offset;
  long size;
  Alignment word;
};

// Words as large as the alignment allows, and then smaller ones for the rest.
vector<Run> runs_of(long size, Alignment alignment) {
  vector<Run> runs;
  long offset = 0;
  for (Alignment word = alignment.after_offset(0); offset < size; word.bytes /= 2) {
    const long whole_words = (size - offset) / word.bytes;
    if (whole_words > 0) {
      runs.push_back({offset, whole_words * word.bytes, word});
      offset += whole_words * word.bytes;
    }
  }
  return runs;
}

void copy_bytes(Body &body, const Storage &to, const Storage &from, long size) {
  for (const Run &run : runs_of(size, to.alignment.common_with(from.alignment))) {
    string macro = run.size <= largest_straight_copy ? "COPY" : "COPY_IN_LOOP";
    if (to.is_volatile || from.is_volatile) {
      macro = "COPY_VOLATILE";
    }
    const vector<string> arguments = {plus_bytes(to.address, run.offset),
                                      plus_bytes(from.address, run.offset), to_string(run.size),
                                      alignment_text(run.word)};
    body.write(call_text(macro, arguments) + ";");
  }
}

// A record that starts or ends within a byte counts its bits from the end that its storage order says.
bool counts_bits_in_reverse(tree type) {
  return is_aggregate(type) && TYPE_REVERSE_STORAGE_ORDER(type);
}

// A reference that is within an element of an array parameter.
struct WithinElement {
  string address;  // Of the element.
  tree rest;       // The same reference to an element at address zero.
};

std::optional<WithinElement> as_within_element(Body &body, tree reference) {
  if (!body.elements || !handled_component_p(reference)) {
    return std::nullopt;
  }
  const string address = body.elements->address_of(reference);
  if (!address.empty()) {
    tree at_zero = build2(MEM_REF, TREE_TYPE(reference), null_pointer_node, null_pointer_node);
    return WithinElement{address, at_zero};
  }
  const std::optional<WithinElement> whole = as_within_element(body, whole_of(reference));
  if (!whole) {
    return std::nullopt;
  }
  return WithinElement{whole->address, with_whole(reference, whole->rest)};
}

string address_text(Body &body, tree reference) {
  const std::optional<WithinElement> element = as_within_element(body, reference);
  const Reference parts(element ? element->rest : reference);
  const string address = element ? element->address : base_address(body, parts.base, reference);
  long offset = parts.byte_offset;
  if (TREE_CODE(parts.base) == MEM_REF) {
    offset += offset_from_pointer(parts.base);
  }
  if (!parts.variable_offset) {
    return plus_bytes(address, offset);
  }
  // The offsets are summed first: either of them alone may lead out of the object, which C forbids.
  const string variable_offset = "u64(" + scalar_value(body, parts.variable_offset) + ")";
  return address + " + i64(" + plus_bytes(variable_offset, offset) + ")";
}

}  // namespace

Storage storage_of_reference(Body &body, tree reference) {
  const Reference parts(reference);
  const bool is_through_pointer = TREE_CODE(parts.base) == MEM_REF;
  Storage storage;
  storage.address = address_text(body, reference);
  storage.alignment = alignment_of_reference(reference);
  storage.first_bit = parts.first_bit;
  storage.bits = bits_that_exist(reference, parts.bits);
  storage.is_reversed = parts.is_reversed;
  storage.is_volatile = parts.is_volatile;
  storage.is_in_variable = !is_through_pointer && !parts.variable_offset;
  return storage;
}

Storage storage_at_pointer(Body &body, tree pointer, long size) {
  Storage storage;
  storage.address = scalar_value(body, pointer);
  storage.alignment = alignment_of_pointer(pointer, /*assumed=*/1);
  storage.bits = size * BITS_PER_UNIT;
  return storage;
}

Storage storage_of_temporary(const string &name, tree type) {
  Storage storage;
  storage.address = address_of_c_variable(name);
  storage.alignment = Alignment::proven(TYPE_ALIGN_UNIT(type));
  storage.bits = size_in_bits(type);
  storage.is_in_variable = true;
  return storage;
}

string read_scalar(Body &body, const Storage &from, tree type) {
  if (is_complex_number(type)) {
    tree half = TREE_TYPE(type);
    const string real = read_scalar(body, storage_of_half(from, half, Half::real), half);
    const string imaginary = read_scalar(body, storage_of_half(from, half, Half::imaginary), half);
    return call_text("make_complex", {real, imaginary});
  }
  poll_if_volatile(body, from);
  if (!is_plain_scalar(from, type)) {
    return read_bit_field(body, from, type);
  }
  const string macro = is_plain_part(from, type) ? "PART" : "READ" + access_form(from, type);
  string value = call_text(macro, {qualified(from, c_type(body, type)), from.address});
  if (from.is_reversed) {
    value = call_text("reversed_bytes", {value});
  }
  const bool has_unused_bits = INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) < from.bits;
  return has_unused_bits ? converted(body, type, value) : value;
}

void write_scalar(Body &body, const Storage &to, tree type, const string &value) {
  if (is_complex_number(type)) {
    tree half = TREE_TYPE(type);
    write_scalar(body, storage_of_half(to, half, Half::real), half, value + ".re");
    write_scalar(body, storage_of_half(to, half, Half::imaginary), half, value + ".im");
    return;
  }
  if (!is_plain_scalar(to, type)) {
    write_bit_field(body, to, type, value);
    return;
  }
  const string name = c_type(body, type);
  const string stored = to.is_reversed ? call_text("reversed_bytes", {name + "(" + value + ")"}) : value;
  if (is_plain_part(to, type)) {
    body.write(call_text("PART", {qualified(to, name), to.address}) + " = " + stored + ";");
  } else {
    body.write(call_text("WRITE" + access_form(to, type), {qualified(to, name), to.address, stored}) + ";");
  }
}

void copy_aggregate(Body &body, const Storage &to, const Storage &from, tree type) {
  if (to.bits < 0 && from.bits < 0) {
    body.refuse_unknown("a copy whose size varies");
    return;
  }
  // The smaller of the sizes that are known.
  long bits = std::min(to.bits, from.bits);
  if (bits < 0) {
    bits = std::max(to.bits, from.bits);
  }
  const bool fits_register = TYPE_MODE(type) != BLKmode;
  if (to.bits > bits && fits_register) {
    // The host moves such a record through a register, so GNAT may count on the spare bits being zero.
    clear_aggregate(body, to, type);
  }
  poll_if_volatile(body, from);
  if (is_whole_bytes(to, bits) && is_whole_bytes(from, bits)) {
    copy_bytes(body, to, from, bits / BITS_PER_UNIT);
  } else {
    const bool is_reversed = counts_bits_in_reverse(type);
    body.write(
        call_text("copy_bits", {bit_field(to, bits, is_reversed), bit_field(from, bits, is_reversed)}) + ";");
  }
}

void clear_aggregate(Body &body, const Storage &to, tree type) {
  if (to.bits < 0) {
    body.refuse_unknown("clearing an object whose size varies");
  } else if (!is_whole_bytes(to, to.bits) || to.is_volatile) {
    body.write(call_text("clear_bits", {bit_field(to, to.bits, counts_bits_in_reverse(type))}) + ";");
  } else {
    for (const Run &run : runs_of(to.bits / BITS_PER_UNIT, to.alignment)) {
      const string macro = run.size <= largest_straight_copy ? "CLEAR" : "CLEAR_IN_LOOP";
      const string address = plus_bytes(to.address, run.offset);
      body.write(call_text(macro, {address, to_string(run.size), alignment_text(run.word)}) + ";");
    }
  }
}
