// dot and matmul.
#include "call.hpp"
#include "demifloat/ops/convert.hpp"
#include "demifloat/ops/product.hpp"

namespace demi::bindings {
namespace {

void dot_operands(Call& call) {
  const View a = as_view(call.host, call.operand());
  const View b = as_view(call.host, call.operand());
  const Scalar total = dot(a, b);
  const DType promoted = result_type(a.dtype, b.dtype);
  const bool is_small_integer = dtypes::integral.has(promoted) && item_size(promoted) < 8;
  if (is_small_integer && std::abs(total.real()) > max_span) {
    throw_range_error("the total {} is no safe integer; convert an operand with astype('int64')",
                      {total});
  }
  call.give(static_cast<double>(is_small_integer ? DType::float64 : promoted));
  call.give(total);
}

void multiply_matrices(Call& call) {
  const View a = as_view(call.host, call.operand());
  const View b = as_view(call.host, call.operand());
  const Out* out = call.out();
  call.give(matmul(call.host, a, b, out, call.optional(&Call::dtype)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(products) {
  expose<dot_operands>("dot");
  expose<multiply_matrices>("matmul");
}

}  // namespace demi::bindings
