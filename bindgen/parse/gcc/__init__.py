"""What makes clang read headers as GCC does, and lets GCC judge the result."""
