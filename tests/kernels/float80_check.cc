// Holds the prelude's f80 against the processor's own long double. The prelude is included before this file.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <random>

namespace {

std::mt19937_64 random_bits(1);
long differences = 0;

constexpr int rounds = 300000;
constexpr int most_differences_printed = 9;
constexpr size_t f80_bytes = 10;  // The rest of a long double is padding.

// Digits with long runs of zeros and ones, which is where rounding goes wrong.
u64 random_digits() {
  const u64 bits = random_bits();
  switch (random_bits() % 4) {
    case 0:
      return bits << random_bits() % 64;
    case 1:
      return ~(bits >> random_bits() % 64);
    case 2:
      return (u64(1) << random_bits() % 64) | (u64(1) << random_bits() % 64);
    default:
      return bits;
  }
}

long double random_number() {
  const long double special[] = {0, INFINITY, NAN, 1};
  // Exponents of ordinary numbers, and those near both ends of f80, f64 and f32.
  const int edges[] = {0, 0, 0, -16400, 16330, -1074, 1000, -149, 100};
  const long double sign = random_bits() % 2 ? 1 : -1;
  if (random_bits() % 50 == 0) {
    return sign * special[random_bits() % std::size(special)];
  }
  const int exponent = edges[random_bits() % std::size(edges)] + int(random_bits() % 140) - 133;
  return sign * std::ldexp(static_cast<long double>(random_digits()), exponent);
}

template <class Ours, class Theirs>
void expect(const char *what, Ours ours, Theirs theirs, long double left, long double right = 0) {
  const size_t size = std::is_same_v<Ours, f80> ? f80_bytes : sizeof ours;
  const bool are_both_nan = ours != ours && theirs != theirs;
  if (are_both_nan || std::memcmp(&ours, &theirs, size) == 0) {
    return;
  }
  differences++;
  if (differences <= most_differences_printed) {
    std::printf("%s differs for %La and %La\n", what, left, right);
  }
}

void check_pair(long double left, long double right) {
  const f80 our_left = same_bits<f80>(left);
  const f80 our_right = same_bits<f80>(right);
  expect("+", our_left + our_right, left + right, left, right);
  expect("-", our_left - our_right, left - right, left, right);
  expect("*", our_left * our_right, left * right, left, right);
  expect("/", our_left / our_right, left / right, left, right);
  expect("<", our_left < our_right, left < right, left, right);
  expect("<=", our_left <= our_right, left <= right, left, right);
  expect("==", our_left == our_right, left == right, left, right);
}

void check_conversions(long double number) {
  const f80 ours = same_bits<f80>(number);
  expect("to f32", f32(ours), f32(number), number);
  expect("to f64", f64(ours), f64(number), number);
  expect("from f32", f80(f32(number)), static_cast<long double>(f32(number)), number);
  expect("from f64", f80(f64(number)), static_cast<long double>(f64(number)), number);
  if (std::fabs(number) < 0x1p126L) {
    expect("to i128", i128(ours), i128(number), number);
  }
  const i128 whole = make_u128(random_digits(), random_digits()) >> random_bits() % 128;
  expect("from i128", f80(whole), static_cast<long double>(whole), whole);
}

}  // namespace

int main() {
  for (int round = 0; round < rounds; round++) {
    const long double left = random_number();
    check_pair(left, random_number());
    check_pair(left, std::nextafter(left, random_number()));
    check_conversions(left);
  }
  std::printf("%ld differences\n", differences);
}
