// Reductions and softmax on Tensors.
#pragma once

#include "demifloat/api/tensor.hpp"
#include "demifloat/ops/reduce.hpp"

namespace demi {
namespace detail {

Tensor reduce(Reduction reduction, const Tensor& x, const ReduceOptions& options);

}  // namespace detail

// Over all axes the result has no dimensions, and `get<T>()` reads it.
#define DEMIFLOAT_REDUCTION(name)                                          \
  inline Tensor name(const Tensor& x, const ReduceOptions& options = {}) { \
    return detail::reduce(Reduction::name, x, options);                    \
  }
DEMIFLOAT_REDUCTION(sum)
DEMIFLOAT_REDUCTION(mean)
DEMIFLOAT_REDUCTION(variance)
DEMIFLOAT_REDUCTION(std)
DEMIFLOAT_REDUCTION(norm)
DEMIFLOAT_REDUCTION(min)
DEMIFLOAT_REDUCTION(max)
DEMIFLOAT_REDUCTION(argmin)
DEMIFLOAT_REDUCTION(argmax)
DEMIFLOAT_REDUCTION(any)
DEMIFLOAT_REDUCTION(all)
#undef DEMIFLOAT_REDUCTION

struct SoftmaxOptions {
  std::int64_t axis = -1;
  std::optional<DType> dtype = std::nullopt;
  /// Receives the result, and is returned.
  std::optional<Tensor> out = std::nullopt;
};

Tensor softmax(const Tensor& x, const SoftmaxOptions& options = {});

}  // namespace demi
