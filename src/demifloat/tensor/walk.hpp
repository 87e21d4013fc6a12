// The one walker: takes views of one shape through their elements together, a tile at a time.
#pragma once

#include "demifloat/kernels/scratch.hpp"
#include "demifloat/tensor/tiling.hpp"

namespace demi {

/// Elements come in whatever order suits the first view's storage. The views must not be empty, and
/// their layouts are rewritten. Tiles are padded to the granule.
class Walk {
 public:
  Walk(Scratch& scratch, std::span<View> views);

  /// The elements in the current tile, and in the largest.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t max_count() const { return max_count_; }

  /// The current tile of a view, which must not be changed.
  const std::byte* read(std::size_t view);
  /// Where to put the current tile of a view before `write`. It may be the storage itself.
  std::byte* destination(std::size_t view);
  /// A place for a tile that is not going to be written.
  std::byte* spare(std::size_t view) { return tiles_[view].data; }
  void write(std::size_t view, const std::byte* tile);

  /// False after the last tile, when it is back at the first.
  bool next();

 private:
  struct Tile {
    std::byte* data;
    std::optional<std::int64_t> offset;  ///< Of the box that it holds.
  };

  [[nodiscard]] std::byte* lend(const Box& box) const;

  std::span<View> views_;
  Tiling tiling_;
  Tile* tiles_;
  std::size_t max_count_;
  std::size_t count_;
};

}  // namespace demi
