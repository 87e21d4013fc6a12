// dot and matmul.
#pragma once

#include "demifloat/ops/operand.hpp"

namespace demi {

/// Of two vectors. Integers wrap in 64 bits.
Scalar dot(const View& a, const View& b);

/// With NumPy's rules for vectors and batches. `dtype` is the result's.
View matmul(Host& host, const View& a, const View& b, const Out* out, std::optional<DType> dtype);

/// What sums of products of these dtypes have unless another is asked for.
DType product_dtype(DType a, DType b);

}  // namespace demi
