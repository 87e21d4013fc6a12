// The exponentials that softmax adds up.
#pragma once

#include "demifloat/kernels/kernel.hpp"
#include "demifloat/simd/math.hpp"

namespace demi {

/// 2^32 times `exp(values - largest)` of floats. The factor cancels in softmax, and keeps every
/// power a normal number, so that one shift makes its exponent.
inline void shifted_powers(void* out, const void* values, const void* largest, const void*,
                           std::size_t count) {
  using namespace simd;
  // A minimax fit of (e^r - 1) / r where |r| < ln(2) / 2, which leaves a relative error of 1e-7.
  constexpr std::array terms = {0x1.fffff6p-1, 0x1.fffdc6p-2, 0x1.555a6cp-3, 0x1.573a68p-5,
                                0x1.0fa826p-7};
  const F32 biased_shifter = constant<F32>(0x1.8p23 + 127 + 32);
  for_each_group<4, 2>(count, [&](std::size_t i) __attribute__((always_inline)) {
    const F32 x = load<F32>(values, i) - load<F32>(largest, i);
    const F32 shifted = (x * constant<F32>(std::numbers::log2e)) + biased_shifter;
    const F32 k = shifted - biased_shifter;
    const F32 r = (x - (k * constant<F32>(ln2_high))) - (k * constant<F32>(ln2_low));
    const F32 scale = as<F32>(bits(shifted) << 23);
    const F32 power = scale + ((scale * r) * series::sum(terms, r));
    store(out, i, zero_unless(~(x < constant<F32>(-105)), power));
  });
}

}  // namespace demi
