// ---- Calls through an access value ----
// A nested subprogram takes the frame around it as its last parameter. An access value for one points to a
// descriptor in that frame, and has its highest bit set, which no address has.

struct Descriptor {
  ptr code;
  ptr frame;
};

constexpr u64 descriptor_mark = u64(1) << 63;

// The descriptor may stand in for a trampoline, the few instructions that GCC would put on the stack to pass
// the frame. GNAT takes that for code, and aligns it to less than a pointer.
INLINE void fill_descriptor(ptr descriptor, ptr code, ptr frame) {
  write_anywhere((ptr *)nullptr, descriptor, code);
  write_anywhere((ptr *)nullptr, descriptor + sizeof(ptr), frame);
}

INLINE ptr marked_as_descriptor(ptr descriptor) {
  return ptr(u64(descriptor) | descriptor_mark);
}

INLINE Descriptor descriptor_behind(ptr subprogram) {
  const ptr descriptor = ptr(u64(subprogram) & ~descriptor_mark);
  const ptr code = read_anywhere((ptr *)nullptr, descriptor);
  const ptr frame = read_anywhere((ptr *)nullptr, descriptor + sizeof(ptr));
  return {code, frame};
}

template <class Result, class... Parameters>
INLINE Result call_indirectly(ptr subprogram, Thread *thread, Parameters... arguments) {
  if (HAS_DESCRIPTORS && (u64(subprogram) & descriptor_mark) != 0) {
    const Descriptor nested = descriptor_behind(subprogram);
    using Nested = Result(Thread *, Parameters..., ptr);
    return reinterpret_cast<Nested *>(nested.code)(thread, arguments..., nested.frame);
  }
  using Plain = Result(Thread *, Parameters...);
  return reinterpret_cast<Plain *>(subprogram)(thread, arguments...);
}
