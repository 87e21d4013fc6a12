// sort, argsort and topk.
#pragma once

#include "demifloat/tensor/storage.hpp"

namespace demi {

struct Ordering {
  std::int64_t axis = -1;
  /// How many elements of each line to keep, if not all.
  std::optional<std::int64_t> kept = std::nullopt;
  bool is_descending = false;
  bool wants_values = true;
  bool wants_indices = true;
};

/// What was not wanted has no storage.
struct Ordered {
  View values;
  View indices;
};

/// Stable in either direction. Both zeros tie, and every NaN ties above infinity.
Ordered order(Host& host, const View& x, const Ordering& ordering);

}  // namespace demi
