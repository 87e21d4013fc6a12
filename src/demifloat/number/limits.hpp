// std::numeric_limits and std::hash for the narrow floats.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>

#include "demifloat/number/minifloat.hpp"

// Every member that is not named here (radix, round_style, has_denorm...) is the same as float's.
template <int ExponentBits, int MantissaBits, bool HasInfinity>
class std::numeric_limits<demi::Minifloat<ExponentBits, MantissaBits, HasInfinity>>
    : public std::numeric_limits<float> {
  using T = demi::Minifloat<ExponentBits, MantissaBits, HasInfinity>;

  // log10(2), in hundred-thousandths.
  static constexpr int decades_per_bit = 30103;
  static constexpr int decade = 100000;

 public:
  static constexpr bool has_infinity = HasInfinity;
  static constexpr bool has_signaling_NaN = HasInfinity;
  static constexpr bool is_iec559 = std::is_same_v<T, demi::Half>;
  static constexpr int digits = MantissaBits + 1;
  static constexpr int digits10 = MantissaBits * decades_per_bit / decade;
  static constexpr int max_digits10 = 2 + digits * decades_per_bit / decade;
  static constexpr int min_exponent = 2 - T::bias;
  static constexpr int max_exponent = (T::max_finite_bits >> MantissaBits) - T::bias + 1;
  static constexpr int min_exponent10 = (min_exponent - 1) * decades_per_bit / decade;
  static constexpr int max_exponent10 = max_exponent * decades_per_bit / decade;

  DEMI_HOST_DEVICE static constexpr T min() noexcept { return T::from_bits(1 << MantissaBits); }
  DEMI_HOST_DEVICE static constexpr T max() noexcept { return T::from_bits(T::max_finite_bits); }
  DEMI_HOST_DEVICE static constexpr T lowest() noexcept { return -max(); }
  DEMI_HOST_DEVICE static constexpr T denorm_min() noexcept { return T::from_bits(1); }
  DEMI_HOST_DEVICE static constexpr T epsilon() noexcept {
    return T::from_bits((T::bias - MantissaBits) << MantissaBits);
  }
  DEMI_HOST_DEVICE static constexpr T round_error() noexcept {
    return T::from_bits((T::bias - 1) << MantissaBits);
  }
  DEMI_HOST_DEVICE static constexpr T infinity() noexcept {
    return T::from_bits(HasInfinity ? T::overflow_bits : 0);
  }
  DEMI_HOST_DEVICE static constexpr T quiet_NaN() noexcept {
    return T::from_bits(T::quiet_nan_bits);
  }
  DEMI_HOST_DEVICE static constexpr T signaling_NaN() noexcept {
    return T::from_bits(has_signaling_NaN ? T::overflow_bits | (1 << (MantissaBits - 2)) : 0);
  }
};

template <int ExponentBits, int MantissaBits, bool HasInfinity>
struct std::hash<demi::Minifloat<ExponentBits, MantissaBits, HasInfinity>> {
  using T = demi::Minifloat<ExponentBits, MantissaBits, HasInfinity>;

  // -0 equals +0, so the two must hash alike.
  constexpr std::size_t operator()(T value) const noexcept {
    return value.bits() == T::sign_bit ? 0 : value.bits();
  }
};
