#include "demifloat/ops/reduce_totals.hpp"

#include "demifloat/kernels/cast.hpp"
#include "demifloat/kernels/cast_loops.hpp"
#include "demifloat/kernels/operation.hpp"

namespace demi {
namespace {

using namespace simd;
using enum DType;

/// The dtype that the kernels get, part by part.
DType working_dtype(DType input, DType result) {
  if (dtypes::integer.has(result)) return dtypes::unsigned_integer.has(input) ? uint64 : int64;
  if (input == float16) return float16;
  return is_exact_cast(component_of(input), float32) ? float32 : float64;
}

/// A complex number is left out whole, so a NaN in one part goes into both.
Value spread_nan(Program& program, Value value) {
  const Value is_nan = program.apply(operation(Op::isnan).kernel_for(value.dtype), bool_, value);
  const Value nan = program.constant(std::complex<double>(NAN, NAN), value.dtype);
  return program.apply(operation(Op::where).kernel_for(value.dtype), value.dtype, is_nan, nan,
                       value);
}

}  // namespace

Totals::Totals(Scratch& scratch, GroupWalk& walk, Reduction reduction, const ReduceOptions& options,
               DType result)
    : walk_(walk),
      reduction_(reduction),
      ddof_(static_cast<double>(options.ddof)),
      parts_(dtypes::complex.has(walk.dtype()) ? 2 : 1),
      working_(working_dtype(walk.dtype(), result)),
      input_(scratch),
      output_(scratch) {
  const std::size_t room = padded(walk.max_groups()) * parts_;
  auto* arrays = scratch.take<double>(5 * room);
  centres_ = arrays + (3 * room);
  results_ = arrays + (4 * room);
  sums_ = {arrays, arrays + room, arrays + (2 * room), centres_, 1, options.skip_nan};
  if (reduction > Reduction::mean) std::memset(centres_, 0, room * sizeof(double));

  Value value = normalised(input_, input_.input(0, walk.dtype()));
  if (parts_ == 1) {
    value = cast(input_, value, working_);
  } else if (options.skip_nan) {
    value = spread_nan(input_, value);
  }
  input_.prepare(value, walk.max_count());

  const bool stays_complex = parts_ == 2 && reduction <= Reduction::mean;
  const DType total = dtypes::integer.has(working_) ? working_
                      : stays_complex               ? complex128
                                                    : float64;
  output_.prepare(cast(output_, output_.input(0, total), result), walk.max_groups());
}

const std::byte* Totals::run() {
  entries_ = walk_.tile().groups * parts_;
  switch (reduction_) {
    case Reduction::sum: add_up(Terms::values); break;
    case Reduction::mean: find_means(); break;
    case Reduction::norm: find_norms(); break;
    default: find_variances();
  }
  return output_.apply_to(reduction_ <= Reduction::mean ? sums_.values : results_,
                          walk_.tile().groups);
}

void Totals::add_up(Terms terms) {
  const std::size_t bytes = padded(entries_) * sizeof(double);
  std::memset(sums_.values, 0, bytes);
  if (terms != Terms::values) std::memset(sums_.squares, 0, bytes);
  if (sums_.skips_nan) std::memset(sums_.skipped, 0, bytes);
  if (walk_.length() == 0) return;
  const SumKernel kernel = sum_kernel(working_, terms);
  do {
    GroupTile tile = walk_.tile();
    tile.data = input_.apply_to(walk_.read(), walk_.count());
    tile.groups = entries_;
    kernel(tile, sums_);
  } while (walk_.next_tile());
}

F64 Totals::counts(std::size_t pair) const {
  const F64 all = splat<F64>(static_cast<double>(walk_.length()));
  return sums_.skips_nan ? all - load<F64>(sums_.skipped, pair) : all;
}

void Totals::find_means() {
  add_up(Terms::values);
  for_each_group<2>(entries_, [&](std::size_t i) {
    store(sums_.values, i, load<F64>(sums_.values, i) / counts(i));
  });
}

void Totals::find_variances() {
  // Narrow floats need no centre, and so no first pass. Their variance is small beside their mean
  // only where they have much the same exponent, and then float64 adds their squares exactly.
  if (!dtypes::narrow_float.has(walk_.dtype())) {
    find_means();
    if (working_ == float64) {
      std::memcpy(centres_, sums_.values, entries_ * sizeof(double));
    } else {
      cast_loops::demote_doubles(centres_, sums_.values, nullptr, nullptr, entries_);
    }
  }
  add_up(Terms::moments);
  for_each_group<2>(entries_, [&](std::size_t i) {
    const F64 count = counts(i);
    const F64 sum = load<F64>(sums_.values, i);
    // The sums move to a centre near the mean that has 12 bits, so that these products are exact.
    const F64 mean = sum / count;
    const F64 centre = as<F64>(bits(mean) & constant<U64>(~std::uint64_t{0} << 41));
    const F64 rest = sum - (count * centre);
    const F64 squares = (load<F64>(sums_.squares, i) - (centre * sum)) - (centre * rest);
    const F64 spread = max(squares - (rest * (rest / count)), F64{});
    store(results_, i, spread / max(count - splat<F64>(ddof_), F64{}));
  });
  add_parts(results_);
  if (reduction_ == Reduction::std) take_roots(results_);
}

void Totals::find_norms() {
  const auto add_squares = [&](double scale) {
    sums_.scale = scale;
    add_up(Terms::squares);
    add_parts(sums_.squares);
  };
  const std::size_t groups = walk_.tile().groups;
  add_squares(1);
  take_roots(sums_.squares);
  if (component_of(walk_.dtype()) != float64) return;
  // Squares that overflowed or underflowed are added up again on another scale.
  for (const double scale : {0x1p-600, 0x1p600}) {
    bool is_added = false;
    for (std::size_t i = 0; i < groups; ++i) {
      if (!(scale < 1 ? results_[i] == INFINITY : results_[i] < 0x1p-450)) continue;
      if (!std::exchange(is_added, true)) add_squares(scale);
      results_[i] = std::sqrt(sums_.squares[i]) / scale;
    }
  }
}

void Totals::take_roots(const double* squares) {
  operation(Op::sqrt).kernel_for(float64)(results_, squares, nullptr, nullptr, walk_.tile().groups);
}

void Totals::add_parts(double* entries) const {
  if (parts_ == 1) return;
  for_each_group<1>(entries_ / 2,
                    [&](std::size_t i) { entries[i] = entries[2 * i] + entries[(2 * i) + 1]; });
}

}  // namespace demi
