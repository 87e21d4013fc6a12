// concat and stack.
#pragma once

#include "demifloat/ops/operand.hpp"

namespace demi {

/// Operands that are handed over one at a time, since there may be very many.
class OperandList {
 public:
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// Valid until the next call.
  [[nodiscard]] virtual Operand at(std::size_t index) = 0;

 protected:
  ~OperandList() = default;
};

/// Along an axis that the parts have or, to stack them, along a new one.
View join(Host& host, OperandList& parts, std::int64_t axis, bool is_new_axis);

}  // namespace demi
