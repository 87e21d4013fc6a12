// The exponentials that softmax adds up.
#pragma once

#include "demifloat/kernels/kernel.hpp"
#include "demifloat/simd/math.hpp"

namespace demi {

/// `exp(values - largest)` of floats, in float32 throughout, which the elementwise `exp` is not.
inline void shifted_powers(void* out, const void* values, const void* largest, const void*,
                           std::size_t count) {
  using namespace simd;
  for_each_group<4>(count, [&](std::size_t i) {
    store(out, i, simd::exp(load<F32>(values, i) - load<F32>(largest, i)));
  });
}

}  // namespace demi
