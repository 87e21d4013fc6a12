#include "demifloat/api/elementwise.hpp"

#include "demifloat/ops/elementwise.hpp"

namespace demi {

Tensor detail::apply(Op op, std::initializer_list<Operand> operands, const Options& options) {
  std::array<Token, 4> formula = {0, 1, 2};
  formula[operands.size()] = token_of(op);
  const Tensor* given = options.out ? &*options.out : nullptr;
  const Out out = {given != nullptr ? given->view() : View{}};
  MemoryHost host;
  return {host,
          evaluate(host, std::span(formula).first(operands.size() + 1), operands,
                   given != nullptr ? &out : nullptr,
                   {options.dtype, options.casting, options.saturate}),
          given};
}

}  // namespace demi
