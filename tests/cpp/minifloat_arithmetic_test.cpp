#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "demifloat/number/minifloat.hpp"
#include "reference.hpp"

namespace demi::test {
namespace {

template <class A, class B, class Result>
constexpr bool gives_one_way =
    std::is_same_v<decltype(A() + B()), Result> && std::is_same_v<decltype(A() - B()), Result> &&
    std::is_same_v<decltype(A() * B()), Result> && std::is_same_v<decltype(A() / B()), Result>;

template <class A, class B, class Result>
constexpr bool gives = gives_one_way<A, B, Result> && gives_one_way<B, A, Result>;

/// Every pair of 8-bit values, or every 16-bit value with a few partners that vary with it.
template <class T> std::vector<std::array<T, 2>> operand_pairs() {
  const std::vector<T> values = every_pattern<T>();
  std::vector<std::array<T, 2>> pairs;
  for (const T a : values) {
    if constexpr (sizeof(T) == 1) {
      for (const T b : values) pairs.push_back({a, b});
    } else {
      const unsigned bits = a.bits();
      for (const unsigned partner : {bits, bits ^ 0x8000, bits + 777, bits * 40503}) {
        pairs.push_back({a, values[partner % values.size()]});
      }
    }
  }
  return pairs;
}

template <class T> class Arithmetic : public ::testing::Test {};
TYPED_TEST_SUITE(Arithmetic, NarrowTypes, );

TYPED_TEST(Arithmetic, ResultTypes) {
  using T = TypeParam;
  static_assert(gives<T, T, T> && gives<T, int, T> && gives<T, std::int64_t, T>);
  static_assert(gives<T, float, float> && gives<T, double, double>);
  static_assert(std::is_same_v<decltype(-T()), T>);
  static_assert(gives<Half, BFloat16, float>);
}

TYPED_TEST(Arithmetic, RoundsTheFloatResult) {
  const Reference& format = reference<TypeParam>();
  for (const auto& [a, b] : operand_pairs<TypeParam>()) {
    const auto x = static_cast<float>(format.value(a.bits()));
    const auto y = static_cast<float>(format.value(b.bits()));
    const auto rounds = [&](TypeParam got, float exact) {
      return same(format.value(got.bits()), format.value(format.round(exact)));
    };
    ASSERT_TRUE(rounds(a + b, x + y) && rounds(a - b, x - y) && rounds(a * b, x * y) &&
                rounds(a / b, x / y) && rounds(-a, -x))
        << x << " with " << y;
  }
}

TYPED_TEST(Arithmetic, ComparesByValue) {
  const auto compare = [](auto a, auto b) {
    return std::array{a == b, a != b, (a < b), a <= b, (a > b), a >= b};
  };
  for (const auto& [a, b] : operand_pairs<TypeParam>()) {
    const double x = reference<TypeParam>().value(a.bits());
    const double y = reference<TypeParam>().value(b.bits());
    ASSERT_TRUE(compare(a, b) == compare(x, y) && compare(a, y) == compare(x, y) &&
                compare(static_cast<float>(x), b) == compare(x, y))
        << x << " with " << y;
  }
}

TEST(Arithmetic, AnIntegerOperandIsRoundedFirst) {
  EXPECT_EQ(2049 - Half(1), 2047.0);
  EXPECT_EQ(Half(1) + std::int64_t{2049}, 2048.0);
  EXPECT_EQ(Half(0.5) * 70000, infinity);
  EXPECT_EQ(3 / Half(2), 1.5);
}

TEST(Arithmetic, AFloatingOperandIsNotRounded) {
  EXPECT_EQ(2049.0F - Half(1), 2048.0);
  EXPECT_EQ(Half(0.5) * 70000.0F, 35000.0);
  EXPECT_EQ(Half(1) + 0x1p-40, 1 + 0x1p-40);
}

TEST(Arithmetic, ComparisonsRoundNeitherSide) {
  EXPECT_TRUE(Half(2048) < 2049);
  EXPECT_TRUE(Half(infinity) != 70000);
  EXPECT_TRUE(Half(0.1) < 0.1);
  EXPECT_TRUE(Half(1.5) == BFloat16(1.5));
}

TEST(Arithmetic, CompoundAssignment) {
  Half narrow = 2048;
  EXPECT_EQ(narrow += Half(1), 2048.0);
  EXPECT_EQ(narrow -= 48, 2000.0);
  EXPECT_EQ(narrow *= 0.25F, 500.0);
  EXPECT_EQ(&(narrow /= 8.0), &narrow);
  EXPECT_EQ(narrow, 62.5);

  float wide = 2048;
  EXPECT_EQ(wide += Half(1), 2049);
  EXPECT_EQ(wide *= Half(64), 131136);
  EXPECT_EQ(wide -= Half(2), 131134);
  EXPECT_EQ(wide /= Half(4), 32783.5);
}

}  // namespace
}  // namespace demi::test
