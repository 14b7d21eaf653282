// The link names of GNAT's runtime that more than one part of the plugin looks for.
#pragma once

// The start of each procedure that raises for a failed check, as in __gnat_rcheck_CE_Index_Check.
const char check_prefix[] = "__gnat_rcheck_";

// Among the arguments of such a procedure.
const unsigned check_file_position = 0;
const unsigned check_line_position = 1;

// The product of two 128-bit integers, with an overflow check.
const char checked_wide_product[] = "__gnat_mulv128";

const char secondary_stack_allocate[] = "system__secondary_stack__ss_allocate";
const char secondary_stack_mark[] = "system__secondary_stack__ss_mark";
const char secondary_stack_release[] = "system__secondary_stack__ss_release";
