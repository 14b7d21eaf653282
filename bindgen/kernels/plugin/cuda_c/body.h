// The C of one function, while it is written.
#pragma once

#include "../optimizing/flow.h"
#include "symbols.h"

class ArrayResults;
class Elements;

class Body : public Symbol {
 public:
  // `name` is that of the function, or of one of its steps.
  Body(tree function, const string &name);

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

  // The statements that have been needed so far.
  const vector<gimple *> &statements() const;

  // ---- What the build must know ----

  // `trait` is one of Trait in ../../report.py.
  void note_trait(const string &trait);
  void note_indirect_call(const Signature &signature);

  // The keys of the report that follow from all that has been written.
  std::map<string, Json> json_members() const;

  // For a step: its blocks. What the others compute counts as zero.
  std::set<basic_block> only_blocks;

  // The C variable of each region of exceptions that keeps a copy of its occurrence. See handling.cc.
  std::map<eh_region, string> kept_occurrences;

  ArrayResults *array_results = nullptr;
  Elements *elements = nullptr;  // Null unless the function is optimized.

 private:
  string new_name(tree identifier);

  std::map<tree, string> names_;
  long name_count_ = 0;
  long variable_bytes_ = 0;
  std::set<string> traits_;
  std::map<string, Json> indirect_calls_;
  vector<string> declarations_;
  std::set<gimple *> needed_;
  vector<gimple *> queue_;
  size_t handed_out_ = 0;
  std::map<gimple *, vector<string>> lines_;
  gimple *current_ = nullptr;
};

inline string label_of(basic_block block) {
  return "block_" + to_string(block->index);
}

inline string jump_to(basic_block block) {
  return "goto " + label_of(block) + ";";
}
