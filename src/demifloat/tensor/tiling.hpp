// Cutting a shape into boxes.
#pragma once

#include <algorithm>

#include "demifloat/tensor/transfer.hpp"

namespace demi {

/// Moves a box of at most `largest` on along the axes from `first` up to `end`, in row-major order.
/// False after the last box, when it is back at the first.
inline bool next_box(const Dims& shape, const Dims& largest, Dims& origin, Dims& extents,
                     std::size_t first, std::size_t end) {
  for (std::size_t i = end; i-- > first;) {
    origin[i] += largest[i];
    const bool wraps = origin[i] >= shape[i];
    if (wraps) origin[i] = 0;
    extents[i] = std::min(largest[i], shape[i] - origin[i]);
    if (!wraps) return true;
  }
  return false;
}

/// Steps through a non-empty shape in row-major order, in boxes of at most `largest`.
class Tiling {
 public:
  Tiling(const Dims& shape, const Dims& largest)
      : shape_(shape),
        largest_(largest),
        extents_(largest),
        origin_(Dims::filled(shape.size(), 0)) {}

  /// The index of the current box's first element.
  [[nodiscard]] const Dims& origin() const { return origin_; }
  [[nodiscard]] const Dims& extents() const { return extents_; }

  /// The current box of a view that has this tiling's shape.
  [[nodiscard]] Box box_of(const View& view) const {
    std::int64_t offset = view.layout.offset;
    for (std::size_t i = 0; i < origin_.size(); ++i) offset += origin_[i] * view.layout.strides[i];
    return {view, offset, extents_};
  }

  /// False after the last box, when it is back at the first.
  bool next() { return next_box(shape_, largest_, origin_, extents_, 0, shape_.size()); }

 private:
  Dims shape_;
  Dims largest_;
  Dims extents_;
  Dims origin_;
};

/// The largest box of about `budget` elements that is whole along the innermost axes. With
/// `at_least`, those extents are kept and the budget goes to the other axes.
Dims fit_box(const Dims& shape, std::int64_t budget, Dims at_least = {});

/// Rewrites views of one shape over fewer axes, keeping the order of their elements: drops axes of
/// length 1 and merges neighbours that every view steps through evenly.
void merge_axes(std::span<View> views);

/// Reorders and reverses the axes of views of one shape so that the first runs forward through its
/// storage. Elements of equal index stay together.
void follow_storage(std::span<View> views);

}  // namespace demi
