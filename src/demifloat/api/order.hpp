// sort, argsort and topk on Tensors. All are stable, take both zeros as equal and NaN as largest.
#pragma once

#include "demifloat/api/tensor.hpp"

namespace demi {

struct SortOptions {
  std::int64_t axis = -1;
};

struct TopkOptions {
  std::int64_t axis = -1;
  bool largest = true;
};

struct Topk {
  Tensor values;
  /// int32.
  Tensor indices;
};

Tensor sort(const Tensor& x, const SortOptions& options = {});

/// The int32 indices that sort `x`.
Tensor argsort(const Tensor& x, const SortOptions& options = {});

/// The best first.
Topk topk(const Tensor& x, std::int64_t k, const TopkOptions& options = {});

}  // namespace demi
