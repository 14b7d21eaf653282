// Puts into the host's report what the user has written in the unit.
#include "source.h"

namespace {

string text_or_empty(tree name) {
  return name ? IDENTIFIER_POINTER(name) : "";
}

void report_launches() {
  for (const Launch &launch : source.launches) {
    const Json reported = Json::object({
        {"entity", text_or_empty(launch.kernel_name)},
        {"place", place_json(launch.place)},
        {"problem", launch.problem},
    });
    add_to_report("launches", reported);
  }
}

void report_assignments() {
  for (const Change &change : source.changes) {
    if (change.is_written_by_user && !change.makes_alias) {
      const Json reported = Json::object({
          {"variable", IDENTIFIER_POINTER(change.variable_name)},
          {"subprogram", text_or_empty(change.subprogram_name)},
          {"place", place_json(change.place)},
      });
      add_to_report("assignments", reported);
    }
  }
}

void report_calls() {
  for (const WrittenCall &call : source.calls) {
    const Json reported = Json::object({
        {"callee", IDENTIFIER_POINTER(call.callee_name)},
        {"subprogram", text_or_empty(call.subprogram_name)},
        {"place", place_json(call.place)},
    });
    add_to_report("calls", reported);
  }
}

}  // namespace

void report_source() {
  report_launches();

  // The build warns of those that a kernel will not see.
  report_assignments();
  report_calls();
}
