#include "demifloat/number/describe.hpp"

#include <gtest/gtest.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include "reference.hpp"

namespace demi::test {
namespace {

double parse(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

/// printf gives the nearest decimal of each length, ties to even. Where that one does not read
/// back, the next one up still may, since the gap above a power of two is the wider.
double shortest_by_search(const Reference& format, unsigned bits) {
  for (int decimals = 0;; ++decimals) {
    std::array<char, 400> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%.*e", decimals, format.value(bits));
    std::string text = buffer.data();
    std::erase(text, '.');
    const int exponent = std::stoi(text.substr(text.find('e') + 1)) - decimals;
    for (const int step : {0, 1}) {
      const double candidate =
          parse(std::to_string(std::stoi(text) + step) + 'e' + std::to_string(exponent));
      if (format.round(candidate) == bits) return candidate;
    }
  }
}

template <class T> class Describe : public ::testing::Test {};
TYPED_TEST_SUITE(Describe, NarrowTypes, );

TYPED_TEST(Describe, FormatsEveryValueInTheFewestDigits) {
  const std::vector<TypeParam> values = every_pattern<TypeParam>();
  for (unsigned bits = 0; bits <= reference<TypeParam>().largest; ++bits) {
    const std::string text = format(values[bits]);
    ASSERT_EQ(parse(text), shortest_by_search(reference<TypeParam>(), bits)) << text;
    ASSERT_EQ(format(-values[bits]), '-' + text);
  }
}

/// A decimal's digits without its point, exponent, or zeros at either end.
std::string significant_digits(const std::string& text) {
  std::string digits = text.substr(0, text.find('e'));
  std::erase(digits, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.erase(0, digits.find_first_not_of('0'));
}

template <class Wide, class Word> void expect_digits_of_to_chars(Word binade_step) {
  const auto end = std::bit_cast<Word>(std::numeric_limits<Wide>::infinity());
  const auto binade = std::bit_cast<Word>(std::numeric_limits<Wide>::min());
  std::vector<Word> patterns{1, end - 1};
  std::mt19937_64 random(16);
  for (Word power = binade; power < end; power += binade * binade_step) {
    patterns.insert(patterns.end(), {power - 1, power, power + 1});
    for (int i = 0; i < 4; ++i) patterns.push_back(static_cast<Word>(random() % end));
  }
  for (const Word bits : patterns) {
    const auto value = std::bit_cast<Wide>(bits);
    std::array<char, 32> expected{};
    std::to_chars(expected.data(), &expected.back(), value, std::chars_format::scientific);
    const std::string text = format(value);
    ASSERT_EQ(parse(text), parse(expected.data())) << expected.data();
    ASSERT_EQ(significant_digits(text), significant_digits(expected.data()));
  }
}

TEST(Describe, FormatsWideFloatsWithTheDigitsOfToChars) {
  expect_digits_of_to_chars<float, std::uint32_t>(1);
  expect_digits_of_to_chars<double, std::uint64_t>(7);
}

TEST(Describe, LaysDigitsOutAsJavaScriptDoes) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {format(Half(0.1)), "0.1"},
      {format(Half(0.15625)), "0.1562"},
      {format(Half(65504)), "65500"},
      {format(Half(0x1p-24)), "6e-8"},
      {format(Half(-0.0)), "-0"},
      {format(Half(12.5)), "12.5"},
      {format(Half(7)), "7"},
      {format(Half(-infinity)), "-Infinity"},
      {format(-Half(not_a_number)), "NaN"},
      {format(Float8E4M3FN(448)), "450"},
      {format(BFloat16(3.39e38)), "3.39e+38"},
      {format(1e20F), "100000000000000000000"},
      {format(1e21F), "1e+21"},
      {format(1.5e-6F), "0.0000015"},
      {format(1.5e-7F), "1.5e-7"},
      {format(0.1F), "0.1"},
      {format(0.1 + 0.2), "0.30000000000000004"},
      {format(1e23), "1e+23"},
      {format(-5e-324), "-5e-324"},
  };
  for (const auto& [got, expected] : cases) EXPECT_EQ(got, expected);
}

TYPED_TEST(Describe, ExplainsEveryFiniteValue) {
  const Reference& format = reference<TypeParam>();
  const unsigned binade = 1U << format.mantissa_bits;
  for (unsigned bits = 0; bits <= format.largest; ++bits) {
    const double value = format.value(bits);
    const double gap = format.ladder[bits + 1] - value;
    const double inner = bits == 0 ? -gap : format.value(bits - 1);
    const double outer = format.value(bits + 1);
    const FloatClass nonzero = bits < binade ? FloatClass::subnormal : FloatClass::normal;
    for (const unsigned negative : {0U, 1U}) {
      const double sign = negative == 1 ? -1 : 1;
      const Explanation got = explain<TypeParam>(sign * (value + gap / 4));
      ASSERT_TRUE(got.bits == bits + negative * format.sign && got.sign == negative &&
                  got.exponent == bits / binade && got.mantissa == bits % binade &&
                  got.kind == (bits == 0 ? FloatClass::zero : nonzero))
          << sign * value;
      ASSERT_TRUE(same(got.value, sign * value) && got.error == -sign * gap / 4 && got.ulp == gap &&
                  same(negative == 1 ? got.next : got.previous, sign * inner) &&
                  same(negative == 1 ? got.previous : got.next, sign * outer))
          << sign * value;
    }
  }
}

TEST(Describe, ExplainsOverflowAndNaN) {
  const Explanation overflow = explain<Half>(-1e6);
  EXPECT_EQ(overflow.kind, FloatClass::infinite);
  EXPECT_EQ(overflow.bits, 0xFC00U);
  EXPECT_EQ(overflow.error, -infinity);
  EXPECT_EQ(overflow.previous, -infinity);
  EXPECT_EQ(overflow.next, -65504);
  EXPECT_TRUE(std::isnan(overflow.ulp));

  for (const Explanation& got : {explain<Half>(not_a_number), explain<Float8E4M3FN>(-500)}) {
    EXPECT_EQ(got.kind, FloatClass::nan);
    for (const double field : {got.value, got.error, got.ulp, got.previous, got.next}) {
      EXPECT_TRUE(std::isnan(field));
    }
  }
}

}  // namespace
}  // namespace demi::test
