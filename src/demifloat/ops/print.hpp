// A tensor as text, laid out as NumPy does it.
#pragma once

#include <string>

#include "demifloat/tensor/storage.hpp"

namespace demi {

/// Past 1,000 elements, only three from each end of every axis are shown.
std::string to_string(const View& view);

}  // namespace demi
