// CUDA's vprintf. Its values lie in a buffer and not in a va_list, so each goes to printf by itself.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "simulated_device.h"

struct values {
  const char *buffer;
  size_t offset;
  int count;  // Of those that have been read.
};

// What stands between a percent sign and its letter.
struct conversion {
  char flags[8];
  int width;
  int precision;  // Negative if there is none.
  char length[3];
  char letter;
};

static void read_value(struct values *values, void *value, size_t size) {
  const size_t aligned_offset = (values->offset + size - 1) / size * size;
  memcpy(value, values->buffer + aligned_offset, size);
  values->offset = aligned_offset + size;
  values->count++;
}

// Reads past the characters of a set, and keeps as many as fit.
static void parse_characters(const char **format, const char *set, char *kept, size_t kept_size) {
  const int count = strspn(*format, set);
  snprintf(kept, kept_size, "%.*s", count, *format);
  *format += count;
}

// Reads a width or a precision: digits, a star for the next value, or nothing for zero.
static int parse_number(const char **format, struct values *values) {
  int number = 0;
  if (**format == '*') {
    read_value(values, &number, sizeof number);
    *format += 1;
    return number;
  }
  char digits[10];
  parse_characters(format, "0123456789", digits, sizeof digits);
  return atoi(digits);
}

// Reads from after the percent sign to after the letter.
static struct conversion parse_conversion(const char **format, struct values *values) {
  struct conversion conversion = {.precision = -1};
  parse_characters(format, "#0- +", conversion.flags, sizeof conversion.flags);
  conversion.width = parse_number(format, values);
  if (**format == '.') {
    *format += 1;
    conversion.precision = parse_number(format, values);
  }
  parse_characters(format, "hljzt", conversion.length, sizeof conversion.length);
  conversion.letter = **format;
  if (conversion.letter != '\0') {
    *format += 1;
  }
  return conversion;
}

static bool is_one_of(char letter, const char *set) {
  return letter != '\0' && strchr(set, letter) != NULL;
}

// Returns false for a conversion that CUDA does not know.
static bool print_conversion(const struct conversion *conversion, struct values *values) {
  const char letter = conversion->letter;
  const int width = conversion->width;
  const int precision = conversion->precision;
  const bool is_integer = is_one_of(letter, "diouxX");

  // The conversion again, with its width and precision as arguments: "%-8.3lld" becomes "%-*.*lld".
  const char *length = is_integer ? conversion->length : "";
  char format[32];
  snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, length, letter);

  const bool is_long_integer = is_one_of(length[0], "ljzt");
  if (is_long_integer) {
    long long value;
    read_value(values, &value, sizeof value);
    printf(format, width, precision, value);
  } else if (is_integer || letter == 'c') {
    int value;
    read_value(values, &value, sizeof value);
    printf(format, width, precision, value);
  } else if (is_one_of(letter, "aAeEfFgG")) {
    double value;
    read_value(values, &value, sizeof value);
    printf(format, width, precision, value);
  } else if (is_one_of(letter, "sp")) {
    const void *value;
    read_value(values, &value, sizeof value);
    printf(format, width, precision, value);
  } else if (letter == '%') {
    putchar('%');
  } else {
    return false;
  }
  return true;
}

// As CUDA's does, it returns the number of values, or -1 without a format.
int cuda_simulator_print(const char *format, const void *values) {
  if (format == NULL) {
    return -1;
  }
  struct values unread = {.buffer = values};
  while (*format != '\0') {
    const char *start = format;
    format++;
    if (*start != '%') {
      putchar(*start);
      continue;
    }
    const struct conversion conversion = parse_conversion(&format, &unread);
    if (!print_conversion(&conversion, &unread)) {
      fwrite(start, 1, format - start, stdout);
    }
  }
  return unread.count;
}
