#include "demifloat/ops/order.hpp"

#include "demifloat/ops/order_lines.hpp"

namespace demi {
namespace {

// In elements. Sorting a line in memory beats moving it through the host once for each digit, even
// where it outgrows the second-level cache. Shorter lines, and a stream, stay well within that.
constexpr std::int64_t longest_held_line = 128 << 10;
constexpr std::int64_t tile_length = 16 << 10;
// Lines that do not run along the storage are read at least this many side by side, if they fit.
constexpr std::int64_t strided_lines = 64;

static_assert(longest_held_line >= pattern_count);

[[gnu::noinline]] void move_last(Layout& layout, std::size_t axis) {
  for (; axis + 1 < layout.ndim(); ++axis) {
    std::swap(layout.shape[axis], layout.shape[axis + 1]);
    std::swap(layout.strides[axis], layout.strides[axis + 1]);
  }
}

void order_held_lines(const LineJob& job) {
  const Sorter& sorter = job.sorter;
  const Lines lines = {static_cast<std::size_t>(job.tiling.extents().product()),
                       static_cast<std::size_t>(job.length), static_cast<std::size_t>(job.kept)};
  job.read(job.source, 0, lines.length, sorter.values);
  sorter.sort(lines);
  if (job.result.values.storage != nullptr) sorter.gather(lines);
  job.write(job.result.values, 0, lines.kept, sorter.sorted);
  job.write(job.result.indices, 0, lines.kept, sorter.order);
}

/// The views have the ordered axis last, and are not empty.
void order_lines(Host& host, const View& source, const Ordered& result, std::int64_t kept,
                 bool is_descending) {
  Dims others = source.shape();
  const std::int64_t length = std::exchange(others[others.size() - 1], 1);
  const bool is_strided = others.product() > 1 && source.layout.strides.back() != 1;
  std::int64_t budget = longest_held_line;
  if (kept <= tile_length / 64) budget = tile_length;
  if (is_strided) budget = longest_held_line;
  const bool is_held = length <= budget;
  const std::int64_t wanted =
      std::max(tile_length, is_held && is_strided ? strided_lines * length : 0);
  const Dims tile = fit_box(others, std::min(budget, wanted) / length);
  const auto capacity = static_cast<std::size_t>(is_held ? tile.product() * length : budget);

  Scratch scratch;
  const Sorter sorter(scratch, source.dtype, is_descending, capacity);
  Tiling tiling(others, tile);
  const LineJob job = {source, result, length, kept, tiling, sorter, capacity};
  std::array<Ordered, 2> spares;
  do {
    if (is_held) {
      order_held_lines(job);
    } else if (kept <= budget / 8) {
      select_by_streaming(job);
    } else if (result.indices.storage == nullptr && sorter.size <= largest_counted_size) {
      sort_by_counting(job);
    } else {
      sort_by_digits(job, host, spares);
    }
  } while (tiling.next());
}

}  // namespace

Ordered order(Host& host, const View& x, const Ordering& ordering) {
  if (dtypes::complex.has(x.dtype)) {
    throw_type_error("{} values have no order; take their real or abs first", {x.dtype});
  }
  const std::size_t axis = checked_axis(ordering.axis, x.layout.ndim());
  const std::int64_t length = x.shape()[axis];
  const std::int64_t kept = ordering.kept.value_or(length);
  if (kept < 0 || kept > length) {
    throw_range_error("k is {}, but must be from 0 to the axis's length, {}", {kept, length});
  }
  if (ordering.wants_indices && length - 1 > std::numeric_limits<std::int32_t>::max()) {
    throw_range_error("an axis of length {} is too long for int32 indices; take slices of it",
                      {length});
  }
  Dims shape = x.shape();
  shape[axis] = kept;
  Ordered result = {ordering.wants_values ? host.allocate(x.dtype, shape) : View{},
                    ordering.wants_indices ? host.allocate(DType::int32, shape) : View{}};
  if (shape.product() == 0) return result;

  View source = x;
  Ordered moved = result;
  for (View* view : {&source, &moved.values, &moved.indices}) move_last(view->layout, axis);
  order_lines(host, source, moved, kept, ordering.is_descending);
  return result;
}

}  // namespace demi
