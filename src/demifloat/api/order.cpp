#include "demifloat/api/order.hpp"

#include "demifloat/ops/order.hpp"

namespace demi {

Tensor sort(const Tensor& x, const SortOptions& options) {
  MemoryHost host;
  return {host, order(host, x.view(), {.axis = options.axis, .wants_indices = false}).values};
}

Tensor argsort(const Tensor& x, const SortOptions& options) {
  MemoryHost host;
  return {host, order(host, x.view(), {.axis = options.axis, .wants_values = false}).indices};
}

Topk topk(const Tensor& x, std::int64_t k, const TopkOptions& options) {
  MemoryHost host;
  const Ordered best = order(host, x.view(), {options.axis, k, options.largest});
  return {{host, best.values}, {host, best.indices}};
}

}  // namespace demi
