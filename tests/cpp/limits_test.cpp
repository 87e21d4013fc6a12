#include "demifloat/number/limits.hpp"

#include <gtest/gtest.h>

#include <array>
#include <unordered_set>

#include "reference.hpp"

namespace demi::test {
namespace {

TEST(Limits, HalfIsBinary16) {
  using Limits = std::numeric_limits<Half>;
  static_assert(Limits::is_iec559 && Limits::radix == 2);
  static_assert(Limits::digits == 11 && Limits::digits10 == 3 && Limits::max_digits10 == 5);
  static_assert(Limits::min_exponent == -13 && Limits::max_exponent == 16);
  static_assert(Limits::min_exponent10 == -4 && Limits::max_exponent10 == 4);
  constexpr std::array<unsigned, 9> patterns{
      Limits::min().bits(),       Limits::lowest().bits(),        Limits::max().bits(),
      Limits::epsilon().bits(),   Limits::round_error().bits(),   Limits::infinity().bits(),
      Limits::quiet_NaN().bits(), Limits::signaling_NaN().bits(), Limits::denorm_min().bits()};
  EXPECT_EQ(patterns, (std::array<unsigned, 9>{0x0400, 0xFBFF, 0x7BFF, 0x1400, 0x3800, 0x7C00,
                                               0x7E00, 0x7D00, 0x0001}));
}

template <class T> class Limits : public ::testing::Test {};
TYPED_TEST_SUITE(Limits, NarrowTypes, );

TYPED_TEST(Limits, FollowTheStandardsDefinitions) {
  using Of = std::numeric_limits<TypeParam>;
  static_assert(Of::is_specialized && Of::is_signed && !Of::is_integer && Of::has_quiet_NaN);
  static_assert(Of::round_style == std::round_to_nearest && Of::is_bounded);
  const Reference& format = reference<TypeParam>();
  const double max = format.value(format.largest);
  const double min = format.value(1U << format.mantissa_bits);
  const int digits = format.mantissa_bits + 1;

  EXPECT_EQ(Of::max(), max);
  EXPECT_EQ(Of::lowest(), -max);
  EXPECT_EQ(Of::min(), min);
  EXPECT_EQ(Of::denorm_min(), format.value(1));
  EXPECT_EQ(Of::epsilon(), format.value(format.round(1) + 1) - 1);
  EXPECT_EQ(Of::round_error(), 0.5);
  EXPECT_EQ(Of::digits, digits);
  EXPECT_EQ(Of::digits10, std::floor((digits - 1) * std::log10(2)));
  EXPECT_EQ(Of::max_digits10, std::ceil(1 + digits * std::log10(2)));
  EXPECT_EQ(Of::min_exponent, std::ilogb(min) + 1);
  EXPECT_EQ(Of::max_exponent, std::ilogb(max) + 1);
  EXPECT_EQ(Of::min_exponent10, std::ceil(std::log10(min)));
  EXPECT_EQ(Of::max_exponent10, std::floor(std::log10(max)));
  EXPECT_EQ(Of::quiet_NaN().bits(), format.nan);
  EXPECT_EQ(Of::has_infinity, format.has_infinity);
  EXPECT_EQ(Of::infinity() == infinity, format.has_infinity);

  const unsigned signaling = Of::signaling_NaN().bits();
  const bool quiet_bit = (signaling >> (format.mantissa_bits - 1)) % 2 == 1;
  EXPECT_EQ(std::isnan(format.value(signaling)) && !quiet_bit, Of::has_signaling_NaN);
}

TYPED_TEST(Limits, EqualValuesHashAlikeAndOthersApart) {
  const std::hash<TypeParam> hash;
  EXPECT_EQ(hash(TypeParam(-0.0)), hash(TypeParam(0.0)));
  std::unordered_set<std::size_t> hashes;
  for (const TypeParam value : every_pattern<TypeParam>()) hashes.insert(hash(value));
  EXPECT_EQ(hashes.size(), reference<TypeParam>().patterns() - 1);
}

}  // namespace
}  // namespace demi::test
