// The whole C++ interface.
#pragma once

#include <ostream>

#include "demifloat/api/codec.hpp"
#include "demifloat/api/elementwise.hpp"
#include "demifloat/api/order.hpp"
#include "demifloat/api/products.hpp"
#include "demifloat/api/reductions.hpp"
#include "demifloat/api/tensor.hpp"
#include "demifloat/dtype/info.hpp"
#include "demifloat/dtype/promotion.hpp"
#include "demifloat/number/describe.hpp"
#include "demifloat/number/limits.hpp"
#include "demifloat/number/stream.hpp"
#include "demifloat/ops/rounding_report.hpp"

namespace demi {

inline std::ostream& operator<<(std::ostream& stream, DType dtype) {
  return stream << name_of(dtype);
}

inline std::ostream& operator<<(std::ostream& stream, const Tensor& tensor) {
  return stream << tensor.to_string();
}

}  // namespace demi
