// The report: all that the build needs to know about a unit, as a JSON file. ../report.py reads it.
#pragma once

#include "gcc.h"

class Json {
 public:
  Json() = default;  // null
  Json(bool value);
  Json(long value);
  Json(const char *value);
  Json(const string &value);
  Json(const vector<Json> &items);

  static Json object(const std::map<string, Json> &members);
  static Json big_number(tree integer);

  const string &text() const {
    return text_;
  }

 private:
  string text_ = "null";
};

Json place_json(location_t place);

// Appends to the list under one of the report's keys.
void add_to_report(const string &key, const Json &item);

void write_report(const string &path);
