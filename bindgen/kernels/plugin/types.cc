// What a kernel's parameter may be, and its description for launchers in other languages.
#include "gnat.h"

namespace {

string number(int value) {
  char text[64];
  mpz_t exact;
  mpz_init(exact);
  wi::to_mpz(wi::to_wide(UI_To_gnu(value, build_nonstandard_integer_type(128, 0))), exact, SIGNED);
  mpz_get_str(text, 10, exact);
  mpz_clear(exact);
  return text;
}

string bound(Node expression) { return is_static(expression) ? number(static_value(expression)) : "null"; }

bool is_by_columns(Node array) {
  return has_image(convention_images, convention_starts, convention(array), "CONVENTION_FORTRAN");
}

string host_only_part(Node view, std::set<Node> &seen) {
  const Node type = view ? underlying(view) : 0;
  if (!type || !seen.insert(type).second) return "";
  if (is_tagged(type)) return "a tagged type, whose dispatch table is on the host";
  if (is_concurrent(type)) return "a task or protected type";
  if (is_callback(type)) return "an access to a subprogram, whose code is on the host";
  if (is_access(type)) return host_only_part(designated(type), seen);
  if (is_array(type)) return host_only_part(component_type(type), seen);
  string found;
  for (Node part = is_record(type) ? first_component(type) : 0; part && found.empty(); part = next_component(part))
    found = host_only_part(etype(part), seen);
  return found;
}

}  // namespace

string why_not_an_argument(Node type) {
  std::set<Node> seen;
  const string part = host_only_part(type, seen);
  if (!part.empty()) return "holds or designates " + part + ". Pass plain data";
  return is_definite(type) ? "" : "has no fixed size, so a launch cannot copy it. Pass an access value";
}

vector<int> first_indices(Node type) {
  const Node array = is_access(type) ? underlying(designated(type)) : 0;
  if (!array || !is_array(array) || !knows_size(type) || number(object_bits(type)) != "128") return {};
  if (is_packed(array) || is_by_columns(array) || has_own_codes(array)) return {};
  vector<int> firsts;
  for (Node index = first_index(array); index; index = next_of(index)) {
    const Node subtype = underlying(etype(index));
    if (!knows_size(subtype) || number(object_bits(subtype)) != "32" || has_own_codes(subtype)) return {};
    const string first = bound(low_bound(subtype));
    firsts.push_back(first == "0" ? 0 : first == "1" ? 1 : -1);
  }
  return firsts;
}

string describe_type(Node view, int depth) {
  const Node type = view ? underlying(view) : 0;
  if (!type || depth > 8) return "{\"kind\": \"other\"}";
  vector<string> keys;
  auto add = [&](const char *key, const string &json) { keys.push_back(quoted(key) + ": " + json); };
  if (knows_size(type)) add("bits", number(object_bits(type)));
  if (knows_alignment(type)) add("align", number(alignment(type)));
  vector<string> parts;
  if (is_address(type)) {
    add("kind", quoted("address"));
  } else if (is_float(type)) {
    add("kind", quoted("float"));
  } else if (is_discrete(type) && !is_biased(type) && !has_own_codes(type)) {
    add("kind", quoted(is_boolean(type) ? "boolean" : "integer"));
    add("first", bound(low_bound(type)));
    add("last", bound(high_bound(type)));
  } else if (is_access(type)) {
    add("kind", quoted("access"));
    add("constant", is_access_constant(type) ? "true" : "false");
    add("target", depth ? "{\"kind\": \"other\"}" : describe_type(designated(type), depth + 1));
  } else if (is_array(type)) {
    add("kind", quoted("array"));
    add("constrained", is_constrained(type) ? "true" : "false");
    add("by_columns", is_by_columns(type) ? "true" : "false");
    add("element", describe_type(component_type(type), depth + 1));
    if (knows_component_size(type)) add("element_bits", number(component_bits(type)));
    for (Node index = first_index(type); index; index = next_of(index))
      parts.push_back(describe_type(etype(index), depth + 1));
    add("indices", joined(parts));
  } else if (is_record(type)) {
    add("kind", quoted("record"));
    for (Node part = first_component(type); part; part = next_component(part)) {
      const bool placed = knows_offset(part) && knows_size(part);
      parts.push_back(joined({quoted(text_of(chars(part))), placed ? number(bit_offset(part)) : "null",
                              placed ? number(object_bits(part)) : "null", describe_type(etype(part), depth + 1)}));
    }
    add("components", joined(parts));
  } else {
    add("kind", quoted("other"));
  }
  return joined(keys, "{", "}");
}
