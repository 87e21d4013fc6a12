// The limits of a dtype that is known only at run time.
#pragma once

#include "demifloat/dtype/error.hpp"

namespace demi {

struct FloatInfo {
  int bits;
  int exponent_bits;
  int mantissa_bits;
  double eps;
  double max;
  double min;
  double smallest_normal;
  double smallest_subnormal;
};

struct IntegerInfo {
  int bits;
  std::int64_t min;
  std::uint64_t max;
};

constexpr double power_of_two(int exponent) {
  double power = 1;
  for (; exponent > 0; --exponent) power *= 2;
  for (; exponent < 0; ++exponent) power /= 2;
  return power;
}

/// As in NumPy, a complex dtype is described by its parts.
constexpr FloatInfo finfo(DType dtype) {
  if (dtypes::integral.has(dtype)) throw_type_error("{} is not a float dtype; see iinfo", {dtype});
  const DTypeTraits& type = traits(component_of(dtype));
  const int bits = 8 * type.size;
  const int mantissa_bits = type.digits - 1;
  return {bits,
          bits - type.digits,
          mantissa_bits,
          power_of_two(-mantissa_bits),
          type.max,
          -type.max,
          power_of_two(type.lowest_exponent + mantissa_bits),
          power_of_two(type.lowest_exponent)};
}

constexpr IntegerInfo iinfo(DType dtype) {
  if (!dtypes::integer.has(dtype)) {
    throw_type_error("{} is not an integer dtype; finfo describes floats", {dtype});
  }
  const DTypeTraits& type = traits(dtype);
  const std::uint64_t max = ~std::uint64_t{0} >> (64 - type.digits);
  return {8 * type.size, type.kind == Kind::signed_integer ? static_cast<std::int64_t>(~max) : 0,
          max};
}

}  // namespace demi
