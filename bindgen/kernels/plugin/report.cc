#include "report.h"

namespace {

std::map<string, vector<Json>> report_lists;

string json_string(const string &text) {
  string result = "\"";
  for (unsigned char each : text) {
    if (each == '\n') {
      result += "\\n";
    } else if (each < ' ' || each == '"' || each == '\\') {
      char escaped[8];
      snprintf(escaped, sizeof escaped, "\\u%04x", each);
      result += escaped;
    } else {
      result += each;
    }
  }
  return result + '"';
}

}  // namespace

Json::Json(bool value) : text_(value ? "true" : "false") {}
Json::Json(long value) : text_(to_string(value)) {}
Json::Json(const char *value) : text_(json_string(value)) {}
Json::Json(const string &value) : text_(json_string(value)) {}

Json::Json(const vector<Json> &items) {
  vector<string> texts;
  for (const Json &item : items) {
    texts.push_back(item.text());
  }
  text_ = "[" + joined(texts) + "]";
}

Json Json::object(const std::map<string, Json> &members) {
  vector<string> texts;
  for (const auto &[key, value] : members) {
    texts.push_back(json_string(key) + ": " + value.text());
  }
  Json result;
  result.text_ = "{" + joined(texts) + "}";
  return result;
}

Json Json::big_number(tree integer) {
  mpz_t exact;
  mpz_init(exact);
  wi::to_mpz(wi::to_wide(integer), exact, TYPE_SIGN(TREE_TYPE(integer)));
  const size_t sign_and_end = 2;
  vector<char> digits(mpz_sizeinbase(exact, 10) + sign_and_end);
  mpz_get_str(digits.data(), 10, exact);
  mpz_clear(exact);
  Json result;
  result.text_ = digits.data();
  return result;
}

Json place_json(location_t place) {
  const expanded_location found = expand_location(place);
  return Json::object({{"file", found.file ? found.file : ""}, {"line", long{found.line}}});
}

void add_to_report(const string &key, const Json &item) {
  report_lists[key].push_back(item);
}

void write_report(const string &path) {
  const std::map<string, Json> members(report_lists.begin(), report_lists.end());
  FILE *file = fopen(path.c_str(), "w");
  if (!file || fputs(Json::object(members).text().c_str(), file) < 0 || fclose(file) != 0) {
    fatal_error(UNKNOWN_LOCATION, "cannot write %s: %m", path.c_str());
  }
}
