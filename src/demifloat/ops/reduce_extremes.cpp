#include "demifloat/ops/reduce_extremes.hpp"

#include "demifloat/kernels/cast.hpp"
#include "demifloat/kernels/operation.hpp"
#include "demifloat/kernels/rearrange.hpp"

namespace demi {
namespace {

using enum DType;

constexpr std::uint64_t raised_true = 1 << 8;

Value truth_of(Program& program, Value value, bool is_nan_false) {
  const Value truth = cast(program, value, bool_);
  if (!is_nan_false) return truth;
  const Value is_number =
      program.apply(operation(Op::eq).kernel_for(value.dtype), bool_, value, value);
  return program.apply(operation(Op::minimum).kernel_for(uint8), bool_, truth, is_number);
}

}  // namespace

Extremes::Extremes(Scratch& scratch, GroupWalk& walk, Reduction reduction, bool skips_nan,
                   DType result)
    : walk_(walk),
      dtype_(reduction >= Reduction::any ? bool_ : walk.dtype()),
      search_{reduction == Reduction::max || reduction == Reduction::argmax ||
                  reduction == Reduction::any,
              skips_nan && kind_of(walk.dtype()) >= Kind::floating, finds_index(reduction)},
      leaders_{{dtype_, search_},
               scratch.take<std::int64_t>(padded(walk.max_groups())),
               scratch.take<std::int64_t>(padded(walk.max_groups()))},
      input_(scratch),
      output_(scratch) {
  const bool is_raised = item_size(dtype_) == 1;
  Value value = normalised(input_, input_.input(0, walk.dtype()));
  if (dtype_ == bool_) value = truth_of(input_, value, search_.skips_nan && search_.is_largest);
  input_.prepare(is_raised ? input_.apply(raise_bytes, uint16, value) : value, walk.max_count());

  value = output_.input(0, search_.wants_index ? int64 : is_raised ? uint16 : dtype_);
  if (is_raised && !search_.wants_index) {
    value = normalised(output_, cast(output_, value, uint8).as(dtype_));
  }
  output_.prepare(cast(output_, value, result), walk.max_groups());
}

bool Extremes::is_settled() const {
  if (dtype_ != bool_ || walk_.tile().groups > 1) return false;
  const std::uint64_t winner = search_.is_largest ? raised_true : 0;
  return simd::load<std::uint16_t>(leaders_.keys) ==
         static_cast<std::uint16_t>(winner ^ leaders_.map.flip);
}

const std::byte* Extremes::run() {
  const std::size_t groups = walk_.tile().groups;
  const std::size_t size = std::max<std::size_t>(item_size(dtype_), 2);
  const SearchKernels& kernels = search_kernels(size);
  fill(static_cast<std::byte*>(leaders_.keys),
       reinterpret_cast<const std::byte*>(&leaders_.map.start), size, padded(groups));
  // A group of nothing but the worst number never improves on its start, and has it at index 0.
  if (search_.wants_index) {
    std::memset(leaders_.indices, search_.skips_nan ? -1 : 0, groups * sizeof(std::int64_t));
  }
  if (walk_.length() > 0) {
    do {
      if (is_settled()) continue;
      GroupTile tile = walk_.tile();
      tile.data = input_.apply_to(walk_.read(), walk_.count());
      (search_.wants_index ? kernels.find_index : kernels.find_key)(tile, leaders_);
    } while (walk_.next_tile());
  }
  if (!search_.wants_index) {
    kernels.to_patterns(leaders_, groups, item_size(dtype_) == 1 ? 8 : 0);
    return output_.apply_to(leaders_.keys, groups);
  }
  const std::span indices(leaders_.indices, search_.skips_nan ? groups : 0);
  if (std::find(indices.begin(), indices.end(), -1) != indices.end()) {
    throw_range_error("skipNaN left no values, so there is no index to give");
  }
  return output_.apply_to(leaders_.indices, groups);
}

}  // namespace demi
