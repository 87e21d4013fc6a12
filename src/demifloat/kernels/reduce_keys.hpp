// Extremes for each group of a tile. Every real dtype is searched as integer keys, of which the
// largest wins.
#pragma once

#include "demifloat/kernels/reduce_loop.hpp"

namespace demi {

struct Search {
  bool is_largest;
  bool skips_nan;
  bool wants_index;
};

/// How patterns become keys. Kernels use as many of each field's low bits as a key has.
struct Ranking {
  Ranking(DType dtype, Search search);

  std::uint64_t negative_flip = 0;  ///< Reverses the order of negative floats.
  std::uint64_t negative_step = 0;  ///< Makes -0 equal to +0.
  std::uint64_t flip = 0;           ///< For unsigned integers, and for the smallest.
  std::uint64_t offset = 0;         ///< Wraps all NaNs round to one end.
  std::uint64_t ceiling = 0;        ///< Makes them equal there.
  std::uint64_t start = 0;          ///< The key of a group with no values.
};

/// Arrays with an entry for each group.
struct Leaders {
  Ranking map;
  void* keys;
  std::int64_t* indices;
};

struct SearchKernels {
  void (*find_key)(const GroupTile& tile, const Leaders& leaders);
  void (*find_index)(const GroupTile& tile, const Leaders& leaders);
  /// Turns `count` keys back into patterns, in place, shifted right by `shift`.
  void (*to_patterns)(const Leaders& leaders, std::size_t count, int shift);
};

/// For elements of 2, 4 or 8 bytes.
const SearchKernels& search_kernels(std::size_t size);

/// Moves each byte to the top of a 16-bit lane.
void raise_bytes(void* out, const void* in, const void*, const void*, std::size_t count);

}  // namespace demi
