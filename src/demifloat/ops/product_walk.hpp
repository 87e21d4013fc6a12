// Taking a matrix product through its tiles.
#pragma once

#include "demifloat/kernels/scratch.hpp"
#include "demifloat/ops/product_plan.hpp"

namespace demi {

/// Takes what `plan_product` does, and writes the result, by way of the dtype `rounded`. Returns
/// the last tile, which is all that becomes of a result without storage.
const std::byte* walk_product(Scratch& scratch, Factor& a, Factor& b, View& result,
                              std::int64_t depth, DType promoted, DType rounded);

}  // namespace demi
