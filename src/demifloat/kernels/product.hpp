// Multiplying two blocks of matrices that lie compactly in memory.
#pragma once

#include "demifloat/kernels/kernel.hpp"

namespace demi {

/// The sizes of a product of `rows` x `depth` with `depth` x `columns`.
struct Block {
  std::size_t rows;
  std::size_t columns;
  std::size_t depth;
};

/// Which way a kernel's vectors run.
enum class ProductForm : std::uint8_t {
  /// Along the depth, with `b` transposed. For a matrix times a few vectors, and for every dtype.
  dots,
  /// Along the columns, for one row times a matrix.
  scaled_rows,
  /// Along the columns, for four rows at a time.
  panels,
};

/// Writes the row-major product. It may read up to a granule past the end of a row whose length is
/// not a multiple of one, and write `product_overrun` elements past the end of `sums`.
using BlockKernel = void (*)(void* sums, const void* a, const void* b, const Block& block);

constexpr std::size_t product_overrun(std::size_t columns) { return (3 * columns) + granule; }

/// No float32 total takes more additions than this in a row, each of which may be off by 2^-24 of
/// it. That leaves room under 2^-16 for rounding the products, and for adding up lanes and blocks.
inline constexpr std::size_t longest_chain = 224;

constexpr std::size_t max_depth(ProductForm form) {
  return form == ProductForm::dots ? longest_chain * granule : longest_chain;
}

/// For float32 or float64 and, in `dots`, for uint64 or complex128.
BlockKernel product_kernel(ProductForm form, DType dtype);

/// Like the float32 kernel of `dots` or `scaled_rows`, but the matrix is float16 and its rows are
/// whole granules. It meets each element once, so storing it decoded would double the work.
BlockKernel half_product_kernel(ProductForm form);

}  // namespace demi
