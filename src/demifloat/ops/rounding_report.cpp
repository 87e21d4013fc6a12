#include "demifloat/ops/rounding_report.hpp"

#include <cmath>

#include "demifloat/dtype/info.hpp"
#include "demifloat/dtype/promotion.hpp"
#include "demifloat/kernels/cast.hpp"
#include "demifloat/simd/intrinsics.hpp"
#include "demifloat/tensor/walk.hpp"

namespace demi {
namespace {

using namespace simd;

// Short enough to stay in the cache between passes.
constexpr std::size_t block = 1024;

template <class V> double largest_lane(V v) {
  double largest = 0;
  for (std::size_t i = 0; i < lane_count<V>; ++i) largest = std::max<double>(largest, v[i]);
  return largest;
}

template <class V> auto sum_of_lanes(V v) {
  auto sum = v[0];
  for (std::size_t i = 1; i < lane_count<V>; ++i) sum += v[i];
  return sum;
}

class Tally {
 public:
  Tally(DType dtype, bool saturate) : info_(finfo(dtype)), saturate_(saturate) {}

  /// `rounded` was not saturated. `residuals`, if any, are what `exact` lacks of 64-bit integers.
  /// All are zero from `count` up to the granule.
  template <class T>
  void add(const std::byte* exact, const std::byte* rounded, const double* residuals,
           std::size_t count) {
    using V = Vec<T>;
    const V infinity = constant<V>(INFINITY);
    const V smallest_normal = splat<V>(static_cast<T>(info_.smallest_normal));
    Signed<V> finite = {}, nan = {}, overflowed = {}, flushed = {}, subnormal = {};  // NOLINT
    V worst = {}, worst_ratio = {};                                                  // NOLINT
    std::array<V, block / lane_count<V>> errors;
    for_each_group<lane_count<V>>(padded(count), [&](std::size_t i) {
      const V x = magnitude(load<V>(exact, i));
      const V y = magnitude(load<V>(rounded, i));
      const auto stays_finite = y < infinity;
      // A rounded value is 0 or within a factor of 2 of the value, so this is exact.
      V error = load<V>(exact, i) - load<V>(rounded, i);
      if (sizeof(T) == 8 && residuals != nullptr) error += load<V>(residuals, i);
      errors[i] = zero_unless(stays_finite, magnitude(error));
      worst = max(worst, errors[i]);
      worst_ratio = max(worst_ratio, errors[i] / x);
      finite -= as<Signed<V>>(stays_finite);
      nan -= as<Signed<V>>(x != x);  // NOLINT(misc-redundant-expression)
      overflowed -= as<Signed<V>>((x < infinity) & ~stays_finite);
      flushed -= as<Signed<V>>((y == 0) & (x != 0));
      subnormal -= as<Signed<V>>((y < smallest_normal) & (y != 0));
    });
    measured_ += sum_of_lanes(finite) - static_cast<std::int64_t>(padded(count) - count);
    report_.nan += sum_of_lanes(nan);
    report_.overflowed += sum_of_lanes(overflowed);
    report_.flushed_to_zero += sum_of_lanes(flushed);
    report_.subnormal += sum_of_lanes(subnormal);
    add_errors<V>(errors.data(), padded(count), largest_lane(worst));
    add_ratios<T>(exact, errors.data(), padded(count), largest_lane(worst_ratio));
    if (saturate_ && any(overflowed)) add_saturated<T>(exact, rounded, count);
  }

  RoundingReport finish(std::int64_t count) {
    report_.count = count;
    if (measured_ > 0) {
      report_.rms_error = std::sqrt(squares_ / static_cast<double>(measured_)) * scale_;
    }
    return report_;
  }

 private:
  // Squares are summed in units of a power of two near the largest error, so that none overflows.
  void rescale(double error) {
    if (error <= report_.max_abs_error) return;
    report_.max_abs_error = error;
    const double scale = std::max(as<double>(as<std::uint64_t>(error) >> 52 << 52), scale_);
    squares_ *= (scale_ / scale) * (scale_ / scale);
    scale_ = scale;
  }

