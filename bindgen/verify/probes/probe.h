/* Prints answers for `bindgen verify`, in the words of verify/answers.py.

   It comes before the headers that are verified, so that their macros and pragmas cannot disturb it. So that
   it cannot disturb them, it includes nothing. Even its local names have a prefix, since -D may define any
   other. Any -std must accept it. */

/* For the code that follows the headers, where even a keyword may be a macro. */
typedef unsigned long bindgen_word;
typedef _Float128 bindgen_quadruple;

/* Records are laid over these, to read their fields. */
static unsigned char bindgen_pattern[1 << 16] __attribute__((__aligned__(4096)));
static unsigned char bindgen_ones[1 << 16] __attribute__((__aligned__(4096)));

static void bindgen_start(void) {
  /* Every byte has its top bit, so that signs show, and no float made of them is a NaN. */
  unsigned bindgen_index;
  for (bindgen_index = 0; bindgen_index < sizeof bindgen_pattern; bindgen_index++) {
    bindgen_pattern[bindgen_index] = 0x81 + bindgen_index * 7 % 61;
    bindgen_ones[bindgen_index] = 0xFF;
  }
}

/* printf has no format for 128 bits. */
static void bindgen_digits(unsigned __int128 bindgen_value) {
  if (bindgen_value > 9) {
    bindgen_digits(bindgen_value / 10);
  }
  __builtin_printf("%d", (int)(bindgen_value % 10));
}

static void bindgen_integer(int bindgen_question, int bindgen_is_negative, unsigned __int128 bindgen_value) {
  __builtin_printf("%d ", bindgen_question);
  if (bindgen_is_negative) {
    __builtin_printf("-");
    bindgen_value = -bindgen_value;
  }
  bindgen_digits(bindgen_value);
  __builtin_printf("\n");
}

static void bindgen_real(int bindgen_question, double bindgen_value) {
  if (__builtin_isnan(bindgen_value)) {
    __builtin_printf("%d nan\n", bindgen_question);
    return;
  }
  unsigned long bindgen_bits;
  __builtin_memcpy(&bindgen_bits, &bindgen_value, sizeof bindgen_bits);
  __builtin_printf("%d real %lu\n", bindgen_question, bindgen_bits);
}

static void bindgen_bytes(int bindgen_question, const volatile void *bindgen_place,
                          unsigned long bindgen_length) {
  unsigned long bindgen_index;
  __builtin_printf("%d", bindgen_question);
  for (bindgen_index = 0; bindgen_index < bindgen_length; bindgen_index++) {
    __builtin_printf(" %d", ((const unsigned char *)bindgen_place)[bindgen_index]);
  }
  __builtin_printf("\n");
}

/* The characters of a string and a last NUL. An array has a size, and may lack that NUL. A pointer has none,
   and ends at the first NUL after the characters that the manifest knows of. */
static void bindgen_string(int bindgen_question, const void *bindgen_text, unsigned long bindgen_unit,
                           unsigned long bindgen_size, unsigned long bindgen_known) {
  static const char bindgen_nul[8];
  const char *bindgen_start = bindgen_text;
  char *bindgen_copy;
  if (bindgen_size == 0) {
    bindgen_size = bindgen_known * bindgen_unit;
    while (__builtin_memcmp(bindgen_start + bindgen_size, bindgen_nul, bindgen_unit) != 0) {
      bindgen_size += bindgen_unit;
    }
  } else if (__builtin_memcmp(bindgen_start + bindgen_size - bindgen_unit, bindgen_nul, bindgen_unit) == 0) {
    bindgen_size -= bindgen_unit;
  }
  bindgen_copy = __builtin_calloc(bindgen_size + bindgen_unit, 1);
  __builtin_memcpy(bindgen_copy, bindgen_text, bindgen_size);
  bindgen_bytes(bindgen_question, bindgen_copy, bindgen_size + bindgen_unit);
}

/* The comma operator turns an array into a pointer, and leaves a pointer as it is. */
#define BINDGEN_DECAYS(value) (!__builtin_types_compatible_p(__typeof__(value), __typeof__((0, (value)))))
#define BINDGEN_IS_REAL(value) (__builtin_classify_type(value) == __builtin_classify_type(0.0))

/* Each of the following prints one answer. */

#define BINDGEN_NUMBER(question, value) \
  (BINDGEN_IS_REAL(value) ? bindgen_real(question, (value)) : bindgen_integer(question, (value) < 0, (value)))

#define BINDGEN_STRING(question, text, unit, length) \
  bindgen_string(question, (text), unit, BINDGEN_DECAYS(text) ? sizeof(text) : 0, length)

#define BINDGEN_POINTED_TO(question, object, offset, size) \
  bindgen_bytes(question, *(const char *const *)((const char *)&(object) + offset), size)

#define BINDGEN_QUADRUPLE(question, value) \
  bindgen_bytes(question, &(bindgen_quadruple){(value)}, sizeof(bindgen_quadruple))
