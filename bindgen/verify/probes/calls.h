/* What the stand-in for a library calls. So that it cannot disturb the library's headers, it includes nothing.
   It names no parameter, since -D may define any name. */

/* The stand-in with that number has been called. */
void bindgen_called(unsigned long);

/* Its parameter at that position lies there, and has that size. */
void bindgen_passed(int, const void *, unsigned long);

/* Fills its result, which has that size. */
void bindgen_return(void *, unsigned long);

/* The run with that number must give this result, of that size. */
void bindgen_expect(int, const void *, unsigned long);
