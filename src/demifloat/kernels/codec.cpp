#include "demifloat/kernels/codec.hpp"

#include "demifloat/kernels/narrow_lanes.hpp"

namespace demi {
namespace {

using namespace simd;

constexpr std::size_t vectors_per_granule = granule / lane_count<U16>;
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

template <NarrowFloat N>
void decode(void* out, const void* in, const void*, const void*, std::size_t count) {
  using Lanes = NarrowLanes<N>;
  for_each_group<granule>(count, [&](std::size_t group) __attribute__((always_inline)) {
    const Patterns h =
        load_patterns<N>(static_cast<const std::byte*>(in) + (group * granule * sizeof(N)));
    const auto store_each = [&](auto decode_lanes) __attribute__((always_inline)) {
      float* values = static_cast<float*>(out) + (group * granule);
      unroll<vectors_per_granule>([&](std::size_t i) __attribute__((always_inline)) {
        const FloatPair pair = decode_lanes(h[i]);
        store(values, 2 * i, pair.low);
        store(values, (2 * i) + 1, pair.high);
      });
    };
    if constexpr (Lanes::rebias != 0) {
      if (are_all_normal<N>(h)) return store_each([](U16 v) { return Lanes::decode_normal(v); });
    }
    store_each([](U16 v) { return Lanes::decode(v); });
  });
}

template <NarrowFloat N>
[[gnu::noinline]] void encode_below(float limit, void* out, const void* in, std::size_t count) {
  using Lanes = NarrowLanes<N>;
  const F32 ceiling = splat<F32>(limit);
  for_each_group<16>(count, [&](std::size_t group) __attribute__((always_inline)) {
    const float* values = static_cast<const float*>(in) + (16 * group);
    const FloatPair a = {load<F32>(values, 0), load<F32>(values, 1)};
    const FloatPair b = {load<F32>(values, 2), load<F32>(values, 3)};
    const I16 first = Lanes::encode_magnitudes(a, ceiling);
    const I16 second = Lanes::encode_magnitudes(b, ceiling);
    if constexpr (sizeof(N) == 2) {
      store(out, 2 * group, Lanes::with_signs(first, Lanes::signs(a)));
      store(out, (2 * group) + 1, Lanes::with_signs(second, Lanes::signs(b)));
    } else {
      store(out, group,
            Lanes::with_signs(narrow_saturating(first, second),
                              narrow_saturating(Lanes::signs(a), Lanes::signs(b))));
    }
  });
}

template <NarrowFloat N, bool Saturate>
void encode(void* out, const void* in, const void*, const void*, std::size_t count) {
  encode_below<N>(NarrowLanes<N>::ceiling(Saturate), out, in, count);
}

struct Codec {
  Kernel decode = nullptr;
  Kernel encode = nullptr;
  Kernel encode_saturating = nullptr;
};

constexpr auto codecs = per_dtype([]<class T>() -> Codec {
  if constexpr (NarrowFloat<T>) return {decode<T>, encode<T, false>, encode<T, true>};
  return {};
});

}  // namespace

Kernel decode_kernel(DType from) { return codecs[index_of(from)].decode; }

Kernel encode_kernel(DType to, bool saturate) {
  const Codec& codec = codecs[index_of(to)];
  return saturate ? codec.encode_saturating : codec.encode;
}

void demote_to_odd_kernel(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<4, 4>(count, [&](std::size_t i) {
    store(out, i, demote_to_odd(load<F64>(in, 2 * i), load<F64>(in, (2 * i) + 1)));
  });
}

}  // namespace demi
