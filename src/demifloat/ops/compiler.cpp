#include "demifloat/ops/compiler.hpp"

#include <algorithm>
#include <cmath>

#include "demifloat/kernels/cast.hpp"

namespace demi {
namespace {

using enum DType;

Term step(DType dtype, Value value) { return {Term::Origin::step, dtype, value, false}; }

/// What arithmetic on this dtype is done in, and what it keeps between the steps of a formula.
DType widened(DType dtype) { return dtypes::narrow_float.has(dtype) ? float32 : dtype; }

bool are_all_scalars(std::span<const Term> terms) {
  return std::all_of(terms.begin(), terms.end(), [](const Term& term) { return term.is_scalar(); });
}

bool yields_bool(const Operation& operation) {
  return operation.yields == Yields::predicate || operation.yields == Yields::comparison;
}

DType yielded_dtype(const Operation& operation, DType dtype) {
  if (yields_bool(operation)) return bool_;
  return operation.yields == Yields::component ? component_of(dtype) : dtype;
}

void check_accepts(const Operation& operation, DType dtype) {
  if (operation.accepts.has(dtype)) return;
  const char* advice = dtypes::complex.has(dtype) ? "take `real` or `abs` first" : operation.advice;
  throw_type_error("`{}` is not defined for {}; {}", {operation.name, dtype, advice});
}

}  // namespace

Value Compiler::compile(Scratch& scratch, std::span<const Token> formula,
                        std::span<const Term> operands, std::optional<DType> out) {
  Term* const stack = scratch.take<Term>(formula.size());
  Term* top = stack;
  std::size_t steps = 0;
  for (const Token& token : formula) {
    if (token >= 0) {
      *top++ = operands[static_cast<std::size_t>(token)];
      continue;
    }
    const auto op = static_cast<Op>(~token);
    const Terms terms(top - operation(op).arity, top);
    const bool is_last = &token == &formula.back();
    if (is_last && options_.dtype && operation(op).yields == Yields::comparison) {
      throw_type_error("a comparison gives bool and takes no `dtype`; cast its operands instead");
    }
    Term result = !is_last && are_all_scalars(terms) ? fold(op, terms) : apply(op, terms);
    // A function alone rounds once from its float64 kernel. In a longer formula each step gives
    // what it would on widened operands.
    const bool is_alone = ++steps == 1 && is_last && out.value_or(result.dtype) != float64;
    const bool is_overwide = result.value.dtype == float64 || result.value.dtype == complex128;
    if (!result.is_scalar() && is_overwide && !is_alone && (!is_last || operation(op).arity == 1)) {
      result.value = cast(program_, result.value, widened(result.dtype));
    }
    top = terms.data();
    *top++ = result;
  }

  Term& result = stack[0];
  cast_to_requested(result);
  if (result.is_scalar()) {
    const DType dtype = promote({&result, 1});
    result = step(dtype, program_.constant(result.scalar, dtype));
  }
  if (out) check_cast("result for `out`", result.dtype, *out, options_.casting);
  // An integer that a wider kernel computed is in range, so this cast to its own dtype is exact.
  return cast(program_, result.value, out.value_or(result.dtype), options_.saturate);
}

Term Compiler::apply(Op op, Terms terms) {
  if (op == Op::where) return choose(terms);
  for (Term& term : terms) cast_to_requested(term);
  if (operation(op).yields == Yields::comparison) return compare(operation(op), terms);
  return calculate(op, terms);
}

// The same kernels as for arrays, on one element.
Term Compiler::fold(Op op, Terms scalars) const {
  const Operation& folded = operation(op);
  ElementwiseOptions options;
  const bool are_integers = std::all_of(scalars.begin(), scalars.end(), [](const Term& term) {
    return term.scalar.kind() <= Kind::signed_integer;
  });
  const auto has = [&](DType own) {
    return std::any_of(scalars.begin(), scalars.end(),
                       [own](const Term& term) { return term.scalar.own_dtype() == own; });
  };
  // Numbers count as float64 among themselves, but `~1` should mean what it says, and a bigint
  // beside a number should keep its digits.
  const bool has_bigint = has(int64) || has(uint64);
  if (are_integers && folded.yields != Yields::fraction && !yields_bool(folded) &&
      (has_bigint || (has(float64) && !folded.accepts.has(float64)))) {
    options.dtype = has(uint64) ? uint64 : int64;
  }
  Scratch scratch;
  Program program(scratch);
  const Term result = Compiler(program, options).apply(op, scalars);
  program.finish(cast(program, result.value, result.dtype), 1);
  const Scalar value = Scalar::load(
      result.dtype, program.run(nullptr, scratch.take(granule * item_size(result.dtype)), 1));
  const bool is_number = result.dtype == float64 || (options.dtype && !has_bigint);
  return {.scalar = is_number ? Scalar::from_number(value.real()) : value};
}

void Compiler::cast_to_requested(Term& term) {
  if (!options_.dtype) return;
  const DType dtype = *options_.dtype;
  if (term.origin == Term::Origin::input) {
    check_cast("operand", term.dtype, dtype, options_.casting);
    if (term.dtype != dtype)
      term = step(dtype, cast(program_, term.value, dtype, options_.saturate));
  } else if (term.is_scalar() && !Promotion::holds_kind(dtype, term.scalar.kind())) {
    check_cast("scalar", term.scalar.own_dtype(), dtype, options_.casting);
    term.scalar = term.scalar.cast(dtype, options_.saturate);
  }
}

DType Compiler::promote(Terms terms) const {
  if (options_.dtype && are_all_scalars(terms)) return *options_.dtype;
  Promotion promotion;
  for (const Term& term : terms) {
    if (term.is_scalar()) {
      promotion.add_weak(term.scalar.kind(), term.scalar.own_dtype());
    } else {
      promotion.add(term.dtype);
    }
  }
  return promotion.result();
}

DType Compiler::working_dtype(const Operation& operation, DType dtype, Terms terms) {
  const auto is_held_as = [](const Term& term, DType narrow) {
    return term.is_scalar() ? term.scalar.cast(narrow) == term.scalar : term.value.dtype == narrow;
  };
  if (dtypes::narrow_float.has(dtype) && operation.kernel_for(dtype) != nullptr &&
      std::all_of(terms.begin(), terms.end(),
                  [&](auto& term) { return is_held_as(term, dtype); })) {
    return dtype;
  }
  dtype = widened(dtype);
  if (component_of(dtype) == float32) {
    for (const Term& term : terms) {
      if (term.is_scalar() && term.scalar.is_lost_in(dtype)) return result_type(dtype, float64);
    }
  }
  if (operation.kernel_for(dtype) != nullptr) return dtype;
  return dtypes::integer.has(dtype) ? int32 : float64;
}

Value Compiler::operand(const Term& term, DType dtype, DType working) {
  if (!term.is_scalar()) return cast(program_, term.value, working);
  if (dtypes::integer.has(dtype) && !term.scalar.fits(dtype))
    throw_does_not_fit(term.scalar, dtype);
  return program_.constant(term.scalar, working);
}

Value Compiler::run(const Operation& operation, DType working, Value a, Value b) {
  if (operation.checks != nullptr) {
    if (const Kernel check = (*operation.checks)[index_of(working)]) program_.check(check, b);
  }
  return program_.apply(operation.kernel_for(working), yielded_dtype(operation, working), a, b);
}

Term Compiler::calculate(Op op, Terms terms) {
  const Operation& called = operation(op);
  DType dtype = promote(terms);
  check_accepts(called, dtype);
  const DType promoted = dtype;
  if (called.yields == Yields::fraction && dtypes::integral.has(dtype)) dtype = float64;
  if (called.yields == Yields::number && dtype == bool_) dtype = int8;
  if (dtype != promoted && options_.dtype == promoted) {
    throw_type_error("`{}` cannot give {}, as it gives {} for such operands; ask for that `dtype`",
                     {called.name, promoted, dtype});
  }
  if (called.identity.has(dtype)) {
    return step(dtype, terms[0].is_scalar() ? operand(terms[0], dtype, dtype) : terms[0].value);
  }
  if (op == Op::clip && dtypes::integer.has(dtype)) {
    for (Term& bound : terms.subspan(1)) {
      if (bound.is_scalar()) bound.scalar = bound.scalar.cast(dtype, /*saturate=*/true);
    }
  }
  const Operation& first = op == Op::clip ? operation(Op::maximum) : called;
  const DType working = working_dtype(first, dtype, terms);
  const Value a = operand(terms[0], dtype, working);
  Value value = run(first, working, a, terms.size() > 1 ? operand(terms[1], dtype, working) : a);
  if (op == Op::clip) {
    value = run(operation(Op::minimum), working, value, operand(terms[2], dtype, working));
  }
  return step(yielded_dtype(called, dtype), value);
}

Term Compiler::compare(const Operation& comparison, Terms terms) {
  DType dtype = promote(terms);
  check_accepts(comparison, dtype);
  if (are_all_scalars(terms)) {
    for (Term& term : terms) {
      term = step(term.scalar.own_dtype(), program_.constant(term.scalar, term.scalar.own_dtype()));
    }
  }
  Term& left = terms[0];
  Term& right = terms[1];
  if (left.is_scalar() || right.is_scalar()) {
    Scalar& scalar = (left.is_scalar() ? left : right).scalar;
    const Term& array = left.is_scalar() ? right : left;
    if (dtypes::integer.has(dtype)) {
      dtype = array.dtype == bool_ ? uint8 : dtype;
      if (!scalar.fits(dtype)) {
        // It lies beyond every element, as an infinity does.
        scalar = scalar.real() * INFINITY;
        dtype = float64;
      }
    } else if (dtype != bool_) {
      if (array.value.dtype != dtype) dtype = widened(dtype);
      if (scalar.is_lost_in(dtype)) dtype = result_type(dtype, float64);
    }
  } else if (dtypes::integer.has(left.dtype) && dtypes::integer.has(right.dtype) &&
             dtype == float64) {
    const bool is_left_signed = left.dtype != uint64;
    Term& signed_term = is_left_signed ? left : right;
    Term& unsigned_term = is_left_signed ? right : left;
    dtype = int64;
    signed_term =
        step(dtype, program_.apply(order_mixed_signs, dtype, operand(signed_term, dtype, dtype),
                                   unsigned_term.value));
    unsigned_term = {.scalar = 0};
  } else {
    dtype = working_dtype(comparison, dtype, terms);
  }
  const Value a = operand(left, dtype, dtype);
  return step(bool_, run(comparison, dtype, a, operand(right, dtype, dtype)));
}

Term Compiler::choose(Terms terms) {
  const Value condition = operand(terms[0], bool_, bool_);
  const Terms choices = terms.subspan(1);
  for (Term& choice : choices) cast_to_requested(choice);
  const DType dtype = promote(choices);
  const Operation& where = operation(Op::where);
  const DType working = working_dtype(where, dtype, choices);
  const Value a = operand(choices[0], dtype, working);
  const Value b = operand(choices[1], dtype, working);
  return step(dtype, program_.apply(where.kernel_for(working), working, condition, a, b));
}

}  // namespace demi
