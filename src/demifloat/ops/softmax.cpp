#include "demifloat/ops/softmax.hpp"

#include "demifloat/kernels/cast.hpp"
#include "demifloat/kernels/operation.hpp"
#include "demifloat/kernels/rearrange.hpp"
#include "demifloat/kernels/reduce_powers.hpp"
#include "demifloat/kernels/reduce_sums.hpp"
#include "demifloat/ops/execute.hpp"
#include "demifloat/ops/reduce_extremes.hpp"
#include "demifloat/tensor/overlap.hpp"

namespace demi {
namespace {

using enum DType;

/// A tile in which every element has its group's value.
class Spread {
 public:
  Spread(Scratch& scratch, const GroupWalk& walk, DType dtype)
      : walk_(walk),
        size_(item_size(dtype)),
        tile_(scratch.take(padded(walk.max_count()) * size_)) {}

  void set(const std::byte* values) {
    values_ = values;
    length_ = 0;
  }

  const std::byte* tile() {
    const GroupTile& tile = walk_.tile();
    if (tile.length == length_ || (tile.groups == 1 && tile.length < length_)) return tile_;
    length_ = tile.length;
    const auto size = static_cast<std::ptrdiff_t>(size_);
    const auto groups = static_cast<std::ptrdiff_t>(tile.groups);
    const auto length = static_cast<std::ptrdiff_t>(tile.length);
    std::array<CopyAxis, 2> axes = {{{length, 0, size * (tile.is_rows ? 1 : groups)},
                                     {groups, size, size * (tile.is_rows ? length : 1)}}};
    rearrange(tile_, values_, size_, std::span(axes).first(groups == 1 ? 1 : 2));
    return tile_;
  }

 private:
  const GroupWalk& walk_;
  std::size_t size_;
  std::byte* tile_;
  const std::byte* values_ = nullptr;
  std::size_t length_ = 0;
};

Value apply(Program& program, Op op, Value a, Value b = {}) {
  return program.apply(operation(op).kernel_for(a.dtype), a.dtype, a, b);
}

/// Three passes over each batch: its largest values, its sums of powers, and the quotients.
void run(const View& source, const View& target, std::size_t axis, DType working) {
  Scratch scratch;
  GroupWalk walk(scratch, source, target, AxisSet{1} << axis, /*keeps_order=*/false);
  Extremes largest(scratch, walk, Reduction::max, /*skips_nan=*/false, working);
  Spread shifts(scratch, walk, working);
  Spread factors(scratch, walk, working);
  const Sums sums = {scratch.take<double>(padded(walk.max_groups())), {}, {}, {}, 1, false};
  const SumKernel add = sum_kernel(working, Terms::values);

  Stage power(scratch);
  Value value = cast(power, normalised(power, power.input(0, source.dtype)), working);
  const Value shift = power.input(1, working);
  value = working == float32 ? power.apply(shifted_powers, working, value, shift)
                             : apply(power, Op::exp, apply(power, Op::sub, value, shift));
  power.prepare(value, walk.max_count());
  Stage inverse(scratch);
  value = inverse.input(0, float64);
  value = apply(inverse, Op::div, inverse.constant(1, float64), value);
  inverse.prepare(cast(inverse, value, working), walk.max_groups());
  Stage quotient(scratch);
  value = quotient.input(0, working);
  value = apply(quotient, Op::mul, value, quotient.input(1, working));
  quotient.prepare(cast(quotient, value, target.dtype), walk.max_count());

  // Powers wait in the target if it can hold them, since reading them back beats computing them.
  const bool parks = !walk.has_one_tile() && target.dtype == working;
  std::byte* parked = scratch.take(padded(walk.max_count()) * item_size(working));
  const auto powers = [&] { return power.apply_to(walk.read(), walk.count(), shifts.tile()); };
  do {
    const std::size_t groups = walk.tile().groups;
    shifts.set(largest.run());
    std::memset(sums.values, 0, padded(groups) * sizeof(double));
    GroupTile tile{};
    do {
      tile = walk.tile();
      tile.data = powers();
      add(tile, sums);
      if (parks) write_box(walk.target_box(), tile.data);
    } while (walk.next_tile());

    factors.set(inverse.apply_to(sums.values, groups));
    do {
      if (parks) read_box(walk.target_box(), parked);
      if (!walk.has_one_tile()) tile.data = parks ? parked : powers();
      write_box(walk.target_box(), quotient.apply_to(tile.data, walk.count(), factors.tile()));
    } while (walk.next_tile());
  } while (walk.next_batch());
}

}  // namespace

View softmax(Host& host, const View& source, std::int64_t axis, std::optional<DType> dtype,
             const Out* out) {
  if (dtypes::complex.has(source.dtype)) {
    throw_type_error("{} values have no order; take `real` or `abs` first", {source.dtype});
  }
  const DType usual = reduced_dtype(Reduction::mean, source.dtype);
  const DType result = out != nullptr ? out->view.dtype : dtype.value_or(usual);
  if (dtype && *dtype != result) {
    throw_type_error("`out` is {}, but `dtype` is {}; give only one of them", {result, *dtype});
  }
  if (!dtypes::floating.has(result)) {
    throw_type_error("cannot give probabilities as {}; use a float dtype", {result});
  }
  const std::size_t along = checked_axis(axis, source.layout.ndim());
  const View target = result_view(host, out, result, source.shape());
  if (target.size() == 0) return target;
  const bool is_disturbed = out != nullptr && overlap_of(target, source) == Overlap::partial;
  run(is_disturbed ? copy_of(host, source) : source, target, along,
      result == float64 ? float64 : usual);
  return target;
}

}  // namespace demi
