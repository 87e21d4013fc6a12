// Rounding, roots, powers and the transcendental functions.
#pragma once

#include <cmath>

#include "demifloat/kernels/functors/remainder.hpp"
#include "demifloat/simd/math.hpp"

namespace demi::functors {

struct Rounding : Functor<1> {
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet identity = dtypes::integral;
};

struct Floor : Rounding {
  template <class T, class V> static V apply(V a) { return simd::floor(a); }
};

struct Ceil : Rounding {
  template <class T, class V> static V apply(V a) { return simd::ceil(a); }
};

struct Truncate : Rounding {
  template <class T, class V> static V apply(V a) { return simd::trunc(a); }
};

struct RoundToEven : Rounding {
  template <class T, class V> static V apply(V a) { return simd::rint(a); }
};

struct SquareRoot : Functor<1> {
  static constexpr Yields yields = Yields::fraction;
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = dtypes::wide_float;
  template <class T, class V> static V apply(V a) { return simd::sqrt(a); }
};

/// In float64 for every dtype, whose spare digits make the narrow floats round correctly.
template <F64 (*Function)(F64)> struct Transcendental : Functor<1> {
  static constexpr Yields yields = Yields::fraction;
  static constexpr bool is_costly = true;
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = {DType::float64};
  template <class T> DEMIFLOAT_INLINE static F64 apply(F64 a) { return Function(a); }
};

using Exp = Transcendental<simd::exp>;
using Log = Transcendental<simd::log>;
using Log2 = Transcendental<simd::log2>;
using Sine = Transcendental<turned_sine<0>>;
using Cosine = Transcendental<turned_sine<1>>;
using Tanh = Transcendental<simd::tanh>;
using Sigmoid = Transcendental<simd::sigmoid>;

struct NoNegativeExponent {
  static constexpr DTypeSet applies_to = dtypes::signed_integer;
  static constexpr const char* message =
      "an integer cannot be raised to a negative power; cast it to a float dtype first";
  static auto refuses(auto exponent) { return exponent < 0; }
};

/// By squaring, in lanes that wrap.
template <class V> DEMIFLOAT_INLINE V integer_power(V base, V exponent) {
  const V one = constant<V>(1);
  V power = one;
  for (; any(exponent); exponent >>= 1) {
    power *= select(-(exponent & one), base, one);
    base *= base;
  }
  return power;
}

/// C's pow on floats.
DEMIFLOAT_INLINE F32 float_power(F32 x, F32 y) {
  const F32 size = magnitude(x);
  const F32 power = simd::power(size, y);
  const F32 one = constant<F32>(1);
  const F32 half = y * constant<F32>(0.5);
  const I32 is_whole = simd::trunc(y) == y;
  const I32 is_odd = is_whole & (simd::trunc(half) != half);
  const I32 has_no_root = (x < 0) & (size < constant<F32>(INFINITY)) & ~is_whole;
  const F32 unsigned_power = select((y == 0) | (x == one) | ((size == one) & is_whole), one, power);
  return as<F32>(bits(unsigned_power) | zero_unless(is_odd, sign_bits(x)) | bits(has_no_root));
}

struct Power : Functor<2> {
  static constexpr Yields yields = Yields::number;
  static constexpr bool is_costly = true;
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = dtypes::integer | dtypes::wide_float;
  static constexpr const auto* checks = &checks_of<NoNegativeExponent>;

  template <class T, class V> DEMIFLOAT_INLINE static auto apply(V a, V b) {
    if constexpr (std::is_integral_v<T>) {
      return integer_power(bits(a), bits(b));
    } else if constexpr (std::is_same_v<T, float>) {
      return float_power(a, b);
    } else {
      return each_lane(a, b, [](double x, double y) { return std::pow(x, y); });
    }
  }
};

}  // namespace demi::functors
