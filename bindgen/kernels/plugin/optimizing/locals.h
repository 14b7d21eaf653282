// Says where a value comes from, through copies and through local variables in memory.
//
// GNAT passes much through such variables: a record result, a copy of a fat pointer, the bounds of a slice,
// what nested subprograms share. Most of their parts are written by just one statement. If that statement is
// on every way to a read, and nothing else can have written there, then the read gives what it stored.
#pragma once

#include "flow.h"

// Whole bytes of a local variable or of a parameter.
struct Part {
  tree variable = NULL_TREE;  // Null if the reference is anything else.
  long offset = 0;
  long size = 0;

  bool overlaps(const Part &other) const;
};

// For a field of the bounds of an array parameter. The offset is within the bounds.
Part bound_in(tree parameter, tree field);

// A part that has come into its variable with a whole record.
struct CopiedPart {
  Part part;
  gimple *copy = nullptr;
};

void mark_as_never_written_through_pointers(tree variable);

class Locals {
 public:
  // Looks at the current function, whose dominators must be known.
  Locals();

  // The earliest register or constant that is known to be equal to the value.
  tree source_of(tree value);

  // For a statement that reads a scalar which the caller has passed within a parameter.
  Part passed_part_read_by(gimple *statement);

  // For one that reads a scalar which has come into a variable with a whole record.
  CopiedPart copied_part_read_by(gimple *statement);

  // For a statement that reads a bound of an array parameter. The offset is within the bounds.
  Part bound_read_by(gimple *statement);

  // Null unless the reference is to some part of a local variable.
  tree variable_under(tree reference);

  // Whether it writes a variable that nothing reads unless the statement has run first.
  bool writes_scratch(gimple *statement);

 private:
  struct Write {
    gimple *statement;
    Part part;
    bool is_all_written;  // Else it writes somewhere within the part.
  };

  struct Origin {
    tree value = NULL_TREE;
    Part part = {};            // If the value is not in a register.
    gimple *writer = nullptr;  // Of that part, unless the caller has passed it.

    static Origin in_value(tree value) {
      return {value};
    }

    static Origin in_part(const Part &part, gimple *writer) {
      return {NULL_TREE, part, writer};
    }
  };

  void note_statement(gimple *statement);
  bool note_address(gimple *statement);
  void note_write(gimple *statement, tree target);
  void note_operand(gimple *statement, tree operand);

  Part start_of(tree pointer);
  Part part_named_by(tree reference, bool follows_pointers);
  Origin origin_of(const Part &part, gimple *reader);
  Origin origin_through(const Write &write, const Part &part);
  Origin origin_of_read(gimple *statement);

  std::map<tree, Part> addresses_;  // The registers that point to a fixed place in a variable.
  std::map<tree, vector<Write>> writes_;
  std::map<tree, vector<gimple *>> readers_;
  std::set<tree> exposed_;  // Their addresses go where they are not followed.
  std::map<tree, tree> sources_;
};
