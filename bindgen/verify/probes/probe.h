// Prints answers for `bindgen verify`, in the words of verify/answers.py.
//
// It comes after the headers that are verified. So that it cannot disturb them, it includes nothing. So that
// their macros cannot disturb it, even its local names have a prefix.

// Records are laid over these, to read their fields.
static unsigned char bindgen_pattern[1 << 16] __attribute__((aligned(4096)));
static unsigned char bindgen_ones[1 << 16] __attribute__((aligned(4096)));

static void bindgen_start(void) {
  // Every byte has its top bit, so that signs show, and no float made of them is a NaN.
  for (unsigned bindgen_index = 0; bindgen_index < sizeof bindgen_pattern; bindgen_index++) {
    bindgen_pattern[bindgen_index] = 0x81 + bindgen_index * 7 % 61;
    bindgen_ones[bindgen_index] = 0xFF;
  }
}

// printf has no format for 128 bits.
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

static void bindgen_bytes(int bindgen_question, const char *bindgen_text, unsigned long bindgen_length) {
  __builtin_printf("%d", bindgen_question);
  for (unsigned long bindgen_index = 0; bindgen_index < bindgen_length; bindgen_index++) {
    __builtin_printf(" %d", (unsigned char)bindgen_text[bindgen_index]);
  }
  __builtin_printf("\n");
}

// An expression of that type.
#define BINDGEN_OBJECT(type) (*(__typeof__(type) *)bindgen_pattern)

// The comma operator turns an array into a pointer, and leaves a pointer as it is.
#define BINDGEN_DECAYS(value) (!__builtin_types_compatible_p(__typeof__(value), __typeof__((0, (value)))))
#define BINDGEN_IS_OF_CLASS(value, example) \
  (__builtin_classify_type(value) == __builtin_classify_type(example))
#define BINDGEN_IS_REAL(value) BINDGEN_IS_OF_CLASS(value, 0.0)
#define BINDGEN_IS_POINTER(value) (BINDGEN_IS_OF_CLASS(value, (void *)0) && !BINDGEN_DECAYS(value))

#define BINDGEN_KIND(value)           \
  _Generic((value),                   \
      _Bool: "bool",                  \
      char: "char",                   \
      signed char: "signed",          \
      short: "signed",                \
      int: "signed",                  \
      long: "signed",                 \
      long long: "signed",            \
      __int128: "signed",             \
      unsigned char: "unsigned",      \
      unsigned short: "unsigned",     \
      unsigned: "unsigned",           \
      unsigned long: "unsigned",      \
      unsigned long long: "unsigned", \
      unsigned __int128: "unsigned",  \
      float: "float",                 \
      double: "float",                \
      long double: "float",           \
      default: BINDGEN_IS_POINTER(value) ? "pointer" : "aggregate")

// Each of the following prints one answer.

#define BINDGEN_TEXT(question, text) __builtin_printf("%d %s\n", question, text)

#define BINDGEN_SHAPE(question, value) \
  __builtin_printf("%d %s %lu\n", question, BINDGEN_KIND(value), sizeof(value))

#define BINDGEN_NUMBER(question, value) \
  (BINDGEN_IS_REAL(value) ? bindgen_real(question, (value)) : bindgen_integer(question, (value) < 0, (value)))

// An array may have a NUL before its end.
#define BINDGEN_STRING(question, text) \
  bindgen_bytes(question, (text), BINDGEN_DECAYS(text) ? sizeof(text) : __builtin_strlen(text) + 1)

// A bit-field has no address: its bits are those that change what it reads.
// `wanted` is bindgen_first or bindgen_count.
#define BINDGEN_BITS(question, type, field, wanted)                                      \
  do {                                                                                   \
    static union {                                                                       \
      __typeof__(type) bindgen_record;                                                   \
      unsigned char bindgen_raw[sizeof(type)];                                           \
    } bindgen_overlay;                                                                   \
    long bindgen_first = -1;                                                             \
    long bindgen_count = 0;                                                              \
    for (unsigned long bindgen_bit = 0; bindgen_bit < 8 * sizeof(type); bindgen_bit++) { \
      bindgen_overlay.bindgen_raw[bindgen_bit / 8] = 1 << (bindgen_bit % 8);             \
      if (bindgen_overlay.bindgen_record.field) {                                        \
        if (bindgen_count == 0) {                                                        \
          bindgen_first = bindgen_bit;                                                   \
        }                                                                                \
        bindgen_count++;                                                                 \
      }                                                                                  \
      bindgen_overlay.bindgen_raw[bindgen_bit / 8] = 0;                                  \
    }                                                                                    \
    bindgen_integer(question, /*bindgen_is_negative=*/0, wanted);                        \
  } while (0)
