// What a kernel's parameter may be, and its description for launchers in other languages.
#pragma once

#include "../report.h"
#include "gnat.h"

// The end of a sentence about the parameter. Empty if a launch can pass the type.
string why_not_an_argument(Node type);

// ../../launchers/runtime/arguments.py and arrays.py read the description.
Json describe_type(Node type);

// For one of the numbers of any size that GNAT keeps in a table.
Json number_json(int universal_integer);
