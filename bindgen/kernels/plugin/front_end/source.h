// What only GNAT's front end knows about the unit: GCC's own trees have lost it.
#pragma once

#include "../report.h"

struct Formal {
  string name;
  bool is_composite;
  Json type;  // For launchers in other languages.
  Json representation;
};

struct Kernel {
  tree name;  // The DECL_NAME of its function.
  location_t place;
  bool is_of_algorithm;  // Of an instance of a child of CUDA.Algorithms.
  vector<Formal> formals;
  string problem;  // Empty if it can be launched.
};

struct Launch {
  tree kernel_name;
  location_t place;
  vector<unsigned> argument_positions;  // For each formal, where its argument stands in the call.
  string problem;
};

// A place where a variable of a package may be written.
struct Change {
  tree variable_name;
  tree subprogram_name;  // Null in an elaboration.
  location_t place;
  vector<Line> lines;       // Of the name, and of what it is part of.
  bool makes_alias;         // Then the writing may be anywhere.
  bool is_of_renaming;      // Then GCC's statements may name a pointer that GNAT has made instead.
  bool is_written_by_user;  // In this unit, and not by GNAT's expansion.
};

// A call that the user has written in this unit, of a subprogram at library level.
struct WrittenCall {
  tree callee_name;
  tree subprogram_name;  // Null in an elaboration.
  location_t place;
};

struct Source {
  vector<Kernel> kernels;
  vector<Launch> launches;
  std::set<tree> device_only;            // The names of what has the aspect CUDA_Device.
  std::set<Line> handlers;               // Those that somebody wrote, and not GNAT.
  std::set<Line> hiding_addresses;       // Where the user converts an address to what does not look like one.
  std::set<tree> address_types;          // The names of System.Address, its subtypes and its descendants.
  std::map<tree, int> marked_variables;  // The nodes of those that have a Machine_Attribute, by name.
  vector<Change> changes;
  vector<WrittenCall> calls;
};

extern Source source;

// Fills `source`. The front end must have run.
void read_source();

// Adds its launches, assignments and calls to the report.
void report_source();

// Adds to `source.changes` if the node names a variable that may be written there.
void note_change(int node);

// Adds to `source.hiding_addresses` if the node is such a conversion.
void note_hidden_address(int node);

// Adds to `source.calls` if the node names the subprogram of a call.
void note_call(int node);
