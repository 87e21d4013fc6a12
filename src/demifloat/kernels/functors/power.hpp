// pow, which follows C on floats and wraps on integers.
#pragma once

#include <cmath>

#include "demifloat/kernels/functors/checks.hpp"
#include "demifloat/simd/math.hpp"

namespace demi::functors {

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

/// x^y, given 2^(y log2 |x|).
DEMIFLOAT_INLINE F32 with_special_cases(F32 x, F32 y, F32 power) {
  const F32 size = magnitude(x);
  const F32 one = constant<F32>(1);
  const F32 half = y * constant<F32>(0.5);
  const I32 is_whole = simd::trunc(y) == y;
  const I32 is_odd = is_whole & (simd::trunc(half) != half);
  const I32 has_no_root = (x < 0) & (size < constant<F32>(INFINITY)) & ~is_whole;
  const F32 unsigned_power = select((y == 0) | (x == one) | ((size == one) & is_whole), one, power);
  return as<F32>(bits(unsigned_power) | zero_unless(is_odd, sign_bits(x)) | bits(has_no_root));
}

/// In short passes over a block: one long chain would leave the processor waiting for itself.
inline void float_powers(void* out, const void* a, const void* b, const void*, std::size_t count) {
  constexpr std::size_t block = 8 * granule;
  std::array<Centred, block / 4> parts;
  std::array<F64, block / 2> wide;
  std::array<F32, block / 4> powers;
  for (std::size_t start = 0; start < count; start += block) {
    const float* x = static_cast<const float*>(a) + start;
    const float* y = static_cast<const float*>(b) + start;
    const auto pass = [&](auto body) __attribute__((always_inline)) {
      for_each_group<4>(std::min(block, count - start), body);
    };
    pass([&](std::size_t i) { parts[i] = centre(magnitude(load<F32>(x, i))); });
    pass([&](std::size_t i) __attribute__((always_inline)) {
      const auto [m, e] = parts[i];
      const F32 factor = load<F32>(y, i);
      wide[2 * i] = promote_low(factor) * (promote_low(e) + rough_log2(promote_low(m)));
      wide[(2 * i) + 1] = promote_high(factor) * (promote_high(e) + rough_log2(promote_high(m)));
    });
    pass([&](std::size_t i) __attribute__((always_inline)) {
      powers[i] = demote(rough_exp2(wide[2 * i]), rough_exp2(wide[(2 * i) + 1]));
    });
    pass([&](std::size_t i) {
      store(static_cast<float*>(out) + start, i,
            with_special_cases(load<F32>(x, i), load<F32>(y, i), powers[i]));
    });
  }
}

struct Power : Functor<2> {
  static constexpr Yields yields = Yields::number;
  static constexpr bool is_costly = true;
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = dtypes::integer | dtypes::wide_float;
  static constexpr const auto* checks = &checks_of<NoNegativeExponent>;

  template <class T>
    requires std::is_same_v<T, float>
  static constexpr Kernel kernel = float_powers;

  template <class T, class V> DEMIFLOAT_INLINE static auto apply(V a, V b) {
    if constexpr (std::is_integral_v<T>) {
      return integer_power(bits(a), bits(b));
    } else {
      return each_lane(a, b, [](double x, double y) { return std::pow(x, y); });
    }
  }
};

}  // namespace demi::functors
