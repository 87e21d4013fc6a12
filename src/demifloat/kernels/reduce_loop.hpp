// The loop that every reduction kernel is an instance of.
#pragma once

#include "demifloat/kernels/kernel.hpp"

namespace demi {

/// Part of several groups, a group being the elements that reduce to one result. A granule past its
/// end must be readable, and the arrays that hold each group's state are padded to the granule.
struct GroupTile {
  const std::byte* data;
  std::size_t groups;
  /// The elements of each group. Kernels count vectors in 16 bits, so there are fewer than 2^16 in
  /// a column and 2^19 in a row.
  std::size_t length;
  /// Whether each group is a row of the tile, or else a column.
  bool is_rows;
  /// How many elements of each group came before.
  std::int64_t position;
};

/// What an accumulator takes in one step.
template <class T, std::size_t Vectors> struct Chunk {
  using Element = T;
  using V = simd::Vec<T>;
  static constexpr std::size_t vectors = Vectors;
  static constexpr std::size_t width = Vectors * simd::lane_count<V>;

  std::array<V, Vectors> parts;

  DEMIFLOAT_INLINE static Chunk at(const void* first) {
    Chunk chunk;
    simd::unroll<Vectors>([&](std::size_t i) { chunk.parts[i] = simd::load<V>(first, i); });
    return chunk;
  }
  /// A value of each lane's group, from an array with one for each group.
  DEMIFLOAT_INLINE static Chunk of_groups(const void* values, std::size_t group, bool is_rows) {
    const T* first = static_cast<const T*>(values) + group;
    if (!is_rows) return at(first);
    Chunk chunk;
    simd::unroll<Vectors>([&](std::size_t i) { chunk.parts[i] = simd::splat<V>(*first); });
    return chunk;
  }
  /// The lanes that the first step of a row uses. It takes the odd ones, so the others are full.
  static std::size_t head(const GroupTile& tile) {
    return tile.is_rows ? ((tile.length - 1) % width) + 1 : width;
  }
};

/// 32 bytes of ones, then 32 of zeros: a window on it masks the start of a chunk.
inline constexpr std::array<std::int64_t, 8> leading_ones = {-1, -1, -1, -1, 0, 0, 0, 0};

/// Runs an accumulator along each row, or down each strip of columns. It has `add`,
/// `finish` and `neutral`, a chunk that changes nothing.
template <class Accumulator, class State> void fold(const GroupTile& given, const State& shared) {
  using Step = decltype(Accumulator::neutral);
  constexpr std::size_t size = sizeof(typename Step::Element);
  // Copies, which no store can alias.
  const GroupTile tile = given;
  const State state = shared;
  const std::size_t head = Step::head(tile);
  const Step is_used = Step::at(reinterpret_cast<const std::byte*>(&leading_ones[4]) - head * size);
  const std::size_t steps =
      tile.is_rows ? (tile.length + Step::width - 1) / Step::width : tile.length;
  const std::size_t stride = size * (tile.is_rows ? Step::width : tile.groups);

  for (std::size_t group = 0; group < tile.groups; group += tile.is_rows ? 1 : Step::width) {
    const std::byte* next = tile.data + (group * size * (tile.is_rows ? tile.length : 1));
    Accumulator accumulator(tile, state, group);
    Step chunk = Step::at(next);
    simd::unroll<Step::vectors>([&](std::size_t i) {
      chunk.parts[i] = simd::select(is_used.parts[i], chunk.parts[i], accumulator.neutral.parts[i]);
    });
    next += stride - ((Step::width - head) * size);
#ifdef __clang__
#pragma clang loop unroll(disable)
#endif
    for (std::size_t left = steps;; next += stride) {
      accumulator.add(chunk);
      if (--left == 0) break;
      chunk = Step::at(next);
    }
    accumulator.finish(tile, state, group);
  }
}

}  // namespace demi
