// The four formats written out from their definitions, sharing no code with the library: values
// come from ldexp, and rounding from a search among them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "demifloat/number/minifloat.hpp"

namespace demi::test {

using NarrowTypes = ::testing::Types<Half, BFloat16, Float8E4M3FN, Float8E5M2>;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Reference {
  unsigned sign;
  int mantissa_bits;
  int smallest_exponent;
  unsigned largest;
  unsigned nan;
  bool has_infinity;
  /// The value of every pattern up to `largest`, and the one that would follow.
  std::vector<double> ladder = climb();

  unsigned patterns() const { return 2 * sign; }

  double value(unsigned bits) const {
    const unsigned magnitude = bits % sign;
    const double beyond = has_infinity && magnitude == largest + 1 ? infinity : not_a_number;
    return std::copysign(magnitude <= largest ? ladder[magnitude] : beyond, bits >= sign ? -1 : 1);
  }

  /// The pattern of the float that `bits` decodes to: a NaN keeps its payload, and is made quiet
  /// unless it is a bfloat16.
  std::uint32_t float_bits(unsigned bits) const {
    if (!std::isnan(value(bits))) {
      return std::bit_cast<std::uint32_t>(static_cast<float>(value(bits)));
    }
    if (mantissa_bits == 7) return bits << 16;
    const std::uint32_t payload = bits % (1U << mantissa_bits) << (23 - mantissa_bits);
    return (bits >= sign ? 0xFFC00000 : 0x7FC00000) | payload;
  }

  double midpoint_above(unsigned magnitude) const {
    return (ladder[magnitude] + ladder[magnitude + 1]) / 2;
  }

  unsigned round(double x, bool saturate = false) const {
    const unsigned signed_zero = std::signbit(x) ? sign : 0;
    if (std::isnan(x)) return signed_zero | nan;
    const double size = std::abs(x);
    auto bits = static_cast<unsigned>(std::upper_bound(ladder.begin(), ladder.end(), size) -
                                      ladder.begin() - 1);
    if (bits <= largest) {
      const double midpoint = midpoint_above(bits);
      if (size > midpoint || (size == midpoint && bits % 2 == 1)) ++bits;
    }
    return signed_zero | (saturate ? std::min(bits, largest) : bits);
  }

  /// Every value and every rounding boundary with its two neighbours, every binade of `Wide`,
  /// and NaNs of each kind, in both signs.
  template <class Wide> std::vector<Wide> hard_cases() const {
    using Limits = std::numeric_limits<Wide>;
    using Word = std::conditional_t<sizeof(Wide) == 4, std::uint32_t, std::uint64_t>;
    std::vector<Wide> cases;
    const auto add_with_neighbours = [&](auto center) {
      const auto word = std::bit_cast<Word>(static_cast<Wide>(center));
      for (const Word near : {word - 1, word, word + 1}) {
        cases.push_back(std::bit_cast<Wide>(near));
        cases.push_back(std::bit_cast<Wide>(near ^ ~(~Word{0} >> 1)));
      }
    };
    for (unsigned bits = 0; bits <= largest; ++bits) {
      add_with_neighbours(ladder[bits]);
      add_with_neighbours(midpoint_above(bits));
    }
    for (Wide power = Limits::denorm_min(); power < Limits::max(); power *= 2) {
      add_with_neighbours(power);
    }
    add_with_neighbours(Limits::infinity());
    add_with_neighbours(Limits::quiet_NaN());
    return cases;
  }

  std::vector<double> climb() const {
    std::vector<double> values{0};
    for (unsigned bits = 0; bits <= largest; ++bits) {
      const int doublings = std::max(static_cast<int>(bits >> mantissa_bits) - 1, 0);
      values.push_back(values.back() + std::ldexp(1.0, smallest_exponent + doublings));
    }
    return values;
  }
};

template <class T> const Reference& reference() {
  static const Reference format = [] {
    if (std::is_same_v<T, Half>) return Reference{0x8000, 10, -24, 0x7BFF, 0x7E00, true};
    if (std::is_same_v<T, BFloat16>) return Reference{0x8000, 7, -133, 0x7F7F, 0x7FC0, true};
    if (std::is_same_v<T, Float8E4M3FN>) return Reference{0x80, 3, -9, 0x7E, 0x7F, false};
    return Reference{0x80, 2, -16, 0x7B, 0x7E, true};
  }();
  return format;
}

/// Every value of T, in the order of its bit patterns.
template <class T> std::vector<T> every_pattern() {
  std::vector<T> values;
  for (unsigned bits = 0; bits < reference<T>().patterns(); ++bits) {
    values.push_back(T::from_bits(static_cast<typename T::Bits>(bits)));
  }
  return values;
}

/// Equality that tells the zeros apart and takes all NaNs as one.
inline bool same(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace demi::test
