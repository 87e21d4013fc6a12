#include "demifloat/ops/reduce.hpp"

#include "demifloat/ops/reduce_extremes.hpp"
#include "demifloat/ops/reduce_totals.hpp"

namespace demi {
namespace {

using enum DType;

constexpr AxisSet all_axes = ~AxisSet{0};

bool adds_up(Reduction reduction) { return reduction <= Reduction::norm; }
bool needs_order(Reduction reduction) { return !adds_up(reduction) && reduction < Reduction::any; }

AxisSet checked_axes(const Axes& axes, std::size_t ndim) {
  if (!axes.list) return all_axes;
  AxisSet set = 0;
  for (const std::int64_t axis : *axes.list) {
    const AxisSet bit = AxisSet{1} << checked_axis(axis, ndim);
    if ((set & bit) != 0) throw_range_error("`axis` {} names an axis twice", {*axes.list});
    set |= bit;
  }
  return set;
}

/// `length` is the number of elements that each result comes from.
DType checked_dtype(Reduction reduction, DType input, const ReduceOptions& options,
                    std::int64_t length) {
  if (needs_order(reduction) && dtypes::complex.has(input)) {
    throw_type_error("{} values have no order; take `real` or `abs` first", {input});
  }
  const DType usual = reduced_dtype(reduction, input);
  const DType dtype = options.dtype.value_or(usual);
  // An index or a count is never negative, so it suits unsigned dtypes too.
  const bool counts = finds_index(reduction) || (reduction == Reduction::sum && input == bool_);
  if (kind_of(dtype) < (counts ? Kind::unsigned_integer : kind_of(usual)) ||
      (finds_index(reduction) && !dtypes::integer.has(dtype))) {
    throw_type_error("cannot give the {} result as {}; convert it with `astype`", {usual, dtype});
  }
  if (options.ddof < 0) throw_range_error("`ddof` is {}, but cannot be negative", {options.ddof});
  if (needs_order(reduction) && length == 0) {
    throw_range_error("there are no values to choose from, as an axis has length 0");
  }
  return dtype;
}

/// Returns the last batch's results, which are all there is of a target without storage.
const std::byte* run(Scratch& scratch, Reduction reduction, const View& source, const View& target,
                     AxisSet axes, const ReduceOptions& options) {
  GroupWalk walk(scratch, source, target, axes, finds_index(reduction));
  const auto run_batches = [&](auto&& reducer) {
    const std::byte* results = nullptr;
    do {
      results = reducer.run();
      if (target.storage == nullptr) break;
      walk.write_results(results);
    } while (walk.next_batch());
    return results;
  };
  return adds_up(reduction)
             ? run_batches(Totals(scratch, walk, reduction, options, target.dtype))
             : run_batches(Extremes(scratch, walk, reduction, options.skip_nan, target.dtype));
}

}  // namespace

DType reduced_dtype(Reduction reduction, DType input) {
  if (finds_index(reduction)) return int32;
  if (!adds_up(reduction)) return needs_order(reduction) ? input : bool_;
  if (dtypes::narrow_float.has(input)) return float32;
  if (!dtypes::integral.has(input))
    return reduction <= Reduction::mean ? input : component_of(input);
  if (reduction != Reduction::sum) return float64;
  return dtypes::unsigned_integer.has(input) ? uint64 : int64;
}

View reduce(Host& host, Reduction reduction, const View& source, const ReduceOptions& options) {
  const std::size_t ndim = source.layout.ndim();
  const AxisSet axes = checked_axes(options.axis, ndim);
  View target = source;
  Dims shape;
  std::int64_t length = 1;
  std::int64_t groups = 1;
  for (std::size_t axis = ndim; axis-- > 0;) {
    const bool is_reduced = ((axes >> axis) & 1U) != 0;
    const std::int64_t extent = source.shape()[axis];
    target.layout.strides[axis] = is_reduced ? 0 : groups;
    (is_reduced ? length : groups) *= extent;
    if (!is_reduced || options.keep_dims) shape.insert(0, is_reduced ? 1 : extent);
  }
  target.dtype = checked_dtype(reduction, source.dtype, options, length);
  if (finds_index(reduction) && static_cast<double>(length - 1) > traits(target.dtype).max) {
    throw_range_error("{} cannot index {} values; pass dtype: 'int64'", {target.dtype, length});
  }
  const View result = host.allocate(target.dtype, shape);
  target.storage = result.storage;
  target.layout.offset = 0;
  Scratch scratch;
  if (groups > 0) run(scratch, reduction, source, target, axes, options);
  return result;
}

Reduced reduce_to_scalar(Reduction reduction, const View& source, const ReduceOptions& options) {
  DType dtype = checked_dtype(reduction, source.dtype, options, source.size());
  if (dtypes::complex.has(dtype)) dtype = complex128;
  if (finds_index(reduction) || (adds_up(reduction) && dtypes::floating.has(dtype)))
    dtype = float64;
  Scratch scratch;
  const View nowhere = {nullptr, dtype, source.layout};
  return {dtype, Scalar::load(dtype, run(scratch, reduction, source, nowhere, all_axes, options))};
}

}  // namespace demi
