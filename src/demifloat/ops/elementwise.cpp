#include "demifloat/ops/elementwise.hpp"

#include <algorithm>

#include "demifloat/kernels/cast.hpp"
#include "demifloat/ops/compiler.hpp"
#include "demifloat/ops/execute.hpp"
#include "demifloat/ops/tabulate.hpp"

namespace demi {
namespace {

/// Roughly, in passes of a simple kernel.
std::int64_t cost_of(const Program& program, std::span<const Token> formula) {
  const auto is_costly = [](Token token) {
    return token < 0 && operation(static_cast<Op>(~token)).is_costly;
  };
  return program.step_count() + (16 * std::count_if(formula.begin(), formula.end(), is_costly));
}

std::optional<TableKey> table_key(std::span<const Token> formula, DType input, DType result,
                                  const ElementwiseOptions& options) {
  if (formula.size() != 2 || result != input || options.dtype || options.saturate) return {};
  return TableKey{static_cast<Op>(~formula[1]), input};
}

}  // namespace

View evaluate(Host& host, std::span<const Token> formula, std::span<const Operand> operands,
              const Out* out, const ElementwiseOptions& options, SmallJob* job) {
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

  const std::int64_t cost = cost_of(program, formula);
  if (inputs == 1 && dtypes::narrow_float.has(views[1].dtype) && !program.can_fail() &&
      cost > lookup_cost(result.dtype)) {
    const DType input = views[1].dtype;
    const auto key = table_key(formula, input, result.dtype, options);
    // What each lookup saves must repay making the table twice over.
    const std::int64_t worth = target.size() / cost * (cost - lookup_cost(result.dtype)) / 2;
    if (const std::byte* table =
            tabulate(scratch, program, input, result, key ? target.size() : worth, key)) {
      Program lookup(scratch);
      const Value found = look_up(lookup, lookup.input(0, input), table, result.dtype);
      execute(host, scratch, lookup, found, {views, 2}, out == nullptr, key ? job : nullptr);
      return target;
    }
    // Later calls must come back here, to count towards the table.
    if (key) job = nullptr;
  }
  execute(host, scratch, program, result, {views, inputs + 1}, out == nullptr, job);
  return target;
}

}  // namespace demi
