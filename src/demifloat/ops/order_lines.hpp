// The lines that are being ordered, and the ways to order one that does not fit in memory.
#pragma once

#include "demifloat/kernels/sort.hpp"
#include "demifloat/ops/order.hpp"
#include "demifloat/tensor/tiling.hpp"

namespace demi {

/// Every view has the ordered axis last.
struct LineJob {
  /// Moves `count` elements from `start` on, in each of the view's current lines. Writing to a view
  /// without storage does nothing.
  void read(const View& view, std::int64_t start, std::size_t count, void* tile) const;
  void write(const View& view, std::int64_t start, std::size_t count, const void* tile) const;
  /// Reads as much of a line from `start` on as `sorter` holds, and says how much that is.
  [[nodiscard]] std::size_t load(const View& view, std::int64_t start) const;

  const View& source;
  const Ordered& result;
  std::int64_t length;
  std::int64_t kept;
  /// Over the other axes. Along the last it has the length 1.
  const Tiling& tiling;
  const Sorter& sorter;
  std::size_t capacity;
};

/// What `order` of a line of more than `capacity` elements may ask for, by its key's size.
inline constexpr std::size_t largest_counted_size = 2;
inline constexpr std::size_t pattern_count = std::size_t{1} << (8 * largest_counted_size);

/// For few kept elements, which must leave room in the sorter for more.
void select_by_streaming(const LineJob& job);

/// For all the values, and no indices, of a small dtype. The sorter must hold every pattern.
void sort_by_counting(const LineJob& job);

/// For anything else. The `spares` are allocated when first needed, and serve every line.
void sort_by_digits(const LineJob& job, Host& host, std::array<Ordered, 2>& spares);

}  // namespace demi
