// What a debugger needs to show Ada while the simulator runs CUDA C. Only `--simulate --debug` asks for it.
//
// The report gets the names, scopes, types and places of Ada's variables. The C gets a table of its locals'
// addresses in each frame, and a mark wherever the Ada line or scope changes.
// ../../simulator/debugging makes DWARF of these. The steps below are in their order.
#pragma once

#include "../cuda_c/body.h"

// Unless this is called, the other steps do nothing.
void enable_debugging(const char *plugin_name);

// After the front end: puts Ada's variables into memory, and describes those of packages.
void prepare_for_debugging();

// Before the translation: describes every function.
void describe_subprograms();

// Lines of C for the start of the current function, and for before one of its statements. They may be empty.
string debugging_prologue(Body &body);
string debugging_mark(gimple *statement);
