/* What the stand-in for a library calls. It comes after the library's headers, so it includes nothing, and
   names no parameter. */

/* The stand-in with that number has been called. */
void bindgen_called(unsigned long);

/* Its parameter at that position lies there, and has that size. */
void bindgen_passed(int, const void *, unsigned long);

/* Fills its result, which has that size. */
void bindgen_return(void *, unsigned long);

/* The run with that number must give this result, of that size. */
void bindgen_expect(int, const void *, unsigned long);
