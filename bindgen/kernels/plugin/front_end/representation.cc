#include "representation.h"

#include "arguments.h"

namespace {

string number_text(int universal_integer) {
  return number_json(universal_integer).text();
}

string value_text(Node expression) {
  return is_static(expression) ? number_text(static_value(expression)) : "?";
}

string choice_text(Node choice) {
  if (is(choice, "N_OTHERS_CHOICE")) {
    return "others";
  }
  if (is(choice, "N_SUBTYPE_INDICATION")) {  // when Kind range A .. B
    return choice_text(range_of_constraint(constraint_of(choice)));
  }
  if (is(choice, "N_RANGE")) {
    return value_text(range_low(choice)) + " .. " + value_text(range_high(choice));
  }
  const Node named = named_entity(choice);
  if (named && is_type(named)) {
    return value_text(low_bound(named)) + " .. " + value_text(high_bound(named));
  }
  return value_text(choice);
}

// For which values of the discriminants the component exists. Literals go by their positions.
string variants_text(Node component) {
  vector<string> variants;
  for (Node node = original_component(component); node; node = parent(node)) {
    if (is(node, "N_VARIANT")) {
      vector<string> choices;
      for (Node choice = first_of(choices_of(node)); choice; choice = next_of(choice)) {
        choices.push_back(choice_text(choice));
      }
      variants.insert(variants.begin(), "when " + joined(choices, " | "));
    }
  }
  return variants.empty() ? "none" : joined(variants);
}

class Representation {
 public:
  std::map<string, Json> facts;

  // `part` names an object of the type, as Ada would.
  void add(Node view, const string &part) {
    const Node type = full_type_of(view);
    if (!type) {
      return;
    }
    facts[part] = kind_of(type);
    if (knows_size(type)) {
      facts[part + "'Size"] = number_text(object_bits(type));
    }

    // A type may designate itself, and one that is used all over need not be described each time.
    if (!is_scalar(type) && !seen_.insert(type).second) {
      return;
    }
    if (is_access(type)) {
      add(designated(type), part + ".all");
    } else if (is_array(type)) {
      add_array(type, part);
    } else if (is_record(type)) {
      add_record(type, part);
    } else if (is_scalar(type)) {
      add_scalar(type, part);
    }
  }

 private:
  static string kind_of(Node type) {
    if (is_float(type)) {
      return "a floating-point number";
    }
    if (is_fixed(type)) {
      return "a fixed-point number";
    }
    if (is_enumeration(type)) {
      return "an enumeration";
    }
    if (is_scalar(type)) {
      return is_modular(type) ? "a modular integer" : "a signed integer";
    }
    if (is_access(type)) {
      return "an access value";
    }
    if (is_array(type)) {
      return is_constrained(type) ? "a constrained array" : "an unconstrained array";
    }
    return "a record";
  }

  void add_bound(Node bound, const string &name) {
    if (bound && is_static(bound)) {
      facts[name] = number_text(static_value(bound));
    }
  }

  void add_scalar(Node type, const string &part) {
    facts[part + "'s bias"] = is_biased(type) ? "its first value" : "none";
    if (is_biased(type) && is_discrete(type)) {
      add_bound(low_bound(type), part + "'First");
    }
    if (is_fixed(type)) {
      const int small = small_of(type);
      facts[part + "'Small"] = number_text(numerator(small)) + "/" + number_text(denominator(small));
    }
    if (is_enumeration(type)) {
      for (Node literal = first_literal(base_type(type)); literal; literal = next_literal(literal)) {
        facts[part + "'s code for " + text_of(chars(literal))] = number_text(code_of_literal(literal));
      }
    }
  }

  void add_storage_order(Node type, const string &part) {
    facts[part + "'Scalar_Storage_Order"] = has_reverse_storage_order(base_type(type)) ? "reversed" : "usual";
  }

  void add_array(Node type, const string &part) {
    int dimensions = 0;
    for (Node index = first_index(type); index; index = next_of(index)) {
      dimensions++;
      const string number = "(" + to_string(dimensions) + ")";
      const Node index_type = underlying(etype(index));
      if (is_constrained(type)) {
        add_bound(low_bound(index_type), part + "'First" + number);
        add_bound(high_bound(index_type), part + "'Last" + number);
      } else {
        add(index_type, part + "'First" + number);
      }
    }
    facts[part + "'s number of dimensions"] = to_string(dimensions);
    facts[part + "'s order"] = is_by_columns(type) ? "by columns" : "by rows";
    if (knows_component_size(type)) {
      facts[part + "'Component_Size"] = number_text(component_bits(type));
    }
    add_storage_order(type, part);
    add(component_type(type), part + "(...)");
  }

  void add_record(Node type, const string &part) {
    vector<string> names;
    for (Node component = first_component(type); component; component = next_component(component)) {
      names.push_back(text_of(chars(component)));
      const string name = part + "." + names.back();
      add(etype(component), name);
      facts[name + "'s variant"] = variants_text(component);
      if (knows_offset(component)) {
        facts[name + "'s first bit"] = number_text(bit_offset(component));
      }
      if (knows_size(component)) {
        facts[name + "'Size"] = number_text(object_bits(component));
      }
    }
    facts[part + "'s list of components"] = "(" + joined(names) + ")";
    add_storage_order(type, part);
  }

  std::set<Node> seen_;
};

}  // namespace

Json representation_of(Node type, const string &name) {
  Representation representation;
  representation.add(type, name);
  return Json::object(representation.facts);
}
