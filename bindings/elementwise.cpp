// Conversions and elementwise operations.
#include "demifloat/ops/elementwise.hpp"

#include "call.hpp"
#include "demifloat/ops/convert.hpp"
#include "demifloat/ops/rounding_report.hpp"
#include "recent_calls.hpp"

namespace demi::bindings {
namespace {

void convert_operand(Call& call, SmallJob* job) {
  const Operand source = call.operand();
  const DType dtype = call.dtype();
  const Out* out = call.out();
  const Conversion conversion = {call.casting(), call.flag(), call.flag(), call.flag()};
  call.give(convert(call.host, source, dtype, out, conversion, job));
}

void assign_operand(Call& call, SmallJob* job) {
  const View target = call.view();
  const Operand source = call.operand();
  assign(call.host, target, source, {call.casting(), call.flag()}, job);
}

void report_rounding(Call& call) {
  const View values = call.view();
  const DType dtype = call.dtype();
  const RoundingReport report = rounding_report(values, dtype, call.flag());
  call.give(static_cast<double>(report.count));
  for (const double error : {report.max_abs_error, report.max_rel_error, report.rms_error}) {
    call.give(error);
  }
  for (const std::int64_t count :
       {report.overflowed, report.flushed_to_zero, report.subnormal, report.nan}) {
    call.give(static_cast<double>(count));
  }
}

void evaluate_formula(Call& call, SmallJob* job) {
  const std::size_t length = call.count();
  const std::span formula(call.scratch.take<Token>(length), length);
  for (Token& token : formula) token = static_cast<Token>(call.number());
  const std::size_t count = call.count();
  const std::span operands(call.scratch.take<Operand>(count), count);
  for (Operand& operand : operands) call.read(operand);
  const Out* out = call.out();
  const ElementwiseOptions options = {call.optional(&Call::dtype), call.casting(), call.flag()};
  call.give(evaluate(call.host, formula, operands, out, options, job));
}

/// Each operation's name and arity, in the order of their tokens.
void list_operations(Call&) {
  Call::text.clear();
  for (const Operation& operation : operations()) {
    if (!Call::text.empty()) Call::text += ' ';
    Call::text.append(operation.name).push_back(static_cast<char>('0' + operation.arity));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(elementwise) {
  expose<remembering<convert_operand>>("convert");
  expose<remembering<assign_operand>>("assign");
  expose<report_rounding>("roundingReport");
  expose<remembering<evaluate_formula>>("evaluate");
  expose<list_operations>("listOperations");
}

}  // namespace demi::bindings
