// dot and matmul on Tensors.
#pragma once

#include "demifloat/api/tensor.hpp"

namespace demi {

struct MatmulOptions {
  /// Receives the result, and is returned. It may overlap the operands.
  std::optional<Tensor> out = std::nullopt;
  /// The result's. Otherwise narrow floats give float32, and integers 64 bits.
  std::optional<DType> dtype = std::nullopt;
};

/// The inner product of two vectors. Complex values are not conjugated.
Scalar dot(const Tensor& a, const Tensor& b);

/// With NumPy's rules for vectors and batches.
Tensor matmul(const Tensor& a, const Tensor& b, const MatmulOptions& options = {});

}  // namespace demi
