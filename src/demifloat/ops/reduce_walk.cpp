#include "demifloat/ops/reduce_walk.hpp"

#include <cstdlib>

namespace demi {
namespace {

// Kernels go down a tile's columns a vector at a time, so it should stay in the cache.
constexpr std::int64_t tile_elements = 16 << 10;
// Where a tile holds only pieces of the storage's rows, memory delivers long ones much sooner.
constexpr std::int64_t pieced_elements = 64 << 10;
// For a tile that cuts across the storage's rows, so that it still gets long pieces of them.
constexpr std::int64_t crosswise_elements = 256 << 10;
// A shorter row is not worth summing across a vector's lanes, so it is read as a column.
constexpr std::int64_t shortest_row = 32;
// Enough of a column to pay for loading and storing its state.
constexpr std::int64_t shortest_column = 16;

/// Broadcast axes count as the slowest.
std::uint64_t slowness(std::int64_t stride) {
  return static_cast<std::uint64_t>(std::abs(stride) - 1);
}

std::byte* take_tile(Scratch& scratch, std::size_t count, DType dtype) {
  return scratch.take((padded(count) + granule) * item_size(dtype));
}

void append_axis(Layout& to, const Layout& from, std::size_t axis) {
  to.shape.push_back(from.shape[axis]);
  to.strides.push_back(from.strides[axis]);
}

}  // namespace

GroupWalk::GroupWalk(Scratch& scratch, const View& source, const View& target, AxisSet axes,
                     bool keeps_order)
    : views_{source, target} {
  arrange(axes, keeps_order);
  origin_ = Dims::filled(box_.size(), 0);
  extents_ = box_;
  measure();
  max_groups_ = tile_.groups;
  max_count_ = count();
  has_one_tile_ = static_cast<std::int64_t>(tile_.length) >= length_;
  buffer_ = take_tile(scratch, max_count_, source.dtype);
  tile_.data = buffer_;
}

/// Puts the axes within groups after those across them, for rows, or else before them.
void GroupWalk::arrange(AxisSet axes, bool keeps_order) {
  std::array<View, 2> across;
  std::array<View, 2> within;
  for (std::size_t axis = 0; axis < views_[0].layout.ndim(); ++axis) {
    const bool is_within = ((axes >> axis) & 1U) != 0;
    const std::int64_t length = views_[0].shape()[axis];
    if (is_within) length_ *= length;
    if (length <= 1) continue;
    for (std::size_t i = 0; i < 2; ++i) {
      append_axis((is_within ? within : across)[i].layout, views_[i].layout, axis);
    }
  }
  const Layout& outer = across[0].layout;
  const Layout& inner = within[0].layout;
  if (outer.ndim() > 0) {
    follow_storage(across);
    merge_axes(across);
  }
  if (!keeps_order) follow_storage(within);
  if (inner.ndim() > 1) merge_axes(within);

  // The parts of complex numbers are columns of their own.
  tile_.is_rows =
      !dtypes::complex.has(dtype()) &&
      (outer.ndim() == 0 || (inner.ndim() > 0 && inner.shape.back() >= shortest_row &&
                             slowness(inner.strides.back()) < slowness(outer.strides.back())));
  const auto& first = tile_.is_rows ? across : within;
  const auto& second = tile_.is_rows ? within : across;
  for (std::size_t i = 0; i < 2; ++i) {
    Layout& layout = views_[i].layout;
    layout.offset += first[i].layout.offset + second[i].layout.offset;
    layout.shape = first[i].layout.shape;
    layout.strides = first[i].layout.strides;
    for (std::size_t axis = 0; axis < second[i].layout.ndim(); ++axis) {
      append_axis(layout, second[i].layout, axis);
    }
  }
  const Dims& shape = views_[0].shape();
  const std::size_t split = first[0].layout.ndim();
  (tile_.is_rows ? across_ : within_) = {0, split};
  (tile_.is_rows ? within_ : across_) = {split, shape.size()};

  if (shape.product() <= tile_elements) {
    box_ = shape;
  } else if (tile_.is_rows) {
    const std::size_t last = inner.ndim() - 1;
    const bool is_crosswise =
        last > 0 && slowness(inner.strides[last - 1]) < slowness(inner.strides[last]);
    box_ = fit_box(shape, is_crosswise ? crosswise_elements : tile_elements);
  } else {
    const std::int64_t rows = tile_elements / (outer.ndim() > 0 ? outer.shape.back() : 1);
    Dims at_least = fit_box(
        inner.shape, std::max(rows, length_ < shortest_row ? shortest_row : shortest_column));
    while (at_least.size() < shape.size()) at_least.push_back(1);
    box_ = fit_box(shape, rows < shortest_column ? pieced_elements : tile_elements, at_least);
  }
}

void GroupWalk::measure() {
  tile_.groups = 1;
  tile_.length = 1;
  offsets_ = {views_[0].layout.offset, views_[1].layout.offset};
  for (std::size_t axis = 0; axis < extents_.size(); ++axis) {
    const bool is_across = axis >= across_.first && axis < across_.end;
    (is_across ? tile_.groups : tile_.length) *= static_cast<std::size_t>(extents_[axis]);
    for (std::size_t i = 0; i < 2; ++i)
      offsets_[i] += origin_[axis] * views_[i].layout.strides[axis];
  }
  is_read_ = false;
}

bool GroupWalk::advance(Span axes) {
  const bool has_more = next_box(views_[0].shape(), box_, origin_, extents_, axes.first, axes.end);
  measure();
  return has_more;
}

const std::byte* GroupWalk::read() {
  if (!is_read_) read_box({views_[0], offsets_[0], extents_}, buffer_);
  is_read_ = true;
  return buffer_;
}

void GroupWalk::write_results(const std::byte* results) const {
  Dims extents = extents_;
  for (std::size_t axis = within_.first; axis < within_.end; ++axis) extents[axis] = 1;
  write_box({views_[1], offsets_[1], extents}, results);
}

bool GroupWalk::next_tile() {
  if (has_one_tile_) return false;
  tile_.position += static_cast<std::int64_t>(tile_.length);
  if (advance(within_)) return true;
  tile_.position = 0;
  return false;
}

bool GroupWalk::next_batch() { return advance(across_); }

void Stage::prepare(Value result, std::size_t max_count) {
  finish(result, max_count);
  result_ = take_tile(scratch_, max_count, result.dtype);
}

const std::byte* Stage::apply_to(const void* first, std::size_t count, const void* second) {
  const std::array inputs = {static_cast<const std::byte*>(first),
                             static_cast<const std::byte*>(second)};
  return run(inputs.data(), result_, count);
}

}  // namespace demi
