// The instructions that vector extensions cannot express, each with its portable meaning.
#pragma once

#include <algorithm>
#include <cmath>

#include "demifloat/simd/vector.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace demi::simd {

/// The lanes of `a`, then of `b`, clamped into signed lanes half as wide.
template <class V> DEMIFLOAT_INLINE auto narrow_saturating(V a, V b) {
  static_assert(std::is_same_v<V, I32> || std::is_same_v<V, I16>);
  using Half = SignedOfSize<sizeof(Lane<V>) / 2>;
#ifdef __wasm_simd128__
  const auto narrow = sizeof(Half) == 2 ? wasm_i16x8_narrow_i32x4 : wasm_i8x16_narrow_i16x8;
  return as<Vec<Half>>(narrow(as<v128_t>(a), as<v128_t>(b)));
#elif defined(__SSE2__)
  const auto x = as<__m128i>(a);
  const auto y = as<__m128i>(b);
  return as<Vec<Half>>(sizeof(Half) == 2 ? _mm_packs_epi32(x, y) : _mm_packs_epi16(x, y));
#else
  const auto clamp = [](V v) {
    using Limits = std::numeric_limits<Half>;
    return as<Vec<Half>>(min(max(v, splat<V>(Limits::min())), splat<V>(Limits::max())));
  };
  return even_lanes(clamp(a), clamp(b));
#endif
}

/// Lane i is a[2i] * b[2i] + a[2i + 1] * b[2i + 1].
DEMIFLOAT_INLINE I32 dot_pairs(I16 a, I16 b) {
#ifdef __wasm_simd128__
  return as<I32>(wasm_i32x4_dot_i16x8(as<v128_t>(a), as<v128_t>(b)));
#elif defined(__SSE2__)
  return as<I32>(_mm_madd_epi16(as<__m128i>(a), as<__m128i>(b)));
#else
  const auto low = [](I16 v) { return as<I32>(as<U32>(v) << 16) >> 16; };
  return (low(a) * low(b)) + ((as<I32>(a) >> 16) * (as<I32>(b) >> 16));
#endif
}

/// Whether any bit is set.
template <class V> DEMIFLOAT_INLINE bool any(V v) {
#ifdef __wasm_simd128__
  return wasm_v128_any_true(as<v128_t>(v));
#else
  return (as<U64>(v)[0] | as<U64>(v)[1]) != 0;
#endif
}

#ifdef __wasm_simd128__
#define DEMIFLOAT_LANEWISE(name, instruction)                                                   \
  DEMIFLOAT_INLINE F32 name(F32 v) { return as<F32>(wasm_f32x4_##instruction(as<v128_t>(v))); } \
  DEMIFLOAT_INLINE F64 name(F64 v) { return as<F64>(wasm_f64x2_##instruction(as<v128_t>(v))); }
#else
#define DEMIFLOAT_LANEWISE(name, instruction)                           \
  template <class V> DEMIFLOAT_INLINE V name(V v) {                     \
    return generate<V>([v](std::size_t i) { return std::name(v[i]); }); \
  }
#endif
DEMIFLOAT_LANEWISE(sqrt, sqrt)
DEMIFLOAT_LANEWISE(floor, floor)
DEMIFLOAT_LANEWISE(ceil, ceil)
DEMIFLOAT_LANEWISE(trunc, trunc)
DEMIFLOAT_LANEWISE(rint, nearest)
#undef DEMIFLOAT_LANEWISE

/// The first two lanes of a float, int32 or uint32 vector, as doubles.
template <class V> DEMIFLOAT_INLINE F64 promote_low(V v) {
#ifdef __wasm_simd128__
  const auto promote = std::is_same_v<V, F32>   ? wasm_f64x2_promote_low_f32x4
                       : std::is_same_v<V, I32> ? wasm_f64x2_convert_low_i32x4
                                                : wasm_f64x2_convert_low_u32x4;
  return as<F64>(promote(as<v128_t>(v)));
#else
  return generate<F64>([v](std::size_t i) { return v[i]; });
#endif
}
template <class V> DEMIFLOAT_INLINE F64 promote_high(V v) {
  return promote_low(as<V>(zip_high(as<U64>(v), as<U64>(v))));
}

/// The lanes of `a`, then of `b`, rounded to float.
DEMIFLOAT_INLINE F32 demote(F64 a, F64 b) {
#ifdef __wasm_simd128__
  v128_t low = wasm_f32x4_demote_f64x2_zero(as<v128_t>(a));
  v128_t high = wasm_f32x4_demote_f64x2_zero(as<v128_t>(b));
  // Where LLVM sees these meet the shuffle, it converts the four lanes one by one.
  asm("" : "+r"(low), "+r"(high));
  return as<F32>(zip_low(as<U64>(low), as<U64>(high)));
#else
  return generate<F32>([a, b](std::size_t i) { return i < 2 ? a[i] : b[i - 2]; });
#endif
}

/// Toward zero; a value out of range is clamped, and NaN gives 0.
template <class Integer, class Float> DEMIFLOAT_INLINE Integer truncate_saturating(Float x) {
  using Limits = std::numeric_limits<Integer>;
  if (x >= static_cast<Float>(Limits::max())) return Limits::max();
  if (x <= static_cast<Float>(Limits::min())) return Limits::min();
  return std::isnan(x) ? 0 : static_cast<Integer>(x);
}
DEMIFLOAT_INLINE I32 truncate_saturating(F32 v) {
#ifdef __wasm_simd128__
  return as<I32>(wasm_i32x4_trunc_sat_f32x4(as<v128_t>(v)));
#else
  return generate<I32>([v](std::size_t i) { return truncate_saturating<std::int32_t>(v[i]); });
#endif
}

/// The low 32 bits of the whole numbers in `a`, then in `b`, which must be below 2^51 in magnitude.
DEMIFLOAT_INLINE U32 low_words(F64 a, F64 b) {
  // At 1.5 * 2^52 the last place is 1, so the sum's mantissa ends in the number's two's complement.
  const F64 shifter = constant<F64>(0x1.8p52);
  return even_lanes(as<U32>(a + shifter), as<U32>(b + shifter));
}

}  // namespace demi::simd
