// From a formula to a program: the rules of promotion, weak scalars and intermediate precision.
#pragma once

#include "demifloat/kernels/program.hpp"
#include "demifloat/ops/elementwise.hpp"

namespace demi {

/// An operand, or the result of a part of the formula.
struct Term {
  enum class Origin : std::uint8_t { scalar, input, step };

  Origin origin = Origin::scalar;
  /// What separate calls would give.
  DType dtype = DType::bool_;
  /// How the program holds it, which may be wider than `dtype`.
  Value value = {};
  Scalar scalar = false;

  [[nodiscard]] bool is_scalar() const { return origin == Origin::scalar; }
};

class Compiler {
 public:
  Compiler(Program& program, const ElementwiseOptions& options)
      : program_(program), options_(options) {}

  /// `operands` has one term for each operand that the formula names. The result has the dtype
  /// `out`, or else its own.
  Value compile(Scratch& scratch, std::span<const Token> formula, std::span<const Term> operands,
                std::optional<DType> out);

 private:
  using Terms = std::span<Term>;

  Term apply(Op op, Terms terms);
  Term fold(Op op, Terms scalars) const;
  void cast_to_requested(Term& term);
  [[nodiscard]] DType promote(Terms terms) const;

  Term calculate(Op op, Terms terms);
  Term compare(const Operation& comparison, Terms terms);
  Term choose(Terms terms);

  /// The dtype whose kernel computes a result of `dtype`.
  static DType working_dtype(const Operation& operation, DType dtype, Terms terms);
  /// A term that was promoted to `dtype`, for a kernel of `working`.
  Value operand(const Term& term, DType dtype, DType working);
  Value run(const Operation& operation, DType working, Value a, Value b);

  Program& program_;
  const ElementwiseOptions& options_;
};

}  // namespace demi
