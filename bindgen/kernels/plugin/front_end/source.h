// What only GNAT's front end knows about the unit: GCC's own trees have lost it.
#pragma once

#include "../report.h"

struct Formal {
  string name;
  bool is_composite;
  Json type;  // For launchers in other languages.
};

struct Kernel {
  tree name;  // The DECL_NAME of its function.
  location_t place;
  vector<Formal> formals;
  string problem;  // Empty if it can be launched.
};

struct Launch {
  tree kernel_name;
  location_t place;
  vector<unsigned> argument_positions;  // For each formal, where its argument stands in the call.
  string problem;
};

struct Source {
  vector<Kernel> kernels;
  vector<Launch> launches;
  std::set<tree> device_only;  // The names of what has the aspect CUDA_Device.
  // The first exception handler of each subprogram, by its name. NULL_TREE stands for the elaboration.
  std::map<tree, location_t> handlers;
};

extern Source source;

// Fills `source`. The front end must have run.
void read_source();
