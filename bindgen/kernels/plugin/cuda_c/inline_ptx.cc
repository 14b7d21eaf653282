// System.Machine_Code.Asm, as CUDA C's inline PTX.
//
// In Ada the constraint "r" serves for every type, since GNAT checks constraints against the host's. CUDA C
// has a letter for each kind of register, so the operand's type chooses it.
#include "calls.h"
#include "memory.h"
#include "types.h"
#include "values.h"

namespace {

struct RegisterKind {
  string letter;
  string c_type;
  string ptx_type;
};

// The letter is empty if no register holds the type.
RegisterKind register_kind(tree type) {
  const long size = int_size_in_bytes(type);
  if (SCALAR_FLOAT_TYPE_P(type) && size == 4) {
    return {"f", "f32", ".f32"};
  }
  if (SCALAR_FLOAT_TYPE_P(type) && size == 8) {
    return {"d", "f64", ".f64"};
  }
  if (!INTEGRAL_TYPE_P(type) && !POINTER_TYPE_P(type)) {
    return {};
  }
  switch (size) {
    case 1:  // PTX computes in no register that small.
    case 4:
      return {"r", "u32", ".u32"};
    case 2:
      return {"h", "u16", ".u16"};
    case 8:
      return {"l", "u64", ".u64"};
    default:
      return {};
  }
}

// Null unless the value is a constant, perhaps passed down as a parameter of what was inlined.
tree constant_behind(tree value) {
  if (TREE_CODE(value) == INTEGER_CST) {
    return value;
  }
  gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
  if (!definition || !(gimple_assign_single_p(definition) || gimple_assign_cast_p(definition))) {
    return NULL_TREE;
  }
  tree constant = constant_behind(gimple_assign_rhs1(definition));
  return constant && INTEGRAL_TYPE_P(TREE_TYPE(value)) ? fold_convert(TREE_TYPE(value), constant) : NULL_TREE;
}

bool has_any_of(const string &constraint, const char *letters) {
  return constraint.find_first_of(letters) != string::npos;
}

class InlinePtx {
 public:
  InlinePtx(Body &body, gasm *statement) : body_(body), statement_(statement) {}

  void translate() {
    for (unsigned index = 0; index < gimple_asm_noutputs(statement_); index++) {
      add_output(gimple_asm_output_op(statement_, index));
    }
    for (unsigned index = 0; index < gimple_asm_ninputs(statement_); index++) {
      add_input(gimple_asm_input_op(statement_, index));
    }
    write_statement();
    for (const Output &output : outputs_) {
      tree type = TREE_TYPE(output.target);
      assign_value(body_, output.target, type, converted(body_, type, output.variable));
    }
  }

 private:
  // One of Ada's operands.
  struct Operand {
    string text;  // What stands for it in the PTX.
    string ptx_type;
  };

  struct Output {
    tree target;
    string variable;
    RegisterKind kind;
    bool is_read = false;
  };

  // GCC lists each operand with its constraint, such as "=r". TREE_VALUE gives the operand itself.
  static string constraint_of(tree listed) {
    return TREE_STRING_POINTER(TREE_VALUE(TREE_PURPOSE(listed)));
  }

  static bool is_in_memory(tree listed) {
    const string constraint = constraint_of(listed);
    const bool may_be_in_memory = has_any_of(constraint, "m");
    const bool may_be_in_register = has_any_of(constraint, "rg");
    return may_be_in_memory && !may_be_in_register;
  }

  RegisterKind checked_kind(tree value) {
    const RegisterKind kind = register_kind(TREE_TYPE(value));
    if (kind.letter.empty()) {
      body_.refuse("inline PTX", "no register holds an operand of this type");
    }
    return kind;
  }

  // CUDA C numbers the inputs after the outputs, of which there are as many as Ada has in registers.
  string new_input(const string &letter, const string &value) {
    size_t outputs_in_registers = 0;
    for (unsigned index = 0; index < gimple_asm_noutputs(statement_); index++) {
      if (!is_in_memory(gimple_asm_output_op(statement_, index))) {
        outputs_in_registers++;
      }
    }
    const string number = to_string(outputs_in_registers + inputs_.size());
    inputs_.push_back("\"" + letter + "\"(" + value + ")");
    return "%" + number;
  }

  void add_memory_operand(tree object) {
    touches_memory_ = true;
    const string address = new_input("l", storage_of_reference(body_, object).address);
    operands_.push_back({"[" + address + "]", register_kind(TREE_TYPE(object)).ptx_type});
  }

  void add_output(tree listed) {
    tree target = TREE_VALUE(listed);
    if (is_in_memory(listed)) {
      add_memory_operand(target);
      return;
    }
    const RegisterKind kind = checked_kind(target);
    output_positions_[operands_.size()] = outputs_.size();
    operands_.push_back({"%" + to_string(outputs_.size()), kind.ptx_type});
    outputs_.push_back({target, body_.temporary(kind.c_type), kind});
  }

