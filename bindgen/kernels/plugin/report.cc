// Writes what the build needs to know about a unit, as JSON beside its object.
#include "plugin.h"

#include "diagnostic-core.h"

namespace {
std::map<string, vector<string>> report;
}

string quoted(const string &text) {
  string result = "\"";
  for (unsigned char each : text) {
    char escaped[8];
    snprintf(escaped, sizeof escaped, each < ' ' || each == '"' || each == '\\' ? "\\u%04x" : "%c", each);
    result += escaped;
  }
  return result + '"';
}

string joined(const vector<string> &items, const char *open, const char *close) {
  string result = open;
  for (const string &item : items) result += (&item == &items[0] ? "" : ", ") + item;
  return result + close;
}

string place_json(location_t place) {
  const expanded_location found = expand_location(place);
  return joined({quoted(found.file ? found.file : ""), std::to_string(found.line)});
}

string link_name(tree decl) {
  const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
  return name + (*name == '*');
}

void add_to_report(const char *key, const string &json) { report[key].push_back(json); }

void write_report(const char *folder) {
  const string file = lbasename(main_input_filename);
  const string path = string(folder) + "/" + file.substr(0, file.rfind('.')) + ".json";
  vector<string> sections = {"\"source\": " + quoted(main_input_filename)};
  for (const auto &section : report) sections.push_back(quoted(section.first) + ": " + joined(section.second));
  FILE *out = fopen(path.c_str(), "w");
  if (!out || fputs(joined(sections, "{", "}\n").c_str(), out) < 0 || fclose(out))
    fatal_error(UNKNOWN_LOCATION, "cannot write %s: %m", path.c_str());
}
