#include "demifloat/api/reductions.hpp"

#include "demifloat/ops/softmax.hpp"

namespace demi {

Tensor detail::reduce(Reduction reduction, const Tensor& x, const ReduceOptions& options) {
  MemoryHost host;
  return {host, demi::reduce(host, reduction, x.view(), options)};
}

Tensor softmax(const Tensor& x, const SoftmaxOptions& options) {
  const Tensor* given = options.out ? &*options.out : nullptr;
  const Out out = {given != nullptr ? given->view() : View{}};
  MemoryHost host;
  return {host,
          softmax(host, x.view(), options.axis, options.dtype, given != nullptr ? &out : nullptr),
          given};
}

}  // namespace demi
