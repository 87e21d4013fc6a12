#include "demifloat/kernels/codec.hpp"

#include "demifloat/kernels/narrow_granule.hpp"
#include "demifloat/simd/half_instructions.hpp"

namespace demi {
namespace {

using namespace simd;

template <NarrowFloat N>
void decode(void* out, const void* in, const void*, const void*, std::size_t count) {
  GranuleDecoder<N> decoder;
  for_each_group<granule>(count, [&](std::size_t group) __attribute__((always_inline)) {
    float* values = static_cast<float*>(out) + (group * granule);
    decoder.decode(static_cast<const std::byte*>(in) + (group * granule * sizeof(N)),
                   [&](std::size_t i, FloatPair pair) __attribute__((always_inline)) {
                     store(values, 2 * i, pair.low);
                     store(values, (2 * i) + 1, pair.high);
                   });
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

template <auto Loop>
void as_kernel(void* out, const void* in, const void*, const void*, std::size_t count) {
  static_assert(granule % half_instruction_group == 0);
  Loop(out, in, count);
}

Codec codec_of(DType dtype) {
  if constexpr (may_have_half_instructions) {
    if (dtype == DType::float16 && has_half_instructions()) {
      return {as_kernel<decode_halves>, as_kernel<encode_halves<false>>,
              as_kernel<encode_halves<true>>};
    }
  }
  return codecs[index_of(dtype)];
}

}  // namespace

Kernel decode_kernel(DType from) { return codec_of(from).decode; }

Kernel encode_kernel(DType to, bool saturate) {
  const Codec codec = codec_of(to);
  return saturate ? codec.encode_saturating : codec.encode;
}

void demote_to_odd_kernel(void* out, const void* in, const void*, const void*, std::size_t count) {
  // Long enough that scattered zeros and round numbers do not make the branch unpredictable.
  constexpr std::size_t block = 128;
  for (std::size_t start = 0; start < count; start += block) {
    const auto convert_by = [&](auto narrow) __attribute__((always_inline)) {
      for_each_group<16>(std::min(block, count - start), [&](std::size_t group) {
        const double* from = static_cast<const double*>(in) + start + (16 * group);
        float* to = static_cast<float*>(out) + start + (16 * group);
        unroll<4>([&](std::size_t i) __attribute__((always_inline)) {
          store(to, i, narrow(load<F64>(from, 2 * i), load<F64>(from, (2 * i) + 1)));
        });
      });
    };
    // Rounding twice errs only by way of a tie, and no narrow float's has any of these bits set.
    const U32 tail = constant<U32>(0xFFF);
    U32 least_tail = tail;
    convert_by([&](F64 a, F64 b) {
      const F32 nearest = demote(a, b);
      least_tail = min(least_tail, bits(nearest) & tail);
      return nearest;
    });
    if (any(least_tail == 0)) convert_by([](F64 a, F64 b) { return demote_to_odd(a, b); });
  }
}

}  // namespace demi
