// The loops of sorting that depend on the size of an element. They work on keys: signed integers of
// that size, which ascend in the wanted order and are equal exactly where the values tie.
#pragma once

#include "demifloat/kernels/kernel.hpp"

namespace demi {

/// A position in a line that is held in memory.
using Place = std::uint32_t;

/// `count` lines of `length` elements, of each of which the first `kept` in order are wanted.
struct Lines {
  std::size_t count;
  std::size_t length;
  std::size_t kept;
};

/// How the bits of a dtype become keys. Only the low bytes of each member count.
struct KeyRule {
  KeyRule(DType dtype, bool is_descending);

  std::uint64_t magnitude_mask;
  /// Larger magnitudes count as this one, so that every NaN, and every true, is the same.
  std::uint64_t ceiling;
  /// The magnitude is negated where the bits, as a signed integer, are below this.
  std::uint64_t negative_below;
  std::uint64_t flipped_bits;
};

/// The longest line that `rank` takes. Its work grows with the square of the length.
inline constexpr std::size_t short_line = 64;
/// The columns of `column_minima` come in multiples of this many bytes.
inline constexpr std::size_t column_group_bytes = 2 * simd::vector_bytes;

/// All may read up to a granule past their keys.
struct KeyKernels {
  void (*make_keys)(void* keys, const void* values, std::size_t count, const KeyRule& rule);
  /// Orders short lines, with `kept` places for each. It writes a whole line's after the last.
  void (*rank)(Place* order, const void* keys, const Lines& lines);
  bool (*is_ascending)(const void* keys, std::size_t length);
  /// The least key in each column of a matrix.
  void (*column_minima)(void* minima, const void* keys, std::size_t rows, std::size_t columns);
  /// Lists, and counts, the places of the keys up to `bound`, less those equal to it that come too
  /// late to be among the first `kept`.
  std::size_t (*list_up_to)(Place* places, const void* keys, std::size_t length, const void* bound,
                            std::size_t kept);
  /// Takes the elements at `kept` places from each line.
  void (*gather)(void* out, const void* elements, const Place* order, const Lines& lines);
};

const KeyKernels& key_kernels(std::size_t size);

}  // namespace demi