  void add_input(tree listed) {
    tree value = TREE_VALUE(listed);
    const string constraint = constraint_of(listed);
    if (is_in_memory(listed)) {
      add_memory_operand(value);
      return;
    }
    const RegisterKind kind = checked_kind(value);
    tree constant = constant_behind(value);
    const bool may_be_immediate = has_any_of(constraint, "ni");
    if (constant && may_be_immediate) {
      operands_.push_back({Json::big_number(constant).text(), kind.ptx_type});
    } else if (ISDIGIT(constraint[0])) {
      share_register(atoi(constraint.c_str()), value);
    } else {
      const string held = call_text(kind.c_type, {scalar_value(body_, value)});
      operands_.push_back({new_input(kind.letter, held), kind.ptx_type});
    }
  }

  // An input that is in an output's register. GCC also turns "+r" into such a pair.
  void share_register(size_t output_operand, tree value) {
    if (!output_positions_.count(output_operand)) {
      body_.refuse("inline PTX", "an input names an output that is in no register");
      return;
    }
    Output &output = outputs_[output_positions_[output_operand]];
    output.is_read = true;
    body_.write(output.variable + " = " + call_text(output.kind.c_type, {scalar_value(body_, value)}) + ";");
    operands_.push_back(operands_[output_operand]);
  }

  // Translates what follows a percent sign, and moves `at` past it.
  string escape_text(const string &text, size_t &at) {
    const char first = text[at];
    switch (first) {
      case '%':
        at++;
        return "%%";
      case '=':  // A label needs no number of its own, as the text gets a scope.
        at++;
        needs_scope_ = true;
        return "";
      case '.':  // An empty predicate.
        at++;
        return "";
    }

    // As in %2 for an operand, or %t2 for its type.
    const bool wants_type = first == 't';
    const size_t start = wants_type ? at + 1 : at;
    at = std::min(text.find_first_not_of("0123456789", start), text.size());
    const size_t number = atoi(text.c_str() + start);
    if (at == start || number >= operands_.size()) {
      body_.refuse("inline PTX", "a % names no operand. Write %% before a special register");
      return "";
    }
    return wants_type ? operands_[number].ptx_type : operands_[number].text;
  }

  string template_text() {
    const string text = gimple_asm_string(statement_);
    const bool is_literal = gimple_asm_input_p(statement_);  // With no operands, a percent sign is just that.
    string result;
    size_t at = 0;
    while (at < text.size()) {
      const char each = text[at];
      at++;
      if (each != '%') {
        result += each;
      } else if (is_literal) {
        result += "%%";
      } else {
        result += escape_text(text, at);
      }
    }
    return needs_scope_ ? "{ " + result + " }" : result;
  }

  void write_statement() {
    vector<string> outputs;
    for (const Output &output : outputs_) {
      const string access = output.is_read ? "+" : "=";
      outputs.push_back("\"" + access + output.kind.letter + "\"(" + output.variable + ")");
    }
    const string text = template_text();
    const bool clobbers_memory =
        touches_memory_ || gimple_asm_input_p(statement_) || gimple_asm_clobbers_memory_p(statement_);
    const bool is_barrier_alone = text.empty() && outputs.empty() && inputs_.empty();
    if (outputs.empty() && inputs_.empty()) {
      new_input("n", "0");  // Without an operand, NVIDIA's compiler would leave %% as it is.
    }
    string parts = string_literal(text) + " : " + joined(outputs) + " : " + joined(inputs_);
    if (clobbers_memory) {
      parts += " : \"memory\"";
    }
    if (is_barrier_alone) {
      body_.write("COMPILER_BARRIER();");
    } else if (gimple_asm_volatile_p(statement_) || outputs.empty()) {
      body_.write("VOLATILE_PTX(" + parts + ");");
    } else {
      body_.write("PTX(" + parts + ");");
    }
  }

  Body &body_;
  gasm *statement_;
  vector<Operand> operands_;
  vector<Output> outputs_;
  std::map<size_t, size_t> output_positions_;  // By the number that Ada gives the operand.
  vector<string> inputs_;
  bool touches_memory_ = false;
  bool needs_scope_ = false;
};

}  // namespace

void translate_inline_ptx(Body &body, gasm *statement) {
  // GNAT writes this comment for the host's assembler, at a pragma Inspection_Point.
  if (starts_with(gimple_asm_string(statement), "# inspection point")) {
    return;
  }
  for (const char *collective : {"bar", "sync", "activemask"}) {
    if (strstr(gimple_asm_string(statement), collective)) {
      body.note_trait("needs lanes together");
    }
  }
  InlinePtx(body, statement).translate();
}
