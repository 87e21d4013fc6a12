// What converting to a float dtype would lose.
#pragma once

#include "demifloat/tensor/storage.hpp"

namespace demi {

struct RoundingReport {
  std::int64_t count = 0;
  /// The errors cover the values that stay finite; the relative one also leaves zeros out.
  double max_abs_error = 0;
  double max_rel_error = 0;
  double rms_error = 0;
  std::int64_t overflowed = 0;       ///< Finite values past the range, saturated or not.
  std::int64_t flushed_to_zero = 0;  ///< Nonzero values that become zero.
  std::int64_t subnormal = 0;        ///< Results.
  std::int64_t nan = 0;              ///< Values that already were.
};

RoundingReport rounding_report(const View& values, DType dtype, bool saturate = false);

}  // namespace demi
