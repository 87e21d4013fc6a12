#include "demifloat/tensor/walk.hpp"

#include <cstdlib>

#include "demifloat/kernels/kernel.hpp"

namespace demi {
namespace {

// Large enough to hide the crossing to the host, small enough to stay in the second-level cache.
constexpr std::int64_t tile_bytes = 192 << 10;
// Where views disagree on the fastest axis, each still gets runs of this many elements.
constexpr std::int64_t shortest_side = 256;
// The others get longer ones, since whole rows of a matrix cross to the host at once.
constexpr std::int64_t long_side = 1024;

/// The axis with the shortest steps, broadcast ones aside.
std::size_t fastest_axis(const Layout& layout) {
  std::size_t fastest = layout.ndim() - 1;
  const auto rank = [&](std::size_t i) {
    return static_cast<std::uint64_t>(std::abs(layout.strides[i]) - 1);
  };
  for (std::size_t axis = fastest; axis-- > 0;) {
    if (rank(axis) < rank(fastest)) fastest = axis;
  }
  return fastest;
}

Dims choose_box(std::span<const View> views) {
  const Dims& shape = views[0].shape();
  std::int64_t bytes_per_element = 0;
  for (const View& view : views)
    bytes_per_element += static_cast<std::int64_t>(item_size(view.dtype));
  constexpr auto ceiling = static_cast<std::int64_t>(Scratch::capacity / 4);
  const auto elements_in = [&](std::int64_t bytes) {
    return static_cast<std::int64_t>(
        std::bit_floor(static_cast<std::uint64_t>(bytes / bytes_per_element)));
  };
  const std::int64_t most = elements_in(ceiling);
  std::int64_t budget = std::max(elements_in(tile_bytes), std::min<std::int64_t>(most, 4096));
  Dims at_least = Dims::filled(shape.size(), 1);
  for (const View& view : views) {
    const std::size_t axis = shape.empty() ? 0 : fastest_axis(view.layout);
    if (axis + 1 >= shape.size() || view.layout.strides.back() == 0) continue;
    const std::int64_t side = std::min(shape[axis], shortest_side);
    if (at_least.product() * side * std::min(shape.back(), shortest_side / 4) > most) continue;
    at_least[axis] = side;
    budget = std::max(budget, std::min(most, at_least.product() * long_side));
  }
  return fit_box(shape, budget, at_least);
}

Tiling plan(std::span<View> views) {
  follow_storage(views);
  if (views[0].layout.ndim() > 1) merge_axes(views);
  return {views[0].shape(), choose_box(views)};
}

}  // namespace

Walk::Walk(Scratch& scratch, std::span<View> views)
    : views_(views),
      tiling_(plan(views)),
      tiles_(scratch.take<Tile>(views.size())),
      max_count_(static_cast<std::size_t>(tiling_.extents().product())),
      count_(max_count_) {
  for (std::size_t i = 0; i < views.size(); ++i) {
    tiles_[i].data = scratch.take(padded(max_count_) * item_size(views[i].dtype));
  }
}

std::byte* Walk::lend(const Box& box) const {
  return count_ % granule == 0 ? lend_box(box) : nullptr;
}

const std::byte* Walk::read(std::size_t view) {
  const Box box = tiling_.box_of(views_[view]);
  if (const std::byte* lent = lend(box)) return lent;
  Tile& tile = tiles_[view];
  // A broadcast view's tile often stays the same from one box to the next.
  if (tile.offset != box.offset) read_box(box, tile.data);
  tile.offset = box.offset;
  return tile.data;
}

std::byte* Walk::destination(std::size_t view) {
  std::byte* lent = lend(tiling_.box_of(views_[view]));
  return lent != nullptr ? lent : spare(view);
}

void Walk::write(std::size_t view, const std::byte* tile) {
  const Box box = tiling_.box_of(views_[view]);
  if (tile != lend(box)) write_box(box, tile);
}

bool Walk::next() {
  const Dims before = tiling_.extents();
  const bool has_more = tiling_.next();
  if (tiling_.extents() != before) {
    count_ = static_cast<std::size_t>(tiling_.extents().product());
    for (std::size_t i = 0; i < views_.size(); ++i) tiles_[i].offset.reset();
  }
  return has_more;
}

}  // namespace demi
