// Reductions and softmax.
#include "call.hpp"
#include "demifloat/ops/convert.hpp"
#include "demifloat/ops/reduce.hpp"
#include "demifloat/ops/softmax.hpp"

namespace demi::bindings {
namespace {

/// Gives a view if `axis` or `keepDims` is there, else a dtype and a value.
void reduce_operand(Call& call) {
  const auto reduction = static_cast<Reduction>(call.count());
  const View source = as_view(call.host, call.operand());
  const ReduceOptions options = {call.optional(&Call::dims), call.flag(), call.flag(),
                                 call.optional(&Call::dtype), call.integer()};
  if (options.axis.list || options.keep_dims) {
    call.give(reduce(call.host, reduction, source, options));
  } else {
    const Reduced reduced = reduce_to_scalar(reduction, source, options);
    call.give(static_cast<double>(reduced.dtype));
    call.give(reduced.value);
  }
}

void softmax_of_operand(Call& call) {
  const View source = as_view(call.host, call.operand());
  const std::int64_t axis = call.integer();
  const auto dtype = call.optional(&Call::dtype);
  call.give(softmax(call.host, source, axis, dtype, call.out()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(reductions) {
  expose<reduce_operand>("reduce");
  expose<softmax_of_operand>("softmax");
}

}  // namespace demi::bindings
