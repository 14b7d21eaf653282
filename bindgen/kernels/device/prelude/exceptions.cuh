// ---- Exceptions ----
// A GPU cannot unwind a stack. So a raise sets a flag and jumps, to a handler or out of its function, and the
// caller tests the flag. Once calls are inlined, NVIDIA's compiler makes plain jumps of that.
//
// Where nothing can handle an exception, a raise fails at once, and no call is followed by a test. Before
// each function, PROPAGATES says which of the two it does, and IN_LIBRARY whether it is not the user's own.

// The start of GNAT's record for an exception. Its address is the exception's identity.
struct Identity {
  bool is_left_by_others;
  char language;
  i32 name_size;  // With the zero that ends it.
  const char *name;
};

#define STANDARD_EXCEPTION(symbol, name)             \
  READ_ONLY_VARIABLE char name_of_##symbol[] = name; \
  [[maybe_unused]] GLOBAL_VARIABLE Identity intrinsic_##symbol = {false, 'A', sizeof name, name_of_##symbol};

STANDARD_EXCEPTION(constraint_error, "CONSTRAINT_ERROR")
STANDARD_EXCEPTION(program_error, "PROGRAM_ERROR")
STANDARD_EXCEPTION(storage_error, "STORAGE_ERROR")
STANDARD_EXCEPTION(tasking_error, "TASKING_ERROR")

#define IDENTITY_OF_Constraint_Error &intrinsic_constraint_error
#define IDENTITY_OF_Program_Error &intrinsic_program_error
#define IDENTITY_OF_Storage_Error &intrinsic_storage_error

// Where the exception was raised. In a library that place gives way to the line that has called it.
struct Origin {
  const char *file;
  int line;
  bool is_in_library;
};

struct Occurrence {
  const Identity *identity;
  Text message;
  Origin origin;
};

// GNAT cuts a message to this length on the host too.
constexpr int longest_message = 200;

// ../runtime/a-excdev.adb checks that GNAT's Exception_Occurrence fits.
enum { most_bytes_of_occurrence = 640 };

// The buffers are apart from Thread, so that an index into them does not keep that out of registers.
struct alignas(8) ExceptionBuffers {
  char for_gnat[most_bytes_of_occurrence];  // For the few places where GNAT asks for the current occurrence.
};

struct MessageBuffer {
  char characters[longest_message + 1];
};

// See storage.cuh.
struct Area {
  ptr memory;
  u64 size;
  u64 used;  // From a number, and not an address, the compiler can tell where each object will lie.
};

// As in ../../plugin/cuda_c/array_results.cc.
enum { most_bytes_of_bounds = 48 };

// Each Ada function takes the address of this. A kernel that needs none of it passes null.
struct Thread {
  bool is_raising;
  Occurrence occurrence;   // The latest.
  Origin call_of_library;  // The latest call of a library that does not propagate.
  MessageBuffer *message;  // Null if the kernel computes no message.
  ExceptionBuffers *buffers;
  Area secondary_stack;
  Bytes<most_bytes_of_bounds, 8> bounds_of_result;  // See ../../plugin/cuda_c/array_results.h.
  Area objects;                                     // Those of run-time size.
  u64 stack_limit;
  u64 room_to_finalize;
};

#define LITERAL_TEXT(literal) (Text{literal, sizeof(literal) - 1})

// An Ada String as a message.
INLINE Text text_of_string(FatPointer string) {
  const i64 first = PART(i32, string.bounds);
  const i64 last = PART(i32, string.bounds + sizeof(i32));
  const i64 cut_length = least<i64>(last - first + 1, longest_message);
  return {string.data, int(greatest<i64>(cut_length, 0))};
}

OUT_OF_LINE void copy_message(MessageBuffer *to, Text message) {
  append(to->characters, 0, message);
}

// ---- Failing ----

INLINE bool is_capital(char each) {
  return each >= 'A' && each <= 'Z';
}

INLINE bool is_digit(char each) {
  return each >= '0' && each <= '9';
}

