/* Prints answers for `bindgen verify`. It includes nothing, so that it cannot disturb the headers. */

static unsigned char bindgen_pattern[1 << 16] __attribute__((aligned(4096)));
static unsigned char bindgen_ones[1 << 16] __attribute__((aligned(4096)));

static void bindgen_start(void)
{
    /* Every byte has its top bit, so that signs show, and no float made of them is a NaN. */
    for (unsigned bindgen_i = 0; bindgen_i < sizeof bindgen_pattern; bindgen_i++) {
        bindgen_pattern[bindgen_i] = 0x81 + bindgen_i * 7 % 61;
        bindgen_ones[bindgen_i] = 0xFF;
    }
}

static void bindgen_digits(unsigned __int128 bindgen_n)
{
    if (bindgen_n > 9)
        bindgen_digits(bindgen_n / 10);
    __builtin_printf("%d", (int)(bindgen_n % 10));
}

static void bindgen_integer(int bindgen_q, int bindgen_negative, unsigned __int128 bindgen_n)
{
    __builtin_printf("%d %s", bindgen_q, bindgen_negative ? "-" : "");
    bindgen_digits(bindgen_negative ? -bindgen_n : bindgen_n);
    __builtin_printf("\n");
}

static void bindgen_real(int bindgen_q, double bindgen_x)
{
    unsigned long bindgen_bits;
    __builtin_memcpy(&bindgen_bits, &bindgen_x, 8);
    __builtin_printf(bindgen_x != bindgen_x ? "%d nan\n" : "%d real %lu\n", bindgen_q, bindgen_bits);
}

static void bindgen_bytes(int bindgen_q, const char *bindgen_text, unsigned long bindgen_n)
{
    __builtin_printf("%d", bindgen_q);
    while (bindgen_n--)
        __builtin_printf(" %d", (unsigned char)*bindgen_text++);
    __builtin_printf("\n");
}

#define BINDGEN_OBJECT(T) (*(__typeof__(T) *)bindgen_pattern)
#define BINDGEN_DECAYS(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__((0, (x)))))
#define BINDGEN_KIND(x) \
    _Generic((x), _Bool: "bool", char: "char", \
        signed char: "signed", short: "signed", int: "signed", long: "signed", long long: "signed", \
        __int128: "signed", unsigned char: "unsigned", unsigned short: "unsigned", unsigned: "unsigned", \
        unsigned long: "unsigned", unsigned long long: "unsigned", unsigned __int128: "unsigned", \
        float: "float", double: "float", long double: "float", \
        default: __builtin_classify_type(x) == 5 && !BINDGEN_DECAYS(x) ? "pointer" : "aggregate")
#define BINDGEN_TEXT(q, text) __builtin_printf("%d %s\n", q, text)
#define BINDGEN_SHAPE(q, x) __builtin_printf("%d %s %lu\n", q, BINDGEN_KIND(x), sizeof(x))
#define BINDGEN_NUMBER(q, x) \
    (__builtin_classify_type(x) == 8 ? bindgen_real(q, (x)) : bindgen_integer(q, (x) < 0, (x)))
#define BINDGEN_STRING(q, x) bindgen_bytes(q, (x), BINDGEN_DECAYS(x) ? sizeof(x) : __builtin_strlen(x) + 1)

/* A bit-field has no address: its bits are those that change what it reads. */
#define BINDGEN_BITS(q, T, field, wants_count) do { \
        static union { __typeof__(T) bindgen_record; unsigned char bindgen_raw[sizeof(T)]; } bindgen_u; \
        long bindgen_first = -1, bindgen_count = 0; \
        for (unsigned long bindgen_i = 0; bindgen_i < 8 * sizeof(T); bindgen_i++) { \
            bindgen_u.bindgen_raw[bindgen_i / 8] = 1 << bindgen_i % 8; \
            if (bindgen_u.bindgen_record.field && bindgen_count++ == 0) \
                bindgen_first = bindgen_i; \
            bindgen_u.bindgen_raw[bindgen_i / 8] = 0; \
        } \
        bindgen_integer(q, 0, wants_count ? bindgen_count : bindgen_first); \
    } while (0)
