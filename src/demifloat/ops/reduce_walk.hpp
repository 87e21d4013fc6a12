// Takes a tensor through its groups, a group being the elements that differ only along some axes.
#pragma once

#include "demifloat/kernels/program.hpp"
#include "demifloat/kernels/reduce_loop.hpp"
#include "demifloat/tensor/tiling.hpp"

namespace demi {

/// Bit i stands for axis i.
using AxisSet = std::uint32_t;

/// Goes through batches of groups and, as often as is wanted, through the tiles of a batch.
class GroupWalk {
 public:
  /// `target` has the source's shape, and stride 0 along `axes` if it has one element a group.
  /// There must be a group, though it may be empty. Unless `keeps_order`, a group's elements come
  /// in whatever order suits their storage.
  GroupWalk(Scratch& scratch, const View& source, const View& target, AxisSet axes,
            bool keeps_order);

  [[nodiscard]] DType dtype() const { return views_[0].dtype; }
  /// The elements of a whole group.
  [[nodiscard]] std::int64_t length() const { return length_; }
  [[nodiscard]] bool has_one_tile() const { return has_one_tile_; }
  /// The groups in the largest batch, and the elements in the largest tile.
  [[nodiscard]] std::size_t max_groups() const { return max_groups_; }
  [[nodiscard]] std::size_t max_count() const { return max_count_; }

  /// The current tile, whose `data` is valid after `read`.
  [[nodiscard]] const GroupTile& tile() const { return tile_; }
  [[nodiscard]] std::size_t count() const { return tile_.groups * tile_.length; }
  const std::byte* read();
  /// The target's elements for the current tile.
  [[nodiscard]] Box target_box() const { return {views_[1], offsets_[1], extents_}; }
  /// Writes one element for each group of the batch.
  void write_results(const std::byte* results) const;

  /// False after the batch's last tile, when it is back at the first.
  bool next_tile();
  bool next_batch();

 private:
  /// Axes from `first` up to `end`.
  struct Span {
    std::size_t first;
    std::size_t end;
  };

  void arrange(AxisSet axes, bool keeps_order);
  bool advance(Span axes);
  void measure();

  std::array<View, 2> views_;
  Span across_{};
  Span within_{};
  Dims box_;
  Dims origin_;
  Dims extents_;
  std::array<std::int64_t, 2> offsets_{};
  std::int64_t length_ = 1;
  std::size_t max_groups_;
  std::size_t max_count_;
  std::byte* buffer_;
  GroupTile tile_{};
  bool has_one_tile_;
  bool is_read_ = false;
};

/// A program with a place of its own for its result, which a `GroupTile` may point to.
class Stage : public Program {
 public:
  explicit Stage(Scratch& scratch) : Program(scratch), scratch_(scratch) {}

  void prepare(Value result, std::size_t max_count);
  const std::byte* apply_to(const void* first, std::size_t count, const void* second = nullptr);

 private:
  Scratch& scratch_;
  std::byte* result_ = nullptr;
};

}  // namespace demi
