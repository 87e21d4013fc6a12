#include "demifloat/ops/elementwise.hpp"

#include <algorithm>

#include "demifloat/kernels/cast.hpp"
#include "demifloat/ops/compiler.hpp"
#include "demifloat/ops/execute.hpp"
#include "demifloat/ops/tabulate.hpp"

namespace demi {
namespace {

/// The table that stands in for a program with one input, if it should have one.
const std::byte* table_for(Scratch& scratch, Program& program, std::span<const Token> formula,
                           const View& input, Value result, const ElementwiseOptions& options) {
  if (!dtypes::narrow_float.has(input.dtype) || program.can_fail()) return nullptr;
  const auto is_costly = [](Token token) {
    return token < 0 && operation(static_cast<Op>(~token)).is_costly;
  };
  if (std::none_of(formula.begin(), formula.end(), is_costly)) return nullptr;
  std::optional<TableKey> key;
  if (formula.size() == 2 && result.dtype == input.dtype && !options.dtype && !options.saturate) {
    key = {static_cast<Op>(~formula[1]), input.dtype};
  }
  return tabulate(scratch, program, input.dtype, result, input.size(), key);
}

}  // namespace

View evaluate(Host& host, std::span<const Token> formula, std::span<const Operand> operands,
              const Out* out, const ElementwiseOptions& options) {
  Scratch scratch;
  Program program(scratch);
  Term* terms = scratch.take<Term>(operands.size());
  View* views = scratch.take<View>(operands.size() + 1);
  std::size_t inputs = 0;
  Dims shape;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].is_scalar()) {
      terms[i].scalar = operands[i].scalar;
      continue;
    }
    const View& view = operands[i].view;
    if (inputs == 0) shape = view.shape();
    if (shape != view.shape()) shape = broadcast_shapes(shape, view.shape());
    terms[i].origin = Term::Origin::input;
    terms[i].dtype = view.dtype;
    terms[i].value = normalised(program, program.input(inputs, view.dtype));
    views[++inputs] = view;
  }
  const Value result = Compiler(program, options)
                           .compile(scratch, formula, {terms, operands.size()},
                                    out != nullptr ? std::optional(out->view.dtype) : std::nullopt);
  const View target = result_view(host, out, result.dtype, shape);
  views[0] = target;

  const std::byte* table =
      inputs == 1 ? table_for(scratch, program, formula, views[1], result, options) : nullptr;
  if (table == nullptr) {
    execute(host, scratch, program, result, {views, inputs + 1}, out == nullptr);
  } else {
    Program lookup(scratch);
    const Value found = look_up(lookup, lookup.input(0, views[1].dtype), table, result.dtype);
    execute(host, scratch, lookup, found, {views, 2}, out == nullptr);
  }
  return target;
}

}  // namespace demi
