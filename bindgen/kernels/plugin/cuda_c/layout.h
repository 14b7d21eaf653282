// Puts a function's translated statements in their order: a label for each block, and gotos between them.
//
// The blocks of each region of the optimizer's plan are written a second time, with all of their checks. Both
// copies use the same variables, so either can go on where the other would.
#pragma once

#include "../gimple/elaboration.h"
#include "../optimizing/plan.h"
#include "formulas.h"
#include "kept_checks.h"

// The C statements by which a block gives the phis after it their values.
struct PhiInputs {
  std::map<basic_block, vector<string>> on_jump;
  std::map<basic_block, vector<string>> on_exception;
};

class Layout {
 public:
  Layout(Body &body, KeptBounds &bounds, const Plan &plan, const KeptChecks &checks, const Step *step);

  // Translates the guards, which may need statements that nothing else does.
  void prepare_regions(FormulaWriter &formulas);

  // For when every needed statement has been translated.
  string text_of(const vector<basic_block> &blocks, const PhiInputs &phi_inputs);

 private:
  // The C of a region, but for its blocks.
  struct Fork {
    const Region *region;
    string name;  // The start of its labels.
    string guard;
    string failure_flag;
    vector<string> skipping;
    vector<string> rejoining;
  };

  void prepare_stride(const Stride &stride, FormulaWriter &formulas);
  void prepare_deferral(Fork &fork, FormulaWriter &formulas);

  void add_line(const string &line);
  void add_lines(const vector<string> &lines);
  void add_statement(gimple *statement);
  void add_block(basic_block block);
  void add_start_of_block(basic_block block);
  void add_skips_before(gimple *statement);
  void add_forks_after(basic_block block);
  void add_end_of_block(basic_block block);
  void add_way_out(basic_block block);
  void add_way_from_mark(basic_block block);
  void add_deferral(const Fork &fork);
  void add_checked_copy(const Fork &fork);

  bool is_being_copied(basic_block block) const;
  bool is_dropped(edge check) const;
  string hint_for(basic_block header) const;
  string label_at_start_of(basic_block block) const;
  string label_at_end_of(edge way) const;
  string with_final_labels(const string &line) const;

  Body &body_;
  KeptBounds &bounds_;
  const Plan &plan_;
  const KeptChecks &checks_;
  const Step *step_;
  PhiInputs phi_inputs_;
  vector<Fork> forks_;

  // By block, for loops whose iterations are counted: the count's first value, and the test that takes its
  // place.
  std::map<basic_block, string> first_counts_;
  std::map<basic_block, string> tests_of_counts_;

  string text_;
  location_t place_ = UNKNOWN_LOCATION;
  string file_;
  basic_block block_ = nullptr;
  const Fork *copied_ = nullptr;  // Null outside a second copy.
};
