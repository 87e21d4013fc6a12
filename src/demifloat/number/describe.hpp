// Narrow floats as people read them: shortest decimal text, and a value's anatomy.
#pragma once

#include <cstdint>
#include <string>

#include "demifloat/number/minifloat.hpp"

namespace demi {

enum class FloatClass : std::uint8_t { zero, subnormal, normal, infinite, nan };

struct Explanation {
  /// The whole pattern, then its three raw fields.
  unsigned bits, sign, exponent, mantissa;
  FloatClass kind;
  double value;
  /// `value` minus the number asked about.
  double error;
  /// The gap away from zero, as if the exponent had no upper limit. NaN unless `value` is finite.
  double ulp;
  /// The neighbouring values below and above. Past the largest lies what overflow gives.
  double previous, next;
};

namespace detail {
std::string shortest_decimal(double value, int mantissa_bits, int bias);
}

/// The shortest digits that read back as `value`, the nearest of them, then the even one, laid
/// out as JavaScript prints numbers, except that -0 keeps its sign.
std::string format(float value);
std::string format(double value);

template <NarrowFloat T> std::string format(T value) {
  return detail::shortest_decimal(value, T::mantissa_bits, T::bias);
}

/// What `x` becomes when it is rounded to T.
template <NarrowFloat T> Explanation explain(double x);

}  // namespace demi
