// The alignment that an address really has.
//
// GNAT believes that it compiles for x86, where any address will do. So it passes a component of a packed
// record by reference, and views bytes as a record, with no copy. A GPU faults on such an access.
//
// Within a function, an address is followed back to where it came from. If that is a variable, its alignment
// is proven. If it is a parameter or a loaded pointer, the type that it points to only promises one. A
// function that passes on an address that breaks this promise says so in the report. The build then has that
// function, and all that it calls, doubt every promise and test the address at run time.
#pragma once

#include "symbols.h"

struct Alignment {
  long bytes;
  bool is_proven;  // Else it is only promised.

  static Alignment proven(long bytes);
  static Alignment promised(long bytes);

  Alignment after_offset(long offset) const;
  Alignment common_with(const Alignment &other) const;
};

// The parts of a reference such as A (I).B, as GCC's own code generator takes it apart.
struct Reference {
  explicit Reference(tree reference);

  tree base;             // A declaration, a constant, a value in a register, or what a pointer points to.
  tree variable_offset;  // In bytes, or null.
  long byte_offset;
  long first_bit;  // Within the first byte.
  long bits;       // Negative if the size varies.
  bool is_reversed;
  bool is_volatile;
};

// What a pointer to this type promises.
long promised_alignment(tree type);

// The alignment with which a variable or a constant is declared in the CUDA C.
long declared_alignment(tree object);

Alignment alignment_of_reference(tree reference);

// `assumed` is taken where the pointer comes with no type to make a promise.
Alignment alignment_of_pointer(tree pointer, long assumed);

// For a value that is stored, passed or returned as `type`: notes if it is an address that breaks a promise.
void note_lending(Symbol &symbol, tree value, tree type);
