// Bulk conversion between the narrow floats and float32.
#pragma once

#include "demifloat/kernels/kernel.hpp"

namespace demi {

/// From the narrow float `from` to float32.
Kernel decode_kernel(DType from);

/// From float32 to the narrow float `to`.
Kernel encode_kernel(DType to, bool saturate);

/// From float64 to a float32 that `encode_kernel` rounds as it would the float64 itself.
void demote_to_odd_kernel(void* out, const void* in, const void*, const void*, std::size_t count);

}  // namespace demi
