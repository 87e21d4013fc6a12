#include "demifloat/tensor/tiling.hpp"

#include <cstdlib>

#include "demifloat/kernels/kernel.hpp"

namespace demi {

Dims fit_box(const Dims& shape, std::int64_t budget, Dims at_least) {
  Dims& box = at_least;
  if (box.empty()) box = Dims::filled(shape.size(), 1);
  for (std::size_t i = shape.size(); i-- > 0;) {
    const std::int64_t room = std::max(box[i], budget / (box.product() / box[i]));
    if (room >= shape[i]) {
      box[i] = shape[i];
      continue;
    }
    // Even pieces, so that no sliver is left at the end; whole granules, so that none needs
    // padding.
    const std::int64_t pieces = (shape[i] + room - 1) / room;
    const auto even = static_cast<std::size_t>((shape[i] + pieces - 1) / pieces);
    box[i] = std::min(room, static_cast<std::int64_t>(padded(even)));
    break;
  }
  return box;
}

void merge_axes(std::span<View> views) {
  Dims& shape = views[0].layout.shape;
  std::size_t kept = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const std::int64_t length = shape[axis];
    if (length == 1) continue;
    const bool merges =
        kept > 0 && std::all_of(views.begin(), views.end(), [&](const View& view) {
          return view.layout.strides[kept - 1] == view.layout.strides[axis] * length;
        });
    if (!merges) ++kept;
    for (View& view : views) {
      view.layout.shape[kept - 1] = merges ? view.layout.shape[kept - 1] * length : length;
      view.layout.strides[kept - 1] = view.layout.strides[axis];
    }
  }
  for (View& view : views) {
    view.layout.shape.truncate(kept);
    view.layout.strides.truncate(kept);
  }
}

void follow_storage(std::span<View> views) {
  const Layout& lead = views[0].layout;
  for (std::size_t axis = 0; axis < lead.ndim(); ++axis) {
    if (lead.strides[axis] < 0) {
      for (View& view : views) {
        view.layout.offset += (lead.shape[axis] - 1) * view.layout.strides[axis];
        view.layout.strides[axis] = -view.layout.strides[axis];
      }
    }
    // A broadcast axis goes outermost, where it repeats whole tiles.
    const auto rank = [&](std::size_t i) {
      return static_cast<std::uint64_t>(lead.strides[i] - 1);
    };
    for (std::size_t i = axis; i > 0 && rank(i) > rank(i - 1); --i) {
      for (View& view : views) {
        std::swap(view.layout.shape[i], view.layout.shape[i - 1]);
        std::swap(view.layout.strides[i], view.layout.strides[i - 1]);
      }
    }
  }
}

}  // namespace demi
