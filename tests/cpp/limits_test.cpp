#include "demifloat/number/limits.hpp"

#include <gtest/gtest.h>

namespace demi {
namespace {

TEST(Limits, HalfHasThePatternsOfBinary16) {
  using Limits = std::numeric_limits<Half>;
  EXPECT_EQ(Limits::min().bits(), 0x0400);
  EXPECT_EQ(Limits::lowest().bits(), 0xFBFF);
  EXPECT_EQ(Limits::max().bits(), 0x7BFF);
  EXPECT_EQ(Limits::epsilon().bits(), 0x1400);
  EXPECT_EQ(Limits::round_error().bits(), 0x3800);
  EXPECT_EQ(Limits::infinity().bits(), 0x7C00);
  EXPECT_EQ(Limits::quiet_NaN().bits(), 0x7E00);
  EXPECT_EQ(Limits::signaling_NaN().bits(), 0x7D00);
  EXPECT_EQ(Limits::denorm_min().bits(), 0x0001);
}

}  // namespace
}  // namespace demi
