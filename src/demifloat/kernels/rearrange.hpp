// Copying elements between two strided arrangements in memory, without looking at their values.
#pragma once

#include <cstddef>
#include <span>

namespace demi {

/// One dimension of a copy. Steps are in bytes, and may be negative or, when reading, zero.
struct CopyAxis {
  std::ptrdiff_t count;
  std::ptrdiff_t from_step;
  std::ptrdiff_t to_step;
};

/// Touches no byte outside the elements, which are `size` bytes each. May reorder and change
/// `axes`.
void rearrange(std::byte* to, const std::byte* from, std::size_t size, std::span<CopyAxis> axes);

/// Writes `count` copies of an element of 1, 2, 4, 8 or 16 bytes.
void fill(std::byte* to, const std::byte* element, std::size_t size, std::size_t count);

/// Stable, and small: these lists have at most 32 entries and are usually in order.
template <class T, class Key> void sort_by(std::span<T> items, Key key) {
  for (std::size_t i = 1; i < items.size(); ++i) {
    for (std::size_t j = i; j > 0 && key(items[j]) < key(items[j - 1]); --j) {
      std::swap(items[j], items[j - 1]);
    }
  }
}

}  // namespace demi
