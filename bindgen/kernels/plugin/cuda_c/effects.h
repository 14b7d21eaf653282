// What a function may do to the static variables that it names. The build elaborates by this.
//
// GIMPLE does not say whether a callee writes what it gets the address of. The front end knows: see
// ../front_end/changes.cc.
#pragma once

#include "body.h"

// Tells the body its effect on each variable that it names, and whether it hides an address or exposes
// bounds.
void note_effects(Body &body);
