// The remainder that takes the divisor's sign, exact however large the quotient.
#pragma once

#include <cmath>

#include "demifloat/kernels/functors/checks.hpp"

namespace demi::functors {

template <class V> class FloatRemainder {
  using T = Lane<V>;
  using Bits = Lane<Unsigned<V>>;
  static constexpr int half_digits = std::numeric_limits<T>::digits / 2;
  static constexpr Bits one = 1;

 public:
  DEMIFLOAT_INLINE static V of(V a, V b) {
    if constexpr (std::is_same_v<T, float>) {
      // Narrow floats have at most 11 digits, so a quotient below 2^12 floors and multiplies
      // exactly.
      const V x = as<V>(bits(a) ^ sign_bits(b));
      const V y = magnitude(b);
      const V quotient = x / y;
      const V rest = x - (simd::floor(quotient) * y);
      const auto long_digits = (bits(a) | bits(b)) & constant<U32>(0x1FFF);
      const auto is_large = magnitude(quotient) >= constant<V>(0x1p12);
      // Anything that overflowed, underflowed or was not finite leaves a rest outside 0 to y.
      const auto excess = min(bits(rest), bits(y)) ^ bits(rest);
      if (!any(long_digits | bits(is_large) | excess)) return as<V>(bits(rest) | sign_bits(b));
    }
    return of_any(a, b);
  }

 private:
  DEMIFLOAT_INLINE static V of_any(V a, V b) {
    V x = magnitude(a);
    const V y = magnitude(b);
    V quotient = x / y;
    const V huge = constant<V>(std::numeric_limits<T>::max() / 2);
    if (any(is_long(quotient, y) | (max(x, y) > huge))) [[unlikely]] {
      if (any((max(quotient, max(x, y)) > huge) & (y > 0))) return with_sign(slow(x, y), a, b);
      do {
        // Taking away multiples of y * 2^k leaves the remainder as it is.
        const V binade = as<V>(bits(quotient) & bits(constant<V>(INFINITY)));
        const V scale = binade * constant<V>(T{2} / (one << half_digits));
        const V multiple = select(is_long(quotient, y), y * scale, y);
        x = reduce(x, multiple, x / multiple);
        quotient = x / y;
      } while (any(is_long(quotient, y)));
    }
    return with_sign(reduce(x, y, quotient), a, b);
  }

  DEMIFLOAT_INLINE static auto is_long(V quotient, V y) {
    return (quotient >= constant<V>(one << half_digits)) & (y > 0);
  }

  // A quotient of half the digits times either half of y is exact, and so is each difference.
  DEMIFLOAT_INLINE static V reduce(V x, V y, V quotient) {
    const V whole = simd::trunc(quotient);
    constexpr int low_digits = std::numeric_limits<T>::digits - half_digits;
    const V y_high = as<V>(bits(y) & constant<Unsigned<V>>(~((one << low_digits) - 1)));
    const V rest = (x - (whole * y_high)) - (whole * (y - y_high));
    // The quotient may have been rounded up to a whole number.
    return rest + zero_unless(rest < 0, y);
  }

  [[gnu::noinline]] static V slow(V x, V y) {
    return each_lane(x, y, [](double p, double q) { return std::fmod(p, q); });
  }

  DEMIFLOAT_INLINE static V with_sign(V rest, V a, V b) {
    const auto wraps = (as<Signed<V>>(bits(a) ^ bits(b)) < 0) & (rest != 0);
    return as<V>(bits(select(wraps, magnitude(b) - rest, rest)) | sign_bits(b));
  }
};

template <class T> T integer_remainder(T a, T b) {
  // A zero is padding, as real ones were refused; the lowest value over -1 would trap.
  if (b == 0 || (std::is_signed_v<T> && b == static_cast<T>(-1))) return 0;
  const T rest = a % b;
  if constexpr (std::is_signed_v<T>) return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  return rest;
}

struct NoZeroDivisor {
  static constexpr DTypeSet applies_to = {DType::int32, DType::uint32, DType::int64, DType::uint64};
  static constexpr const char* message =
      "integer remainder by zero; replace the zeros, or cast to a float dtype to get NaN";
  static auto refuses(auto divisor) { return divisor == 0; }
};

struct Remainder : Functor<2> {
  static constexpr bool is_costly = true;
  static constexpr DTypeSet accepts = dtypes::integer | dtypes::floating;
  static constexpr DTypeSet computes_in = dtypes::wide_float | NoZeroDivisor::applies_to;
  static constexpr const char* advice = "cast to an integer or float dtype first";
  static constexpr const auto* checks = &checks_of<NoZeroDivisor>;

  template <class T, class V> DEMIFLOAT_INLINE static auto apply(V a, V b) {
    if constexpr (std::is_floating_point_v<T>) {
      return FloatRemainder<V>::of(a, b);
    } else if constexpr (sizeof(T) == 8) {
      return each_lane(a, b, integer_remainder<T>);
    } else {
      // A double has the digits to floor any 32-bit quotient rightly, and divides in vectors.
      const auto rest = [](F64 x, F64 y) { return x - (simd::floor(x / y) * y); };
      return low_words(rest(promote_low(a), promote_low(b)),
                       rest(promote_high(a), promote_high(b)));
    }
  }
};

}  // namespace demi::functors
