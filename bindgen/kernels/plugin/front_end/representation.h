// All that decides what the bytes of a kernel's argument or of constant memory mean. The build holds
// the host's answer against the device's.
#pragma once

#include "../report.h"
#include "gnat.h"

// An object with a text for each fact that is known at compile time, such as "p.all(...)'Size": "32".
Json representation_of(Node type, const string &name);
