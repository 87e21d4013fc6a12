// Where a tensor's elements lie, and the views that are functions from one layout to another.
#pragma once

#include <optional>
#include <span>

#include "demifloat/tensor/dims.hpp"

namespace demi {

/// One axis of a slice, with Python's meaning.
struct Range {
  std::optional<std::int64_t> start = std::nullopt;
  std::optional<std::int64_t> stop = std::nullopt;
  std::int64_t step = 1;
};

/// The elements from `first` up to, not including, `end`.
struct Extent {
  std::int64_t first;
  std::int64_t end;
};

/// The offset and the strides count elements.
struct Layout {
  std::int64_t offset = 0;
  Dims shape;
  Dims strides;

  static Layout row_major(const Dims& shape, std::int64_t offset = 0);

  [[nodiscard]] std::size_t ndim() const { return shape.size(); }
  [[nodiscard]] std::int64_t size() const { return shape.product(); }
  [[nodiscard]] bool is_row_major() const;
  /// The span of storage that a non-empty layout reaches.
  [[nodiscard]] Extent extent() const;

  /// Nothing where the elements would have to move. `target` may hold one -1.
  [[nodiscard]] std::optional<Layout> reshape(const Dims& target) const;
  [[nodiscard]] Layout transpose() const;
  [[nodiscard]] Layout transpose(const Dims& axes) const;
  [[nodiscard]] Layout broadcast_to(const Dims& target) const;
  [[nodiscard]] Layout slice(std::span<const Range> ranges) const;
  [[nodiscard]] Layout select(std::int64_t axis, std::int64_t index) const;
  /// The offset of one element. Negative indices count from the end.
  [[nodiscard]] std::int64_t offset_of(const Dims& index) const;
};

/// The layout that a user describes over `available` elements, which it must stay within. Without
/// strides it is row-major; without a shape it has all elements from `offset` on.
Layout checked_layout(std::int64_t available, std::int64_t offset, const std::optional<Dims>& shape,
                      const std::optional<Dims>& strides);

}  // namespace demi
