#include <gmock/gmock.h>

#include "demifloat/demifloat.hpp"
#include "tensors.hpp"

namespace demi::test {
namespace {

using enum DType;

Tensor of(DType dtype, const std::vector<double>& values) {
  return Tensor::from<double>(values).astype(dtype);
}

/// `exact` as a value of `dtype`. Only the narrow floats and float32 round what these tests
/// compute.
double rounded(DType dtype, double exact) {
  const auto through = [&](const Reference& format) { return format.value(format.round(exact)); };
  switch (dtype) {
    case float16: return through(reference<Half>());
    case bfloat16: return through(reference<BFloat16>());
    case float8_e4m3fn: return through(reference<Float8E4M3FN>());
    case float8_e5m2: return through(reference<Float8E5M2>());
    case float32:
    case complex64: return static_cast<float>(exact);
    default: return exact;
  }
}

class EveryDType : public ::testing::TestWithParam<DType> {
 protected:
  /// Checks a result against `model` at each pair of `a` and `b`.
  void expect(const Tensor& got, DType dtype, double (*model)(double, double)) const {
    std::vector<double> expected;
    expected.reserve(left.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      expected.push_back(rounded(dtype, model(left[i], right[i])));
    }
    EXPECT_TRUE(holds(got, dtype, expected));
  }

  static std::vector<double> cycle(const std::vector<double>& period) {
    std::vector<double> values(70);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = period[i % period.size()];
    return values;
  }