  template <class V> void add_errors(const V* errors, std::size_t count, double worst) {
    rescale(worst);
    const F64 unit = splat<F64>(1 / scale_);
    const auto square = [unit](F64 error) { return (error * unit) * (error * unit); };
    F64 sum = {};
    for_each_group<4>(count, [&](std::size_t i) {
      if constexpr (std::is_same_v<V, F32>) {
        sum += square(promote_low(errors[i])) + square(promote_high(errors[i]));
      } else {
        sum += square(errors[2 * i]) + square(errors[(2 * i) + 1]);
      }
    });
    squares_ += sum_of_lanes(sum);
  }

  /// `rough` is the largest ratio rounded to T. Few blocks come near the record, and only those
  /// need their ratios in float64.
  template <class T>
  void add_ratios(const void* exact, const void* errors, std::size_t count, double rough) {
    double& record = report_.max_rel_error;
    if (rough < static_cast<T>(record) || rough == 0 || record >= 1) return;
    for (std::size_t i = 0; i < count; ++i) {
      record = std::max(record, std::abs(double{load<T>(errors, i)} / load<T>(exact, i)));
    }
  }

  template <class T> void add_saturated(const void* exact, const void* rounded, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const double x = std::abs(load<T>(exact, i));
      if (!std::isfinite(x) || std::isfinite(load<T>(rounded, i))) continue;
      const double error = x - info_.max;
      rescale(error);
      squares_ += (error / scale_) * (error / scale_);
      report_.max_rel_error = std::max(report_.max_rel_error, error / x);
      ++measured_;
    }
  }

  FloatInfo info_;
  bool saturate_;
  RoundingReport report_;
  std::int64_t measured_ = 0;
  double scale_ = std::numeric_limits<double>::min();
  double squares_ = 0;
};

}  // namespace

RoundingReport rounding_report(const View& values, DType dtype, bool saturate) {
  Tally tally(dtype, saturate);
  const DType wide = is_exact_cast(values.dtype, DType::float32) && dtype != DType::float64
                         ? DType::float32
                         : DType::float64;
  Scratch scratch;
  Program widen(scratch);
  Program round(scratch);
  const auto source = [&](Program& program) {
    return normalised(program, program.input(0, values.dtype));
  };
  widen.finish(cast(widen, source(widen), wide), block);
  round.finish(cast(round, cast(round, source(round), dtype), wide), block);
  if (values.size() == 0) return {};

  View view = values;
  Walk walk(scratch, {&view, 1});
  const std::size_t size = item_size(values.dtype);
  std::byte* tail = scratch.take(block * size);
  std::byte* exact = scratch.take(block * item_size(wide));
  std::byte* rounded = scratch.take(block * item_size(wide));
  const bool is_long = dtypes::integer.has(values.dtype) && size == 8;
  double* residuals = is_long ? scratch.take<double>(block) : nullptr;
  const auto add = wide == DType::float32 ? &Tally::add<float> : &Tally::add<double>;
  do {
    const std::byte* tile = walk.read(0);
    for (std::size_t start = 0; start < walk.count(); start += block) {
      const std::size_t count = std::min(block, walk.count() - start);
      const std::byte* input = tile + (start * size);
      if (count != padded(count)) {
        std::memset(tail, 0, padded(count) * size);
        input = static_cast<const std::byte*>(std::memcpy(tail, input, count * size));
      }
      for (std::size_t i = 0; is_long && i < padded(count); ++i) {
        residuals[i] = Scalar::load(values.dtype, input + (i * size)).residual();
      }
      (tally.*add)(widen.run(&input, exact, padded(count)),
                   round.run(&input, rounded, padded(count)), residuals, count);
    }
  } while (walk.next());
  return tally.finish(values.size());
}

}  // namespace demi
