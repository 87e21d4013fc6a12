// Sums and sums of squares, for each group of a tile.
#pragma once

#include "demifloat/kernels/reduce_loop.hpp"

namespace demi {

/// What is added up. `moments` is both, of the differences from each group's centre.
enum class Terms : std::uint8_t { values, squares, moments };

/// Arrays with an entry for each group, which kernels add to.
struct Sums {
  double* values;  ///< Holds 64-bit integers where the elements are integers.
  double* squares;
  double* skipped;      ///< The number of NaNs left out.
  const void* centres;  ///< In the elements' dtype. float16 takes zero for them.
  double scale;         ///< Multiplies float64 elements before they are squared.
  bool skips_nan;
};

using SumKernel = void (*)(const GroupTile& tile, const Sums& sums);

/// For float16, float32 and float64, and for the `values` of 64-bit integers.
SumKernel sum_kernel(DType dtype, Terms terms);

}  // namespace demi