// GNAT's own messages start with the file and line, which the report gives anyway.
INLINE Text without_place(Text message, Text file) {
  int start = 0;
  ROLLED while (start < file.length && start < message.length &&
                message.characters[start] == file.characters[start]) {
    start++;
  }
  if (start < file.length || start == message.length || message.characters[start] != ':') {
    return message;
  }
  start++;
  ROLLED while (start < message.length &&
                (is_digit(message.characters[start]) || message.characters[start] == ' ')) {
    start++;
  }
  return {message.characters + start, message.length - start};
}

// Reports KERNEL.TOO_BIG as Kernel.Too_Big.
OUT_OF_LINE void bindgen_fail(const Identity *identity, Text message, const char *file, int line) {
  claim_failure();
  auto &text = cuda_state.failure.text;
  int length = append(text, 0, {identity->name, identity->name_size - 1});
  ROLLED for (int index = length - 1; index > 0; index--) {
    if (is_capital(text[index]) && text[index - 1] != '.' && text[index - 1] != '_') {
      text[index] += 'a' - 'A';
    }
  }
  const Text detail = without_place(message, text_before_zero(file));
  if (detail.length > 0) {
    length = append(text, length, LITERAL_TEXT(": "));
    append(text, length, detail);
  }
  report_failure(file, line);
}

INLINE void fail_at(Origin origin, const char *text) {
  bindgen_fail(text, origin.file, origin.line);
}

INLINE void fail_at(Origin origin, const Identity *identity, Text message) {
  bindgen_fail(identity, message, origin.file, origin.line);
}

INLINE void fail_with_occurrence(Thread *thread, Origin origin) {
  fail_at(origin, thread->occurrence.identity, thread->occurrence.message);
}

// The place of a failure in a function that does not propagate.
#define BLAMED(...) (IN_LIBRARY ? thread->call_of_library : __VA_ARGS__)

// The build keeps this only before the user's call of a library that may fail, and does not propagate.
#define BEFORE_CALL(file, line) thread->call_of_library = {file, line}

// ---- Raising. The last argument of each macro is the statement that jumps. ----

INLINE void raise(Thread *thread, const Identity *identity, Text message, Origin origin) {
  thread->occurrence = {identity, message, origin};
  thread->is_raising = true;
}

// The message may be in a frame that the exception is about to leave.
INLINE void raise_with_copy(Thread *thread, const Identity *identity, Text message, Origin origin) {
  copy_message(thread->message, message);
  raise(thread, identity, {thread->message->characters, message.length}, origin);
}

// Raise_Exception may be given Null_Id.
INLINE const Identity *identity_at(ptr address) {
  return address ? (Identity *)address : &intrinsic_constraint_error;
}

