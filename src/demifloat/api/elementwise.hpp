// The elementwise functions and operators on Tensors.
#pragma once

#include "demifloat/api/tensor.hpp"
#include "demifloat/kernels/operation.hpp"

namespace demi {

struct Options {
  /// Receives the result, and is returned.
  std::optional<Tensor> out = std::nullopt;
  /// What the tensor operands are cast to first.
  std::optional<DType> dtype = std::nullopt;
  Casting casting = Casting::same_kind;
  bool saturate = false;
};

namespace detail {

Tensor apply(Op op, std::initializer_list<Operand> operands, const Options& options);

/// At least one must be a Tensor, so that `exp(Half)` and `Half + 1` keep their usual meanings.
template <class... T>
concept TensorOperands =
    (std::convertible_to<T, Argument> && ...) && (std::same_as<T, Tensor> || ...);

}  // namespace detail

#define DEMIFLOAT_UNARY(Functor, name, js_name)                      \
  inline Tensor name(const Tensor& x, const Options& options = {}) { \
    return detail::apply(Op::name, {Argument(x)}, options);          \
  }
#define DEMIFLOAT_BINARY(Functor, name, js_name)                         \
  template <class A, class B>                                            \
    requires detail::TensorOperands<A, B>                                \
  Tensor name(const A& a, const B& b, const Options& options = {}) {     \
    return detail::apply(Op::name, {Argument(a), Argument(b)}, options); \
  }
#define DEMIFLOAT_TERNARY(Functor, name, js_name)                                     \
  template <class X, class A, class B>                                                \
    requires detail::TensorOperands<X, A, B>                                          \
  Tensor name(const X& x, const A& a, const B& b, const Options& options = {}) {      \
    return detail::apply(Op::name, {Argument(x), Argument(a), Argument(b)}, options); \
  }
DEMIFLOAT_UNARY_OPERATIONS(DEMIFLOAT_UNARY)
DEMIFLOAT_BINARY_OPERATIONS(DEMIFLOAT_BINARY)
DEMIFLOAT_TERNARY_OPERATIONS(DEMIFLOAT_TERNARY)
#undef DEMIFLOAT_UNARY
#undef DEMIFLOAT_BINARY
#undef DEMIFLOAT_TERNARY

#define DEMIFLOAT_OPERATOR(symbol, name)           \
  template <class A, class B>                      \
    requires detail::TensorOperands<A, B>          \
  Tensor operator symbol(const A& a, const B& b) { \
    return name(a, b);                             \
  }
// A compound assignment writes through a view, so it takes a temporary one too.
#define DEMIFLOAT_ASSIGNING_OPERATOR(symbol, assigning, name)            \
  DEMIFLOAT_OPERATOR(symbol, name)                                       \
  inline Tensor operator assigning(const Tensor& a, const Argument& b) { \
    return name(a, b, {.out = a});                                       \
  }
DEMIFLOAT_ASSIGNING_OPERATOR(+, +=, add)
DEMIFLOAT_ASSIGNING_OPERATOR(-, -=, sub)
DEMIFLOAT_ASSIGNING_OPERATOR(*, *=, mul)
DEMIFLOAT_ASSIGNING_OPERATOR(/, /=, div)
DEMIFLOAT_ASSIGNING_OPERATOR(%, %=, remainder)
DEMIFLOAT_ASSIGNING_OPERATOR(&, &=, bitwise_and)
DEMIFLOAT_ASSIGNING_OPERATOR(|, |=, bitwise_or)
DEMIFLOAT_ASSIGNING_OPERATOR(^, ^=, bitwise_xor)
DEMIFLOAT_OPERATOR(<, lt)
DEMIFLOAT_OPERATOR(<=, le)
DEMIFLOAT_OPERATOR(>, gt)
DEMIFLOAT_OPERATOR(>=, ge)
DEMIFLOAT_OPERATOR(==, eq)
DEMIFLOAT_OPERATOR(!=, ne)
#undef DEMIFLOAT_ASSIGNING_OPERATOR
#undef DEMIFLOAT_OPERATOR

inline Tensor operator-(const Tensor& x) { return neg(x); }
inline Tensor operator~(const Tensor& x) { return bitwise_not(x); }

}  // namespace demi
