// The C of one function, while it is written.
#pragma once

#include "symbols.h"

class Body : public Symbol {
 public:
  explicit Body(tree function);

  // ---- Variables. Each is declared at its first use. ----

  // Also queues the statement that defines the name, since only what is needed gets translated.
  string read_register(tree ssa_name);
  string register_name(tree ssa_name);

  // A parameter, or a local variable that lives in memory.
  string local_name(tree declaration);

  string temporary(const string &type);
  void declare(const string &type, const string &name);

  // ---- Statements ----

  // What `write` adds from now on belongs to this statement.
  void begin(gimple *statement);
  void write(const string &line);

  void need(gimple *statement);
  bool is_needed(gimple *statement) const;
  // Null when each needed statement has been handed out.
  gimple *next_needed();

  const vector<string> &lines_of(gimple *statement);
  const vector<string> &declarations() const;

  bool calls_indirectly = false;
  bool must_stay_out_of_line = false;

 private:
  string new_name(tree identifier);

  std::map<tree, string> names_;
  long name_count_ = 0;
  vector<string> declarations_;
  std::set<gimple *> needed_;
  vector<gimple *> queue_;
  size_t handed_out_ = 0;
  std::map<gimple *, vector<string>> lines_;
  gimple *current_ = nullptr;
};
