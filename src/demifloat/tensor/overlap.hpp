// Whether writing one view could disturb another, or itself.
#pragma once

#include "demifloat/tensor/storage.hpp"

namespace demi {

enum class Overlap : std::uint8_t {
  none,
  /// Elements of equal index are the same bytes, so each is read before it is written.
  in_place,
  /// Anything else that could not be ruled out.
  partial,
};

/// Neither view may be empty.
Overlap overlap_of(const View& target, const View& source);

/// Whether two indices of a non-empty layout reach the same element.
bool overlaps_itself(const Layout& layout);

}  // namespace demi
