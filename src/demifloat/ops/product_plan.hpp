// How a matrix product is computed: in which dtype, by which kernel, and in tiles of what size.
#pragma once

#include "demifloat/kernels/product.hpp"
#include "demifloat/tensor/storage.hpp"

namespace demi {

/// One operand, as a batch of matrices whose other axis is the depth, which the product sums over.
struct Factor {
  /// The axes of the batch alone.
  View view;
  /// Its rows if it is on the left, else its columns.
  std::int64_t length;
  std::int64_t step;
  std::int64_t depth_step;
  /// The result's stride along the same axis as `step`.
  std::int64_t result_step = 0;
};

struct ProductPlan {
  /// They may have changed places, which transposes the result.
  Factor* left;
  Factor* right;
  ProductForm form;
  /// What the kernel computes in.
  DType dtype;
  /// The largest tile of the result, whose axes are those of the batch, the rows and the columns.
  Dims tile;
  std::int64_t tile_depth;
};

/// `promoted` is the dtype whose arithmetic the product has. Rewrites the views over as few axes as
/// it can; `result` comes with those of the batch, and gains the rows and columns. None is empty.
ProductPlan plan_product(Factor& a, Factor& b, View& result, std::int64_t depth, DType promoted);

}  // namespace demi
