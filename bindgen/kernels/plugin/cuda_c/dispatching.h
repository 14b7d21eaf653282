// Dispatch tables, and the slots that are read from them. The build leaves out a primitive that no call can
// reach, so that a type may have some for the host alone.
#pragma once

#include "../report.h"

// Where its slots start, if the object is the table of a type's own primitives or of its predefined ones.
// Else null.
Json first_slot_offset(tree object);

// The numbers of the slots that the statements read, from zero. -1 stands for any.
vector<Json> slots_read_by(const vector<gimple *> &statements);
