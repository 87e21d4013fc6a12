// Softmax along one axis.
#pragma once

#include "demifloat/ops/operand.hpp"

namespace demi {

/// The result has `dtype` or `out`'s, else the dtype of a mean. `out` may overlap the source.
View softmax(Host& host, const View& source, std::int64_t axis, std::optional<DType> dtype,
             const Out* out);

}  // namespace demi
