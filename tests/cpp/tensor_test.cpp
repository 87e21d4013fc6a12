#include <gmock/gmock.h>

#include <sstream>

#include "demifloat/demifloat.hpp"
#include "tensors.hpp"

namespace demi::test {
namespace {

using enum DType;
using ::testing::HasSubstr;

TEST(Tensor, IsMadeFromValues) {
  const Tensor x = Tensor::from<Half>({1, 2, 3, 4, 5, 6}, {-1, 3});
  EXPECT_TRUE(holds(x, float16, {1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(x.shape(), (Dims{2, 3}));
  EXPECT_EQ(x.strides(), (Dims{3, 1}));
  EXPECT_EQ(x.get<int>({-1, 0}), 4);
  EXPECT_EQ(x.data<Half>()[1].bits(), 0x4000);
  EXPECT_TRUE(holds(Tensor::zeros({2}), float64, {0, 0}));
  EXPECT_TRUE(holds(Tensor::full({2}, 0.1, float16), float16, {0.0999755859375, 0.0999755859375}));
}

TEST(Tensor, MayHaveNoAxesOrNoElements) {
  EXPECT_EQ((Tensor::full({}, 3, int8) * 2).get<int>(), 6);
  const Tensor empty = Tensor::zeros({3, 0}, float16);
  EXPECT_EQ((empty.transpose() + counting({3})).shape(), (Dims{0, 3}));
  EXPECT_TRUE(empty.slice({{2}}).data<Half>().empty());
}

TEST(Tensor, ViewsShareMemoryAndKeepItAlive) {
  std::optional<Tensor> whole = counting({2, 3});
  const Tensor column = whole->select(1, -1);
  const Tensor flat = whole->reshape({6});
  const Tensor result = add(*whole, 0, {.out = whole});
  whole.reset();
  column.assign(9);
  EXPECT_TRUE(holds(flat, int32, {0, 1, 9, 3, 4, 9}));
  EXPECT_TRUE(holds(result, int32, {0, 1, 9, 3, 4, 9}));
}

TEST(Tensor, ViewsFollowNumPy) {
  const Tensor x = counting({2, 3});
  EXPECT_TRUE(holds(x.transpose(), int32, {0, 3, 1, 4, 2, 5}));
  EXPECT_TRUE(holds(x.transpose().reshape({-1}), int32, {0, 3, 1, 4, 2, 5}));
  EXPECT_TRUE(holds(x.slice({{}, {.step = -2}}), int32, {2, 0, 5, 3}));
  EXPECT_TRUE(holds(x.slice({{-1}, {1, 100}}), int32, {4, 5}));
  EXPECT_TRUE(holds(x.slice({{1, 0}}), int32, {}));
  EXPECT_TRUE(holds(x.slice({{.step = INT64_MAX}, {.step = INT64_MIN}}), int32, {2}));
  EXPECT_TRUE(holds(x.select(0, 1).broadcast_to({2, 3}), int32, {3, 4, 5, 3, 4, 5}));
  EXPECT_TRUE(holds(counting({2, 2, 2}).transpose({1, -1, 0}), int32, {0, 4, 1, 5, 2, 6, 3, 7}));
  EXPECT_EQ(x.contiguous().data<int>().data(), x.data<int>().data());
  EXPECT_EQ(x.transpose().contiguous().data<int>()[1], 3);
}

TEST(Tensor, WritesThroughToABorrowedBuffer) {
  std::vector<Half> vertices{1, 2, 3, 4, 5, 6};
  Tensor::from_buffer(std::span(vertices), Dims{2}, Dims{3}, 1) *= 10;
  EXPECT_EQ(vertices, (std::vector<Half>{1, 20, 3, 4, 50, 6}));
  EXPECT_THROW(Tensor::from_buffer(std::span(vertices), Dims{2}, Dims{3}, 3), RangeError);
  EXPECT_THROW(Tensor::from_buffer(std::span(vertices), Dims{2}, Dims{-1}), RangeError);
  EXPECT_THROW(Tensor::from_buffer(std::span(vertices), Dims{3}, Dims{INT64_MAX}), RangeError);
  EXPECT_THROW(Tensor::from_buffer(std::span(vertices), Dims{2}, Dims{INT64_MIN}), RangeError);
}

TEST(Tensor, JoinsInTheCommonDType) {
  const Tensor a = Tensor::from<Half>({0.5, 1.5}, {2, 1});
  const Tensor b = Tensor::from<std::int16_t>({7, 8}, {2, 1});
  EXPECT_TRUE(holds(concat({a, b}), float32, {0.5, 1.5, 7, 8}));
  EXPECT_TRUE(holds(concat({a, b}, -1), float32, {0.5, 7, 1.5, 8}));
  EXPECT_EQ(stack({a, b, a}, 1).shape(), (Dims{2, 3, 1}));
  EXPECT_THROW(concat({a, a.transpose()}), RangeError);
  EXPECT_THROW(concat({}), RangeError);
}

TEST(Tensor, CastsBetweenEveryPairOfDTypes) {
  std::vector<double> values(70);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i % 9);
  for (const DType from : every_dtype()) {
    const Tensor source = Tensor::from<double>(values).astype(from);
    for (const DType to : every_dtype()) {
      SCOPED_TRACE(::testing::Message() << from << " to " << to);
      if (dtypes::complex.has(from) && to != bool_ && !dtypes::complex.has(to)) {
        EXPECT_THROW((void)source.astype(to), TypeError);
        continue;
      }
      std::vector<double> expected = values;
      if (from == bool_ || to == bool_) {
        for (double& value : expected) value = value != 0 ? 1 : 0;
      }
      EXPECT_TRUE(holds(source.astype(to), to, expected));
      EXPECT_TRUE(holds(source.astype(to, {.saturate = true}), to, expected));
    }
  }
}

TEST(Tensor, CastsOutOfRangeOnlyWhenTold) {
  const Tensor floats = Tensor::from<float>({-1e30F, -1.9F, 300, NAN});
  for (const DType to : {uint8, int16, uint32, int32, uint64, int64}) {
    EXPECT_THROW((void)floats.astype(to), RangeError) << to;
  }
  EXPECT_TRUE(holds(floats.astype(int8, {.saturate = true}), int8, {-128, -1, 127, 0}));
  EXPECT_TRUE(holds(floats.astype(uint32, {.saturate = true}), uint32, {0, 0, 300, 0}));
  EXPECT_TRUE(holds(floats.astype(int64, {.saturate = true}), int64, {-0x1p63, -1, 300, 0}));
  const Tensor integers = Tensor::from({-1, 300});
  EXPECT_TRUE(holds(integers.astype(uint8), uint8, {255, 44}));
  EXPECT_TRUE(holds(integers.astype(uint8, {.saturate = true}), uint8, {0, 255}));
  EXPECT_THROW((void)integers.astype(float16, {.casting = Casting::safe}), TypeError);
  EXPECT_THROW(integers.assign(0.5), TypeError);
}

TEST(Tensor, RefusesImpossibleShapesAndIndices) {
  const Tensor x = counting({2, 3});
  EXPECT_THROW(Tensor::zeros({-1}), RangeError);
  EXPECT_THROW(Tensor::zeros({INT64_MAX, INT64_MAX}), RangeError);
  EXPECT_THROW(Tensor::zeros(Dims::filled(33, 1)), RangeError);
  EXPECT_THROW(Tensor::from({1, 2, 3}, {2, 2}), RangeError);
  EXPECT_THROW((void)x.reshape({-1, -1}), RangeError);
  EXPECT_THROW((void)x.transpose({0, 0}), RangeError);
  EXPECT_THROW((void)x.broadcast_to({3, 3}), RangeError);
  EXPECT_THROW((void)x.slice({{.step = 0}}), RangeError);
  EXPECT_THROW((void)x.slice({{}, {}, {}}), RangeError);
  EXPECT_THROW((void)x.select(2, 0), RangeError);
  EXPECT_THROW((void)x.get<int>({0, 3}), RangeError);
  EXPECT_THROW((void)x.get<int>({0}), RangeError);
  EXPECT_THROW((void)x.data<float>(), TypeError);
  EXPECT_THROW((void)x.transpose().data<int>(), TypeError);
}

TEST(Tensor, PrintsShortestDigitsAndElidesLongAxes) {
  std::ostringstream text;
  text << Tensor::from<Half>({0.1, 65504});
  EXPECT_THAT(text.str(), ::testing::AllOf(HasSubstr("0.1,"), HasSubstr("65500")));
  const std::string large = counting({300, 300}).to_string();
  EXPECT_THAT(large, ::testing::AllOf(HasSubstr("..."), HasSubstr("89999")));
  EXPECT_LT(large.size(), 1000U);
}

TEST(Tensor, ReportsWhatRoundingLoses) {
  const Tensor values = Tensor::from<double>({2049, 1e6, 1e-9, 0x1p-20, NAN});
  const RoundingReport report = rounding_report(values.view(), float16);
  EXPECT_EQ(report.count, 5);
  EXPECT_EQ(report.max_abs_error, 1);
  EXPECT_EQ(report.max_rel_error, 1);
  EXPECT_NEAR(report.rms_error, std::sqrt(1.0 / 3), 1e-9);
  EXPECT_THAT((std::array{report.overflowed, report.flushed_to_zero, report.subnormal, report.nan}),
              ::testing::Each(1));
}

}  // namespace
}  // namespace demi::test
