// Stable ordering of lines that are held in memory.
#pragma once

#include "demifloat/kernels/scratch.hpp"
#include "demifloat/kernels/sort_keys.hpp"

namespace demi {

/// A radix sort takes keys a byte at a time.
inline constexpr std::size_t radix = 256;
using DigitCounts = std::array<Place, radix>;

/// One byte of each key.
struct Digits {
  Digits(const std::byte* keys, std::size_t key_size, std::size_t position)
      : bytes(keys + position), step(key_size), lowest(position + 1 == key_size ? radix / 2 : 0) {}

  [[nodiscard]] std::size_t operator[](std::size_t i) const {
    return std::to_integer<std::size_t>(bytes[i * step]);
  }
  /// The `i`th digit in order, which for the byte with the sign starts in the middle.
  [[nodiscard]] std::size_t in_order(std::size_t i) const { return i ^ lowest; }

  void count(DigitCounts& counts, std::size_t length) const;
  /// Reorders places by their digits. Turns the `counts` into where each digit's places end.
  void distribute(Place* to, const Place* from, std::size_t length, DigitCounts& counts) const;

  const std::byte* bytes;
  std::size_t step;
  std::size_t lowest;
};

/// Writes `first` and the numbers after it, on to a multiple of the granule.
void count_up(Place* places, Place first, std::size_t count);

/// Its buffers hold `capacity` elements, and are the caller's to fill and to read.
class Sorter {
 public:
  Sorter(Scratch& scratch, DType dtype, bool is_descending, std::size_t capacity);

  void make_keys(std::size_t count) const { kernels_.make_keys(keys, values, count, rule_); }
  /// From `values` to `keys`, and on to the `order` of the kept elements of each line.
  void sort(const Lines& lines) const;
  /// From `values` to `sorted`, by `order`.
  void gather(const Lines& lines) const { kernels_.gather(sorted, values, order, lines); }

  std::size_t size;
  std::byte* values;
  std::byte* keys;
  std::byte* sorted;
  Place* order;
  /// Free between calls.
  Place* spare;

 private:
  void sort_line(Place* places, const std::byte* line, std::size_t length) const;
  void select(Place* places, const std::byte* line, const Lines& lines, std::size_t columns) const;

  const KeyKernels& kernels_;
  KeyRule rule_;
  Place* candidates_;
};

}  // namespace demi
