// sort, argsort and topk.
#include "demifloat/ops/order.hpp"

#include "call.hpp"
#include "demifloat/ops/convert.hpp"

namespace demi::bindings {
namespace {

void order_operand(Call& call) {
  const View x = as_view(call.host, call.operand());
  const Ordering ordering = {call.integer(), call.optional(&Call::integer), call.flag(),
                             call.flag(), call.flag()};
  const Ordered result = order(call.host, x, ordering);
  if (ordering.wants_values) call.give(result.values);
  if (ordering.wants_indices) call.give(result.indices);
}

}  // namespace

EMSCRIPTEN_BINDINGS(order) { expose<order_operand>("order"); }

}  // namespace demi::bindings
