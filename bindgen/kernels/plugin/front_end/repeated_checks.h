// Keeps GNAT's front end from leaving out checks that it takes for repeated ones.
//
// When it optimizes, it remembers each check on N or N + 1, and drops the next one. It does so too where the
// first was in the other arm of a conditional expression, or in a copy that never runs, as for the range of a
// loop or for `A (N).Part := X`. Yet it must optimize to supply the bodies of Inline subprograms.
//
// No switch turns that off. But GNAT can trace its checks, and writes a line before it looks each one up. The
// plugin receives those lines, and empties the table at each. ../optimizing proves what is really repeated.
#pragma once

// For before the front end runs. The trace goes to standard output.
void keep_repeated_checks();
