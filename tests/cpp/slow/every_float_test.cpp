// Encodes all 2^32 floats through the bulk kernels.
#include <gtest/gtest.h>

#include "../reference.hpp"
#include "demifloat/api/codec.hpp"

namespace demi::test {
namespace {

template <class T> class EveryFloat : public ::testing::Test {};
TYPED_TEST_SUITE(EveryFloat, NarrowTypes, );

TYPED_TEST(EveryFloat, Encodes) {
  const Reference& format = reference<TypeParam>();
  constexpr std::uint32_t block = 1 << 12;
  std::vector<float> values(block);
  std::vector<TypeParam> encoded(block);
  for (std::uint64_t first = 0; first >> 32 == 0; first += block) {
    for (std::uint32_t i = 0; i < block; ++i) {
      values[i] = std::bit_cast<float>(static_cast<std::uint32_t>(first) + i);
    }
    for (const bool saturate : {false, true}) {
      encode(std::span(values), std::span(encoded), {.saturate = saturate});
      // A block this small has a boundary, if any, only just after its first value.
      const unsigned rest = format.round(values[1], saturate);
      ASSERT_EQ(format.round(values.back(), saturate), rest);
      unsigned wrong = encoded[0].bits() ^ format.round(values[0], saturate);
      for (std::uint32_t i = 1; i < block; ++i) wrong |= encoded[i].bits() ^ rest;
      ASSERT_EQ(wrong, 0U) << "in the block from " << std::hexfloat << values[0];
    }
  }
}

}  // namespace
}  // namespace demi::test
