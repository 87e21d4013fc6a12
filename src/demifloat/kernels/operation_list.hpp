// Every elementwise operation: X(functor, C++ name, JavaScript name).
#pragma once

#define DEMIFLOAT_UNARY_OPERATIONS(X)      \
  X(Negate, neg, "neg")                    \
  X(BitwiseNot, bitwise_not, "bitwiseNot") \
  X(Absolute, abs, "abs")                  \
  X(SquareRoot, sqrt, "sqrt")              \
  X(Exp, exp, "exp")                       \
  X(Log, log, "log")                       \
  X(Log2, log2, "log2")                    \
  X(Sine, sin, "sin")                      \
  X(Cosine, cos, "cos")                    \
  X(Tanh, tanh, "tanh")                    \
  X(Sigmoid, sigmoid, "sigmoid")           \
  X(Floor, floor, "floor")                 \
  X(Ceil, ceil, "ceil")                    \
  X(Truncate, trunc, "trunc")              \
  X(RoundToEven, rint, "rint")             \
  X(IsNan, isnan, "isnan")                 \
  X(IsFinite, isfinite, "isfinite")        \
  X(RealPart, real, "real")                \
  X(ImaginaryPart, imag, "imag")           \
  X(Conjugate, conj, "conj")

#define DEMIFLOAT_BINARY_OPERATIONS(X)     \
  X(Add, add, "add")                       \
  X(Subtract, sub, "sub")                  \
  X(Multiply, mul, "mul")                  \
  X(Divide, div, "div")                    \
  X(Remainder, remainder, "remainder")     \
  X(BitwiseAnd, bitwise_and, "bitwiseAnd") \
  X(BitwiseOr, bitwise_or, "bitwiseOr")    \
  X(BitwiseXor, bitwise_xor, "bitwiseXor") \
  X(Less, lt, "lt")                        \
  X(LessOrEqual, le, "le")                 \
  X(Greater, gt, "gt")                     \
  X(GreaterOrEqual, ge, "ge")              \
  X(Equal, eq, "eq")                       \
  X(NotEqual, ne, "ne")                    \
  X(Minimum, minimum, "minimum")           \
  X(Maximum, maximum, "maximum")           \
  X(Power, pow, "pow")

#define DEMIFLOAT_TERNARY_OPERATIONS(X) \
  X(Clip, clip, "clip")                 \
  X(Where, where, "where")

#define DEMIFLOAT_OPERATIONS(X) \
  DEMIFLOAT_UNARY_OPERATIONS(X) DEMIFLOAT_BINARY_OPERATIONS(X) DEMIFLOAT_TERNARY_OPERATIONS(X)
