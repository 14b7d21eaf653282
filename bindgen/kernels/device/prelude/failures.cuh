// ---- Failures ----

#if ON_GPU && !defined(__CUDACC_RTC__)
// The driver supplies it. NVRTC declares it by itself.
extern "C" __device__ void __assertfail(const char *message, const char *file, unsigned line,
                                        const char *function, size_t character_size);
#endif

// Prints the message with the block and the thread, and ends the kernel.
OUT_OF_LINE void fail(const char *message, const char *file, int line) {
#if ON_GPU
  __assertfail(message, file, line, "Ada", sizeof(char));
  __trap();
#else
  cuda_simulator_fail(message, file, line);
#endif
}

// For a raise whose message has an Ada String in it. A long one is cut.
OUT_OF_LINE void fail_with_message(const char *before, FatPointer text, const char *after, const char *file,
                                   int line) {
  constexpr int longest = 200;
  char message[longest + 1];
  int length = 0;
  ROLLED while (*before != 0 && length < longest) {
    message[length++] = *before++;
  }
  const i64 first = PART(i32, text.bounds);
  const i64 last = PART(i32, text.bounds + sizeof(i32));
  ROLLED for (i64 index = first; index <= last && length < longest; index++) {
    message[length++] = text.data[index - first];
  }
  ROLLED while (*after != 0 && length < longest) {
    message[length++] = *after++;
  }
  message[length] = 0;
  fail(message, file, line);
}
