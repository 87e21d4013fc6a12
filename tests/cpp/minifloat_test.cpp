#include "demifloat/number/minifloat.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <iomanip>
#include <sstream>

#include "demifloat/number/stream.hpp"
#include "reference.hpp"

#ifdef __aarch64__
#include <arm_neon.h>
#endif

namespace demi::test {
namespace {

template <class T> class Conversion : public ::testing::Test {};
TYPED_TEST_SUITE(Conversion, NarrowTypes, );

TYPED_TEST(Conversion, DecodesEveryPattern) {
  static_assert(std::is_trivially_copyable_v<TypeParam> && std::is_standard_layout_v<TypeParam>);
  const Reference& format = reference<TypeParam>();
  ASSERT_EQ(1U << (8 * sizeof(TypeParam)), format.patterns());
  for (const TypeParam value : every_pattern<TypeParam>()) {
    const float wide = value;
    ASSERT_EQ(std::bit_cast<std::uint32_t>(wide), format.float_bits(value.bits()));
  }
}

TYPED_TEST(Conversion, RoundsEveryBoundaryFromFloat) {
  const Reference& format = reference<TypeParam>();
  for (const float x : format.hard_cases<float>()) {
    ASSERT_EQ(TypeParam(x).bits(), format.round(x)) << std::hexfloat << x;
  }
}

TYPED_TEST(Conversion, RoundsAndSaturatesEveryBoundaryFromDouble) {
  const Reference& format = reference<TypeParam>();
  for (const double x : format.hard_cases<double>()) {
    ASSERT_EQ(TypeParam(x).bits(), format.round(x)) << std::hexfloat << x;
    ASSERT_EQ(TypeParam::saturated(x).bits(), format.round(x, true)) << std::hexfloat << x;
  }
}

TYPED_TEST(Conversion, RoundsOnceFromLongDouble) {
  const Reference& format = reference<TypeParam>();
  for (unsigned bits = 0; bits <= format.largest; ++bits) {
    const long double tie = format.midpoint_above(bits);
    ASSERT_EQ(TypeParam(std::nextafter(tie, 0.0L)).bits(), bits);
    ASSERT_EQ(TypeParam(tie).bits(), bits + bits % 2);
    ASSERT_EQ(TypeParam(-std::nextafter(tie, 2 * tie)).bits(), format.sign + bits + 1);
  }
  using Limits = std::numeric_limits<long double>;
  EXPECT_EQ(TypeParam(Limits::max()).bits(), format.largest + 1);
  EXPECT_EQ(TypeParam(-Limits::min()).bits(), format.sign);
  EXPECT_EQ(TypeParam(Limits::quiet_NaN()).bits(), format.nan);
}

TYPED_TEST(Conversion, RoundsOnceFromIntegers) {
  const Reference& format = reference<TypeParam>();
  for (int n = -70000; n <= 70000; ++n) ASSERT_EQ(TypeParam(n).bits(), format.round(n)) << n;

  for (unsigned bits = 0; bits <= format.largest && format.ladder[bits] < 0x1p64; ++bits) {
    if (format.ladder[bits + 1] - format.ladder[bits] < 2) continue;
    const auto tie = static_cast<std::uint64_t>(format.midpoint_above(bits));
    ASSERT_EQ(TypeParam(tie - 1).bits(), bits);
    ASSERT_EQ(TypeParam(tie).bits(), bits + bits % 2);
    ASSERT_EQ(TypeParam(tie + 1).bits(), bits + 1);
    if (tie >> 63 != 0) continue;
    ASSERT_EQ(TypeParam(-static_cast<std::int64_t>(tie + 1)).bits(), format.sign + bits + 1);
  }
  EXPECT_EQ(TypeParam(INT64_MIN).bits(), format.round(-0x1p63));
  EXPECT_EQ(TypeParam(UINT64_MAX).bits(), format.round(0x1p64));
  EXPECT_EQ(TypeParam(true).bits(), format.round(1));
}

TYPED_TEST(Conversion, RoundsFromAnotherNarrowType) {
  for (const TypeParam value : every_pattern<TypeParam>()) {
    const double exact = reference<TypeParam>().value(value.bits());
    if (std::isnan(exact)) continue;
    ASSERT_EQ(Half(value).bits(), reference<Half>().round(exact));
    ASSERT_EQ(Float8E4M3FN(value).bits(), reference<Float8E4M3FN>().round(exact));
  }
}

#ifdef FE_UPWARD
TYPED_TEST(Conversion, IgnoresTheRoundingMode) {
  const Reference& format = reference<TypeParam>();
  const std::vector<float> cases = format.hard_cases<float>();
  ASSERT_EQ(std::fesetround(FE_UPWARD), 0);
  const std::vector<TypeParam> rounded(cases.begin(), cases.end());
  std::fesetround(FE_TONEAREST);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    ASSERT_EQ(rounded[i].bits(), format.round(cases[i]));
  }
}
#endif

#ifdef __aarch64__
TEST(Conversion, KeepsEveryBitOfArmsFloat16) {
  for (const Half value : every_pattern<Half>()) {
    const float16_t theirs = value;
    const Half back = theirs;
    ASSERT_EQ(std::bit_cast<std::uint16_t>(theirs), value.bits());
    ASSERT_EQ(back.bits(), value.bits());
    ASSERT_TRUE(same(theirs, value));
  }
}
#endif

TEST(Conversion, WorksAtCompileTime) {
  static_assert(Half(255.99).bits() == 0x5C00);
  static_assert(Half(2051).bits() == 0x6802);
  static_assert(Half(3e-5).bits() == 0x01F7);
  static_assert(Half(0x1p-25).bits() == 0 && Half(0x1.8p-25F).bits() == 1);
  static_assert(Half(-3e-12).bits() == 0x8000);
  static_assert(Half(65519.999).bits() == 0x7BFF && Half(65520).bits() == 0x7C00);
  static_assert(Half(1 + 0x1p-11 + 0x1p-30).bits() == 0x3C01);
  static_assert(Half::from_bits(1) == 0x1p-24 && Half{}.bits() == 0);
  static_assert(Half::saturated(-1e9) == -65504);
  static_assert(BFloat16(1 + 0x1p-8 + 0x1p-30).bits() == 0x3F81);
  static_assert(BFloat16(16842753).bits() == 0x4B81);
  static_assert(Float8E4M3FN(464) == 448 && Float8E4M3FN(465).bits() == 0x7F);
  static_assert(Float8E5M2(61439) == 57344 && Float8E5M2(61440) == infinity);
  static_assert(NarrowFloat<Half> && !NarrowFloat<float> && !NarrowFloat<std::uint16_t>);
  static_assert(!std::is_convertible_v<BFloat16, Half>);
}

TEST(Stream, PrintsLikeAFloat) {
  std::ostringstream text;
  text << Half(0.1) << ' ' << Float8E4M3FN(-448) << ' ' << std::setprecision(2) << BFloat16(3.14);
  EXPECT_EQ(text.str(), "0.0999756 -448 3.1");
}

}  // namespace
}  // namespace demi::test
