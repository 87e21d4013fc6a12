// Stream output stands apart because <ostream> is large, above all in WebAssembly.
#pragma once

#include <ostream>

#include "demifloat/number/minifloat.hpp"

namespace demi {

/// Prints as the equal float would, under the stream's precision and flags.
template <class Char, class Traits, NarrowFloat T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, T value) {
  return stream << static_cast<float>(value);
}

}  // namespace demi