// For a check that has failed. Name is that of a standard exception, and the text is a literal.
#define RAISE_CHECK(Name, text, file, line, ...)                                                        \
  if (PROPAGATES) {                                                                                     \
    raise(thread, IDENTITY_OF_##Name, LITERAL_TEXT(file ":" #line " " text), {file, line, IN_LIBRARY}); \
    __VA_ARGS__;                                                                                        \
  } else {                                                                                              \
    fail_at(BLAMED(Origin{file, line}), #Name ": " text);                                               \
    DEAD_END();                                                                                         \
  }

// For any exception. The message is an Ada String.
#define RAISE(identity, message, needs_copy, file, line, ...)                                      \
  if (PROPAGATES) {                                                                                \
    (needs_copy ? raise_with_copy : raise)(thread, identity_at(identity), text_of_string(message), \
                                           {file, line, IN_LIBRARY});                              \
    __VA_ARGS__;                                                                                   \
  } else {                                                                                         \
    fail_at(BLAMED(Origin{file, line}), identity_at(identity), text_of_string(message));           \
    DEAD_END();                                                                                    \
  }

// The build keeps this only after the call of a function that propagates.
#define AFTER_CALL(file, line, ...)                                      \
  if (thread->is_raising) {                                              \
    if (!IN_LIBRARY && thread->occurrence.origin.is_in_library) {        \
      thread->occurrence.origin = {file, line, /*is_in_library=*/false}; \
    }                                                                    \
    RESUME(__VA_ARGS__);                                                 \
  }

// ---- Handling ----

// What runs from here on, a clean-up too, starts with no exception under way.
#define LAND() thread->is_raising = false

#define IS_RAISED(exception) (ptr(thread->occurrence.identity) == exception)

// Passes on the exception that no handler here has taken.
#define RESUME(...)                                                  \
  if (PROPAGATES) {                                                  \
    thread->is_raising = true;                                       \
    __VA_ARGS__;                                                     \
  } else {                                                           \
    fail_with_occurrence(thread, BLAMED(thread->occurrence.origin)); \
    DEAD_END();                                                      \
  }

// For an occurrence that is raised again, after code that may raise and handle others.
struct KeptOccurrence {
  Occurrence occurrence;
  bool is_computed;
  Either<COMPUTES_MESSAGES, MessageBuffer, char> message;
};

INLINE void keep_occurrence(Thread *thread, KeptOccurrence &kept) {
  kept.occurrence = thread->occurrence;
  kept.is_computed = COMPUTES_MESSAGES && kept.occurrence.message.characters == ptr(thread->message);
  if (kept.is_computed) {
    copy_message((MessageBuffer *)&kept.message, kept.occurrence.message);
  }
}

INLINE void restore_occurrence(Thread *thread, const KeptOccurrence &kept) {
  thread->occurrence = kept.occurrence;
  if (COMPUTES_MESSAGES && kept.is_computed) {
    copy_message(thread->message, {ptr(&kept.message), kept.occurrence.message.length});
  }
}

#define KEEP_OCCURRENCE(kept) keep_occurrence(thread, kept)
#define RESTORE_OCCURRENCE(kept) restore_occurrence(thread, kept)

// ---- For Ada.Exceptions, which is ../runtime/a-excdev.adb here ----
// Each of these may use the thread's buffers.

// An origin that gives way to the line that has called the library.
INLINE Origin somewhere_in_library() {
  return {"", 0, /*is_in_library=*/true};
}

INTRINSIC(ptr, cuda_occurrence_buffer, Thread *thread) {
  return thread->buffers->for_gnat;
}

INTRINSIC(ptr, cuda_current_identity, Thread *thread) {
  return ptr(thread->occurrence.identity);
}

// Returns its length. There must be room for the longest.
INTRINSIC(i32, cuda_copy_current_message, Thread *thread, u64 to) {
  const Text message = thread->occurrence.message;
  ROLLED for (int index = 0; index < message.length; index++) {
    PART(char, to + index) = message.characters[index];
  }
  return message.length;
}

INTRINSIC(void, cuda_copy_current_origin, Thread *thread, u64 to) {
  PART(Origin, to) = thread->occurrence.origin;
}

// With no origin, it is the line that has called the library.
INTRINSIC(void, cuda_raise, Thread *thread, ptr identity, u64 message, i32 length, u64 origin) {
  const Text text = {ptr(message), least(length, longest_message)};
  raise_with_copy(thread, (Identity *)identity, text, origin ? PART(Origin, origin) : somewhere_in_library());
}

// GNAT's own builds its message in an object of run-time size, for which every thread would need a large
// stack.
INTRINSIC(void, system__val_util__bad_value, Thread *thread, FatBytes input) {
  constexpr int longest_shown = 128;
  Text shown = text_of_string(same_bits<FatPointer>(input));
  const Text end = shown.length < longest_shown ? LITERAL_TEXT("\"") : LITERAL_TEXT("...\"");
  shown.length = least(shown.length, longest_shown);
  auto &message = thread->message->characters;
  int length = append(message, 0, LITERAL_TEXT("bad input for 'Value: \""));
  length = append(message, length, shown);
  length = append(message, length, end);
  raise(thread, &intrinsic_constraint_error, {message, length}, somewhere_in_library());
}

INTRINSIC(u8, ada__exceptions__triggered_by_abort) {
  return false;
}