  const DType type = GetParam();
  const std::vector<double> left = cycle({4, 5, 6, 7, 8});
  const std::vector<double> right = cycle({1, 2, 4});
  const Tensor a = of(type, left);
  const Tensor b = of(type, right);
};

#define MODEL(expression)                                    \
  []([[maybe_unused]] double x, [[maybe_unused]] double y) { \
    return static_cast<double>(expression);                  \
  }

TEST_P(EveryDType, Computes) {
  const bool is_integer = dtypes::integer.has(type);
  expect(a + b, type, MODEL(x + y));
  expect(a - b, type, MODEL(x - y));
  expect(a * b, type, MODEL(x * y));
  expect(a / b, is_integer ? float64 : type, MODEL(x / y));
  expect(9 - a, type, MODEL(9 - x));
  expect(a == b, bool_, MODEL(x == y));
  expect(a != 5, bool_, MODEL(x != 5));
  expect(where(a == 6, a, b), type, MODEL(x == 6 ? x : y));
  if (dtypes::complex.has(type)) {
    EXPECT_THROW(static_cast<void>(a < b), TypeError);
    EXPECT_THROW(a % b, TypeError);
    return;
  }
  expect(a % b, type, MODEL(std::fmod(x, y)));
  expect(b < 2, bool_, MODEL(y < 2));
  expect(a <= b, bool_, MODEL(x <= y));
  expect(a > b, bool_, MODEL(x > y));
  expect(6 >= a, bool_, MODEL(6 >= x));
  expect(minimum(a, b), type, MODEL(y));
  expect(maximum(a, 6), type, MODEL(std::max(x, 6.0)));
  expect(clip(a, 5, 7), type, MODEL(std::clamp(x, 5.0, 7.0)));
  expect(pow(b, 3), type, MODEL(y * y * y));
  expect(sqrt(a), is_integer ? float64 : type, MODEL(std::sqrt(x)));
  expect(log2(b), is_integer ? float64 : type, MODEL(std::log2(y)));
}

TEST_P(EveryDType, HasBitwiseOperatorsOnlyForIntegers) {
  if (!dtypes::integer.has(type)) {
    EXPECT_THROW(a & b, TypeError);
    EXPECT_THROW(~a, TypeError);
    return;
  }
  expect(a & b, type, MODEL(static_cast<int>(x) & static_cast<int>(y)));
  expect(a | b, type, MODEL(static_cast<int>(x) | static_cast<int>(y)));
  expect(a ^ b, type, MODEL(static_cast<int>(x) ^ static_cast<int>(y)));
  expect(~a & 15, type, MODEL(15 - x));
}

std::vector<DType> numeric_dtypes() {
  std::vector<DType> all = every_dtype();
  std::erase(all, bool_);
  return all;
}

INSTANTIATE_TEST_SUITE_P(, EveryDType, ::testing::ValuesIn(numeric_dtypes()),
                         ::testing::PrintToStringParamName());

TEST(Operators, BoolsAddAndMultiplyAsOrAndAnd) {
  const Tensor a = Tensor::from({false, false, true, true});
  const Tensor b = Tensor::from({false, true, false, true});
  EXPECT_EQ((a + b).to_vector<bool>(), (std::vector{false, true, true, true}));
  EXPECT_TRUE(holds(a * ~b, bool_, {0, 0, 1, 0}));
  EXPECT_TRUE(holds(a + 1, int64, {1, 1, 2, 2}));
  EXPECT_THROW(a - b, TypeError);
  EXPECT_THROW(-a, TypeError);
}

TEST(Operators, ScalarsAreWeakAndNotRoundedFirst) {
  EXPECT_TRUE(holds(of(float16, {0, 0.5}) * 70000, float16, {0, 35008}));
  EXPECT_TRUE(holds(2049 - of(float16, {1}), float16, {2048}));
  EXPECT_TRUE(holds(of(float16, {3}) * 0.1, float16, {0.300048828125}));
  EXPECT_TRUE(holds(Half(2) * of(bfloat16, {3}), bfloat16, {6}));
  EXPECT_TRUE(holds(2.5 - of(int32, {1}), float64, {1.5}));
  EXPECT_TRUE(holds(3 / of(int32, {2}), float64, {1.5}));
  EXPECT_TRUE(holds(of(float16, {2}) * std::complex(1.5, 0.0), complex64, {3}));
  EXPECT_THROW(of(uint8, {1}) + 300, RangeError);
}

TEST(Operators, CompareExactlyWhereRoundingWouldMislead) {
  EXPECT_TRUE(holds(of(float16, {0.1}) == 0.1, bool_, {1}));
  EXPECT_TRUE(holds(of(float16, {0}) < 1e-10, bool_, {1}));
  EXPECT_TRUE(holds(of(float16, {infinity}) == 70000, bool_, {0}));
  EXPECT_TRUE(holds(of(uint8, {250}) < 300, bool_, {1}));
  const Tensor top = Tensor::from<std::int64_t>({INT64_MAX, -1});
  EXPECT_TRUE(holds(top < Tensor::from<std::uint64_t>({1ULL << 63, UINT64_MAX}), bool_, {1, 1}));
  EXPECT_TRUE(holds(top == INT64_MAX - 1, bool_, {0, 0}));
}

TEST(Operators, IntegersWrap) {
  EXPECT_TRUE(holds(of(int8, {100}) * 2, int8, {-56}));
  EXPECT_TRUE(holds(of(int32, {0x1p31 - 1}) + 1, int32, {-0x1p31}));
  EXPECT_TRUE(holds(-of(int64, {-0x1p63}), int64, {-0x1p63}));
  EXPECT_TRUE(holds(abs(of(int32, {-0x1p31})), int32, {-0x1p31}));
  EXPECT_TRUE(holds(pow(of(uint16, {65535}), 3), uint16, {65535}));
  EXPECT_TRUE(holds(pow(of(int64, {2}), 64), int64, {0}));
}

TEST(Operators, RemainderTakesTheDivisorsSign) {
  EXPECT_TRUE(holds(of(int8, {-7, 7}) % of(int8, {3, -3}), int8, {2, -2}));
  EXPECT_TRUE(holds(of(int32, {-0x1p31}) % -1, int32, {0}));
  EXPECT_TRUE(holds(of(int64, {-0x1p63}) % -1, int64, {0}));
  EXPECT_TRUE(holds(of(float32, {0x1p31}) % 7, float32, {2}));
  EXPECT_TRUE(holds(of(float16, {60000, -4, -1, 1}) % of(float16, {7, 2, infinity, 0}), float16,
                    {3, 0, infinity, not_a_number}));
}

TEST(Operators, CompoundAssignmentsWriteInPlace) {
  const Tensor x = counting({2, 2});
  const Tensor alias = x.reshape({4});
  x += 5;
  x *= Tensor::from({2, 3});
  x -= 1;
  x %= 10;
  EXPECT_TRUE(holds(alias, int32, {9, 7, 3, 3}));
  x.select(0, 1) |= 8;
  x &= 14;
  x ^= 1;
  EXPECT_TRUE(holds(alias, int32, {9, 7, 11, 11}));
  EXPECT_THROW(x /= 2, TypeError);
  EXPECT_THROW(x.select(0, 0) += x, RangeError);
  EXPECT_TRUE(holds(of(float16, {3}) /= 2, float16, {1.5}));
}

TEST(Operators, TakeOptions) {
  const Tensor x = of(float16, {300});
  EXPECT_TRUE(holds(mul(x, x, {.out = of(float32, {0})}), float32, {90000}));
  EXPECT_TRUE(holds(mul(x, x, {.dtype = float64}), float64, {90000}));
  EXPECT_TRUE(holds(mul(x, x, {.saturate = true}), float16, {65504}));
  EXPECT_TRUE(holds(div(x, 7, {.out = of(int8, {0}), .casting = Casting::unsafe}), int8, {42}));
  EXPECT_THROW(add(x, 1, {.out = x.broadcast_to({2})}), RangeError);
}

TEST(Operators, LeaveOutUnchangedWhenALateValueFails) {
  const Tensor out = Tensor::full({50000}, 7, int32);
  const Tensor divisors = 49999 - counting({50000});
  EXPECT_THROW(out %= divisors, RangeError);
  EXPECT_THROW(out.assign(1 / divisors, {.casting = Casting::unsafe}), RangeError);
  EXPECT_EQ(out.to_vector<int>(), std::vector(50000, 7));
}

TEST(Operators, SayWhichShapesDoNotBroadcast) {
  const auto mismatch = [] { return counting({2, 3}) + counting({4}); };
  EXPECT_THAT(mismatch,
              ::testing::ThrowsMessage<RangeError>(::testing::HasSubstr("[2, 3] and [4]")));
}

template <class T> class Functions : public ::testing::Test {};
TYPED_TEST_SUITE(Functions, NarrowTypes, );

TYPED_TEST(Functions, RoundWhatTheCLibraryGivesForEveryInput) {
  using Function = Tensor (*)(const Tensor&, const Options&);
  const std::vector<std::pair<Function, double (*)(double)>> functions{
      {abs, std::abs},   {sqrt, std::sqrt},   {exp, std::exp},     {log, std::log},
      {log2, std::log2}, {sin, std::sin},     {cos, std::cos},     {tanh, std::tanh},
      {ceil, std::ceil}, {floor, std::floor}, {trunc, std::trunc}, {rint, std::rint}};
  const Reference& format = reference<TypeParam>();
  const Tensor inputs = Tensor::from<TypeParam>(every_pattern<TypeParam>());
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const Tensor results = functions[i].first(inputs, {});
    unsigned bits = 0;
    for (const TypeParam got : results.data<TypeParam>()) {
      const double x = format.value(bits++);
      ASSERT_TRUE(same(got, format.value(format.round(functions[i].second(x)))))
          << "function " << i << " of " << x;
    }
  }
}

}  // namespace
}  // namespace demi::test
