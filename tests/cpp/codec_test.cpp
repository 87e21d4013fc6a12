#include "demifloat/api/codec.hpp"

#include <gtest/gtest.h>

#include "demifloat/dtype/error.hpp"
#include "reference.hpp"

namespace demi::test {
namespace {

template <class T> class Codec : public ::testing::Test {};
TYPED_TEST_SUITE(Codec, NarrowTypes, );

template <class T> unsigned pattern_of(T value, std::endian order) {
  const unsigned bits = value.bits();
  return sizeof(T) == 2 && order == std::endian::big ? bits / 256 + bits % 256 * 256 : bits;
}

template <class T, class Wide>
void expect_encodes(const std::vector<Wide>& values, const CodecOptions& options = {}) {
  std::vector<T> encoded(values.size());
  encode(std::span(values), std::span(encoded), options);
  for (std::size_t i = 0; i < values.size(); ++i) {
    ASSERT_EQ(pattern_of(encoded[i], options.byte_order),
              reference<T>().round(values[i], options.saturate))
        << std::hexfloat << values[i];
  }
}

template <class T>
void expect_decodes(const std::vector<T>& patterns, std::endian order = std::endian::little) {
  std::vector<float> floats(patterns.size());
  std::vector<double> doubles(patterns.size());
  decode(std::span(patterns), std::span(floats), {.byte_order = order});
  decode(std::span(patterns), std::span(doubles), {.byte_order = order});
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const unsigned bits = pattern_of(patterns[i], order);
    ASSERT_EQ(std::bit_cast<std::uint32_t>(floats[i]), reference<T>().float_bits(bits)) << bits;
    ASSERT_TRUE(same(doubles[i], reference<T>().value(bits))) << bits;
  }
}

TYPED_TEST(Codec, DecodesEveryPattern) {
  expect_decodes(every_pattern<TypeParam>());
  expect_decodes(every_pattern<TypeParam>(), std::endian::big);
}

// Runs of normal numbers take a shorter path, which one unusual lane anywhere must prevent.
TYPED_TEST(Codec, DecodesAnUnusualValueAmongNormalOnes) {
  const Reference& format = reference<TypeParam>();
  const std::vector<TypeParam> all = every_pattern<TypeParam>();
  const unsigned normal = 1U << format.mantissa_bits;
  for (const unsigned bits : {0U, 1U, normal - 1, format.largest + 1, format.sign - 1}) {
    for (std::size_t lane = 0; lane < 64; ++lane) {
      std::vector<TypeParam> patterns(64, all[format.round(1.5)]);
      patterns[lane] = all[bits + (lane % 3 == 0 ? format.sign : 0)];
      expect_decodes(patterns);
    }
  }
}

TYPED_TEST(Codec, EncodesEveryBoundary) {
  const std::vector<float> floats = reference<TypeParam>().template hard_cases<float>();
  const std::vector<double> doubles = reference<TypeParam>().template hard_cases<double>();
  for (const CodecOptions& options :
       {CodecOptions{}, CodecOptions{.saturate = true, .byte_order = std::endian::big}}) {
    expect_encodes<TypeParam>(floats, options);
    expect_encodes<TypeParam>(doubles, options);
  }
}

// The vectors are exactly as long as the data, so the sanitizers see any step past their ends.
TYPED_TEST(Codec, HandlesEveryLengthOfTail) {
  const std::vector<TypeParam> all = every_pattern<TypeParam>();
  for (const std::size_t base : {0, 16384 - 33}) {
    for (std::size_t count = base; count < base + 67; count += base == 0 ? 1 : 11) {
      std::vector<float> values(count);
      std::vector<TypeParam> patterns(count);
      for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<float>(i % 401) / 3;
        patterns[i] = all[i * 977 % all.size()];
      }
      expect_encodes<TypeParam>(values);
      expect_decodes(patterns);
    }
  }
}

TYPED_TEST(Codec, ConvertsWithinOneBuffer) {
  const Reference& format = reference<TypeParam>();
  for (const std::size_t count : {5, 64, 40001}) {
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i % 401) / 3;
    for (const std::size_t start : {std::size_t{0}, count / 2, count}) {
      std::vector<float> buffer = values;
      const std::span narrow(reinterpret_cast<TypeParam*>(buffer.data()) + start, count);
      encode(std::span(buffer), narrow);
      decode(narrow, std::span(buffer));
      for (std::size_t i = 0; i < count; ++i) {
        ASSERT_EQ(buffer[i], format.value(format.round(values[i]))) << i << " from " << start;
      }
    }
  }
}

TEST(Codec, RoundsIntegersOnce) {
  const std::vector<std::int64_t> values{16842753, -(1LL << 60) - (1LL << 52) - 1};
  std::vector<BFloat16> encoded(2);
  encode(std::span(values), std::span(encoded));
  EXPECT_EQ(encoded[0].bits(), 0x4B81);
  EXPECT_EQ(encoded[1], -0x1.02p60);
}

TEST(Codec, RefusesSpansOfDifferentLengths) {
  std::vector<float> floats(3, 7);
  std::vector<Half> halves(4, 1);
  EXPECT_THROW(encode(std::span(floats), std::span(halves)), RangeError);
  EXPECT_THROW(decode(std::span(halves), std::span(floats)), RangeError);
  EXPECT_EQ(floats, std::vector<float>(3, 7));
  EXPECT_EQ(halves, std::vector<Half>(4, 1));
}

}  // namespace
}  // namespace demi::test
