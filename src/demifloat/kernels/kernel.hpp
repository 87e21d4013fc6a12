// What a kernel is: a loop over contiguous elements that knows nothing of shapes or storage.
#pragma once

#include <cstddef>

#include "demifloat/dtype/dtype.hpp"
#include "demifloat/simd/vector.hpp"

namespace demi {

/// Computes `count` elements of `out` from up to three inputs. It may read and write on to the next
/// multiple of `granule`, so buffers are padded and no loop has a tail. `out` may be an input of
/// the same element size. Nothing needs alignment.
using Kernel = void (*)(void* out, const void* a, const void* b, const void* c, std::size_t count);

inline constexpr std::size_t granule = 32;

constexpr std::size_t padded(std::size_t count) {
  return (count + granule - 1) / granule * granule;
}

/// Calls `body(index)` for the index of each group of `Width` elements, `Unroll` groups a turn.
template <std::size_t Width, std::size_t Unroll = 1, class Body>
DEMIFLOAT_INLINE void for_each_group(std::size_t count, Body body) {
  static_assert(granule % (Width * Unroll) == 0);
  const std::size_t groups = (count + Width - 1) / Width;
#ifdef __clang__
#pragma clang loop unroll(disable) vectorize(disable)
#endif
  for (std::size_t first = 0; first < groups; first += Unroll) {
    simd::unroll<Unroll>([&](std::size_t i) __attribute__((always_inline)) { body(first + i); });
  }
}

/// A kernel on real numbers applied to both parts of complex ones.
template <Kernel OnParts>
void on_both_parts(void* out, const void* a, const void* b, const void* c, std::size_t count) {
  OnParts(out, a, b, c, 2 * count);
}

}  // namespace demi
