#include "demifloat/number/describe.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <vector>

namespace demi {
namespace {

/// A whole number's digits, most significant first, so that two of one length compare as the
/// numbers do.
using Digits = std::vector<std::uint8_t>;

/// The digits of `units * 2^exponent`. A negative exponent only moves the decimal point, since
/// 2^-n is 5^n / 10^n.
Digits exact_digits(std::uint64_t units, int exponent) {
  // `units` has at most 17 digits, each factor adds under 0.7, and rounding up needs one in front.
  Digits digits(static_cast<std::size_t>(19 + std::abs(exponent) * 7 / 10));
  digits.back() = 1;
  std::uint64_t factor = units;
  for (int remaining = std::abs(exponent); factor != 1;) {
    std::uint64_t carry = 0;
    for (std::size_t place = digits.size(); place-- > 0; carry /= 10) {
      carry += digits[place] * factor;
      digits[place] = static_cast<std::uint8_t>(carry % 10);
    }
    for (factor = 1; remaining > 0 && factor >> 56 == 0; --remaining) {
      factor *= exponent < 0 ? 5 : 2;
    }
  }
  return digits;
}

Digits plus_one_at(Digits digits, std::size_t place) {
  while (++digits[place] == 10) digits[place--] = 0;
  return digits;
}

std::size_t leading_zeros(const Digits& digits) {
  std::size_t count = 0;
  while (digits[count] == 0) ++count;
  return count;
}

/// Tries `exact` rounded down and up to one digit, then two, until one lies between the bounds.
Digits shortest_between(const Digits& low, const Digits& exact, const Digits& high, bool closed) {
  Digits down(exact.size());
  for (std::size_t place = leading_zeros(exact);; ++place) {
    down[place] = exact[place];
    if (down == exact) return exact;
    const Digits up = plus_one_at(down, place);
    const bool down_fits = closed ? down >= low : down > low;
    const bool up_fits = closed ? up <= high : up < high;
    if (down_fits && up_fits) {
      Digits middle = down;
      middle[place + 1] = 5;
      return exact < middle || (exact == middle && down[place] % 2 == 0) ? down : up;
    }
    if (down_fits || up_fits) return down_fits ? down : up;
  }
}

/// Lays out `digits * 10^scale` by the rules of JavaScript's Number.prototype.toString.
std::string lay_out(const Digits& digits, int scale) {
  std::string text;
  for (std::size_t place = leading_zeros(digits); place < digits.size(); ++place) {
    text += static_cast<char>('0' + digits[place]);
  }
  const int point = static_cast<int>(text.size()) + scale;
  while (text.back() == '0') text.pop_back();

  const auto distance = static_cast<std::size_t>(std::abs(point));
  if (point > 21 || point <= -6) {
    if (text.size() > 1) text.insert(1, 1, '.');
    return text + (point > 0 ? "e+" : "e") + std::to_string(point - 1);
  }
  if (point <= 0) return std::string("0.").append(distance, '0').append(text);
  if (distance < text.size()) return text.insert(distance, 1, '.');
  return text.append(distance - text.size(), '0');
}

/// The power of two that the last mantissa bit of a finite `value` stands for.
int last_bit_exponent(double value, int mantissa_bits, int bias) {
  using Double = detail::WideLayout<double>;
  const auto field = detail::bit_cast<Double::Word>(std::abs(value)) >> Double::mantissa_bits;
  return std::max(static_cast<int>(field) - Double::bias, 1 - bias) - mantissa_bits;
}

std::string shortest_magnitude(double magnitude, int mantissa_bits, int bias) {
  if (magnitude == 0) return "0";
  if (std::isinf(magnitude)) return "Infinity";
  // Counting in quarters of the last bit makes both midpoints to the neighbours whole: the gap
  // below a power of two is half the gap above.
  const int exponent = last_bit_exponent(magnitude, mantissa_bits, bias) - 2;
  const auto quarters = static_cast<std::uint64_t>(std::ldexp(magnitude, -exponent));
  const bool narrower_below =
      quarters == std::uint64_t{4} << mantissa_bits && magnitude > std::ldexp(1.0, 1 - bias);
  const bool wins_ties = quarters % 8 == 0;
  const Digits digits = shortest_between(
      exact_digits(quarters - (narrower_below ? 1 : 2), exponent), exact_digits(quarters, exponent),
      exact_digits(quarters + 2, exponent), wins_ties);
  return lay_out(digits, std::min(exponent, 0));
}

template <NarrowFloat T> FloatClass classify(T value) {
  const int magnitude = value.bits() & ~T::sign_bit;
  if (magnitude > T::max_finite_bits) {
    return T::has_infinity && magnitude == T::overflow_bits ? FloatClass::infinite
                                                            : FloatClass::nan;
  }
  if (magnitude == 0) return FloatClass::zero;
  return magnitude >> T::mantissa_bits == 0 ? FloatClass::subnormal : FloatClass::normal;
}

template <NarrowFloat T> T next_up(T value) {
  if (value == 0) return T::from_bits(1);
  if (value < 0) return T::from_bits(static_cast<typename T::Bits>(value.bits() - 1));
  if (value.bits() > T::max_finite_bits) return value;
  return T::from_bits(static_cast<typename T::Bits>(value.bits() + 1));
}

}  // namespace

std::string detail::shortest_decimal(double value, int mantissa_bits, int bias) {
  if (std::isnan(value)) return "NaN";
  std::string text = std::signbit(value) ? "-" : "";
  return text.append(shortest_magnitude(std::abs(value), mantissa_bits, bias));
}

std::string format(float value) {
  using Float = detail::WideLayout<float>;
  return detail::shortest_decimal(value, Float::mantissa_bits, Float::bias);
}

std::string format(double value) {
  using Double = detail::WideLayout<double>;
  return detail::shortest_decimal(value, Double::mantissa_bits, Double::bias);
}

template <NarrowFloat T> Explanation explain(double x) {
  const T rounded = x;
  const double value = rounded;
  const unsigned bits = rounded.bits();
  return {
      .bits = bits,
      .sign = bits / T::sign_bit,
      .exponent = (bits % T::sign_bit) >> T::mantissa_bits,
      .mantissa = bits % (1U << T::mantissa_bits),
      .kind = classify(rounded),
      .value = value,
      .error = value - x,
      .ulp = std::isfinite(value)
                 ? std::ldexp(1.0, last_bit_exponent(value, T::mantissa_bits, T::bias))
                 : std::numeric_limits<double>::quiet_NaN(),
      .previous = -next_up(-rounded),
      .next = next_up(rounded),
  };
}

template Explanation explain<Half>(double);
template Explanation explain<BFloat16>(double);
template Explanation explain<Float8E4M3FN>(double);
template Explanation explain<Float8E5M2>(double);

}  // namespace demi
