// Elementwise operations, alone or as a whole expression in one pass.
#pragma once

#include <span>

#include "demifloat/kernels/operation.hpp"
#include "demifloat/ops/operand.hpp"

namespace demi {

class SmallJob;

/// One item of a formula in postfix order: the index of an operand, or `~op`.
using Token = std::int32_t;

constexpr Token token_of(Op op) { return ~static_cast<Token>(op); }

struct ElementwiseOptions {
  /// What the array operands are cast to first.
  std::optional<DType> dtype = std::nullopt;
  Casting casting = Casting::same_kind;
  bool saturate = false;
};

/// The formula must be well formed.
View evaluate(Host& host, std::span<const Token> formula, std::span<const Operand> operands,
              const Out* out, const ElementwiseOptions& options = {}, SmallJob* job = nullptr);

}  // namespace demi
