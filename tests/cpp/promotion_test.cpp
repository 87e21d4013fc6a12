#include "demifloat/dtype/promotion.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "demifloat/dtype/info.hpp"

namespace demi::test {
namespace {

using enum DType;

struct Row {
  std::string_view name;
  std::vector<std::string_view> cells;
};

/// NumPy's answers for its 14 dtypes.
struct Table {
  Row dtypes;
  /// By casting: the dtypes that each may be cast to.
  std::vector<std::vector<Row>> can_cast;
  std::vector<Row> result_type;
};

const Table numpy =
#include "promotion_table.inc"
    ;

DType named(std::string_view name) {
  const auto found = std::find(dtype_names.begin(), dtype_names.end(), name);
  EXPECT_NE(found, dtype_names.end()) << name;
  return static_cast<DType>(found - dtype_names.begin());
}

TEST(Promotion, CanCastMatchesEveryCellOfNumPys) {
  int cells = 0;
  for (const Casting casting :
       {Casting::no, Casting::equiv, Casting::safe, Casting::same_kind, Casting::unsafe}) {
    for (const auto& [from, allowed] : numpy.can_cast.at(static_cast<std::size_t>(casting))) {
      for (const std::string_view to : numpy.dtypes.cells) {
        EXPECT_EQ(can_cast(named(from), named(to), casting),
                  std::count(allowed.begin(), allowed.end(), to) == 1)
            << from << " to " << to << " under " << static_cast<int>(casting);
        ++cells;
      }
    }
  }
  EXPECT_EQ(cells, 980);
}

TEST(Promotion, ResultTypeMatchesEveryCellOfNumPys) {
  int cells = 0;
  for (const auto& [a, results] : numpy.result_type) {
    for (std::size_t i = 0; i < results.size(); ++i, ++cells) {
      const std::string_view b = numpy.dtypes.cells[i];
      EXPECT_EQ(name_of(result_type(named(a), named(b))), results[i]) << a << " with " << b;
    }
  }
  EXPECT_EQ(cells, 196);
}

TEST(Promotion, CoversTheTypesThatNumPyLacks) {
  static_assert(result_type(bfloat16, int8) == bfloat16);
  static_assert(result_type(bfloat16, float16) == float32);
  static_assert(result_type(bfloat16, int16) == float32);
  static_assert(result_type(bfloat16, int32) == float64);
  static_assert(result_type(float8_e4m3fn, float8_e5m2) == float16);
  static_assert(result_type(float8_e4m3fn, bool_) == float8_e4m3fn);
  static_assert(result_type(float8_e4m3fn, uint8) == float16);
  static_assert(can_cast(float8_e5m2, bfloat16) && !can_cast(float8_e5m2, float8_e4m3fn));
  static_assert(can_cast(float64, float8_e5m2, Casting::same_kind));
}

TEST(Promotion, IsNotFoldedPairwise) {
  static_assert(result_type(uint8, int8, float16) == float16);
  static_assert(result_type(float16, int8, uint8) == float16);
  static_assert(result_type(result_type(uint8, int8), float16) == float32);
}

TEST(Promotion, DescribesDTypes) {
  constexpr FloatInfo half = finfo(float16);
  static_assert(half.bits == 16 && half.exponent_bits == 5 && half.mantissa_bits == 10);
  static_assert(half.eps == 0x1p-10 && half.max == 65504 && half.min == -65504);
  static_assert(half.smallest_normal == 0x1p-14 && half.smallest_subnormal == 0x1p-24);
  static_assert(iinfo(int64).min == INT64_MIN && iinfo(uint64).max == UINT64_MAX);
  EXPECT_THROW(finfo(int8), TypeError);
  EXPECT_THROW(iinfo(float16), TypeError);
}

}  // namespace
}  // namespace demi::test
