#include "demifloat/api/products.hpp"

#include "demifloat/ops/product.hpp"

namespace demi {

Scalar dot(const Tensor& a, const Tensor& b) { return dot(a.view(), b.view()); }

Tensor matmul(const Tensor& a, const Tensor& b, const MatmulOptions& options) {
  const Tensor* given = options.out ? &*options.out : nullptr;
  const Out out = {given != nullptr ? given->view() : View{}};
  MemoryHost host;
  return {host, matmul(host, a.view(), b.view(), given != nullptr ? &out : nullptr, options.dtype),
          given};
}

}  // namespace demi
