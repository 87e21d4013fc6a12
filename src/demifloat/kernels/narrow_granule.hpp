// Decoding a granule of narrow floats in registers, by the shortest way that suits them all.
#pragma once

#include "demifloat/kernels/kernel.hpp"
#include "demifloat/kernels/narrow_lanes.hpp"

namespace demi::simd {

inline constexpr std::size_t vectors_per_granule = granule / lane_count<U16>;
using Patterns = std::array<U16, vectors_per_granule>;

template <NarrowFloat N> DEMIFLOAT_INLINE Patterns load_patterns(const std::byte* in) {
  if constexpr (sizeof(N) == 2) {
    return {load<U16>(in, 0), load<U16>(in, 1), load<U16>(in, 2), load<U16>(in, 3)};
  } else {
    const U8 a = load<U8>(in, 0);
    const U8 b = load<U8>(in, 1);
    return {as<U16>(zip_low(U8{}, a)), as<U16>(zip_high(U8{}, a)), as<U16>(zip_low(U8{}, b)),
            as<U16>(zip_high(U8{}, b))};
  }
}

template <NarrowFloat N> DEMIFLOAT_INLINE bool are_all_normal(const Patterns& h) {
  using Lanes = NarrowLanes<N>;
  const I16 worst = max(max(Lanes::oddity(h[0]), Lanes::oddity(h[1])),
                        max(Lanes::oddity(h[2]), Lanes::oddity(h[3])));
  return !any(worst > constant<I16>(Lanes::unusual_above));
}

template <NarrowFloat N> DEMIFLOAT_INLINE bool has_subnormal(const Patterns& h) {
  using Lanes = NarrowLanes<N>;
  const I16 least = min(min(Lanes::smallness(h[0]), Lanes::smallness(h[1])),
                        min(Lanes::smallness(h[2]), Lanes::smallness(h[3])));
  return any(least < constant<I16>(Lanes::subnormal_below));
}

template <NarrowFloat N> class GranuleDecoder {
 public:
  /// Calls `use(i, pair)` with each `i`th eight values of the granule at `in`.
  template <class Use> DEMIFLOAT_INLINE void decode(const std::byte* in, Use use) {
    using Lanes = NarrowLanes<N>;
    const Patterns h = load_patterns<N>(in);
    const auto use_each = [&](auto decode_lanes) __attribute__((always_inline)) {
      unroll<vectors_per_granule>(
          [&](std::size_t i) __attribute__((always_inline)) { use(i, decode_lanes(h[i])); });
    };
    if constexpr (Lanes::rebias != 0) {
      // Where subnormals keep coming, most granules are spared the tests.
      const unsigned streak = std::exchange(streak_, 0);
      if (streak % 16 < 2) {
        if (are_all_normal<N>(h)) return use_each([](U16 v) { return Lanes::decode_normal(v); });
        if (!has_subnormal<N>(h)) {
          return use_each([](U16 v) { return Lanes::decode_unless_subnormal(v); });
        }
      }
      streak_ = streak + 1;
    }
    use_each([](U16 v) { return Lanes::decode(v); });
  }

 private:
  /// How many granules in a row have gone the long way.
  unsigned streak_ = 0;
};

}  // namespace demi::simd
