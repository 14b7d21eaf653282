// The macros that the plugin writes into a program's CUDA C for a debugger. g++ reads this file first.
//
// Only g++ knows where it puts a local. So each call lists its locals' addresses in a table, and keeps the
// tables of the subprograms around it and its own in `tables`, by their depth of nesting. A debugger finds
// `tables` from the call's canonical frame address (CFA), by a distance that the function notes on entry.
#pragma once

// g++ may realign a frame, and then the distance depends on the CFA's low bits. locations.py has these too.
enum { debugging_stack_alignment = 16, debugging_distance_count = 256 };

enum { debugging_deepest_nesting = 256 };
static const void *debugging_tables_of_caller[debugging_deepest_nesting];

static inline void debugging_enter(const void **tables, int depth, const void *own_table, void *cfa,
                                   long *distances) {
  __builtin_memcpy(tables, debugging_tables_of_caller, depth * sizeof *tables);
  tables[depth] = own_table;
  const unsigned long row = reinterpret_cast<unsigned long>(cfa) / debugging_stack_alignment;
  distances[row % debugging_distance_count] = reinterpret_cast<char *>(tables) - static_cast<char *>(cfa);
}

#define DEBUGGING_FRAME(depth, ...)                          \
  static long debugging_distances[debugging_distance_count]; \
  const void *own_table[] = {__VA_ARGS__};                   \
  const void *tables[depth + 1];                             \
  debugging_enter(tables, depth, own_table, __builtin_dwarf_cfa(), debugging_distances)

#define DEBUGGING_NESTED_CALL() __builtin_memcpy(debugging_tables_of_caller, tables, sizeof tables)

// machine_code.py puts a label and an Ada line in place of this comment.
#define DEBUGGING_MARK(number) asm volatile("# debugging mark " #number)
