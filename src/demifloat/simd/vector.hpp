// 16-byte vectors and what the compilers' vector extensions can say about them on any processor.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#define DEMIFLOAT_INLINE [[gnu::always_inline]] inline

namespace demi::simd {

inline constexpr std::size_t vector_bytes = 16;

// GCC drops the attribute from an alias template wherever that is itself a template argument.
template <class T> struct VectorOf {
  using Type [[gnu::vector_size(vector_bytes)]] = T;
};
template <class T> using Vec = typename VectorOf<T>::Type;

using I8 = Vec<std::int8_t>;
using U8 = Vec<std::uint8_t>;
using I16 = Vec<std::int16_t>;
using U16 = Vec<std::uint16_t>;
using I32 = Vec<std::int32_t>;
using U32 = Vec<std::uint32_t>;
using I64 = Vec<std::int64_t>;
using U64 = Vec<std::uint64_t>;
using F32 = Vec<float>;
using F64 = Vec<double>;

template <class V> using Lane = std::remove_cvref_t<decltype(std::declval<V>()[0])>;
template <class V> inline constexpr std::size_t lane_count = vector_bytes / sizeof(Lane<V>);

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;
template <std::size_t Bytes> using SignedOfSize = std::make_signed_t<UnsignedOfSize<Bytes>>;

template <class V> using Unsigned = Vec<UnsignedOfSize<sizeof(Lane<V>)>>;
template <class V> using Signed = Vec<SignedOfSize<sizeof(Lane<V>)>>;

/// The same bits as another type.
template <class To, class From> DEMIFLOAT_INLINE To as(From value) {
  return __builtin_bit_cast(To, value);
}
template <class V> DEMIFLOAT_INLINE Unsigned<V> bits(V v) { return as<Unsigned<V>>(v); }

/// The `index`th vector or scalar after `base`, which needs no alignment.
template <class T> DEMIFLOAT_INLINE T load(const void* base, std::size_t index = 0) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(base) + (index * sizeof(T)), sizeof(T));
  return value;
}
template <class T> DEMIFLOAT_INLINE void store(void* base, std::size_t index, T value) {
  std::memcpy(static_cast<std::byte*>(base) + (index * sizeof(T)), &value, sizeof(T));
}

/// Calls `body` with each of the compile-time indices 0 to Count - 1.
template <std::size_t Count, class Body> DEMIFLOAT_INLINE void unroll(Body body) {
  [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
    (body(std::integral_constant<std::size_t, I>{}), ...);
  }(std::make_index_sequence<Count>{});
}

/// The vector whose lane i is `lane(i)`.
template <class V, class Function> DEMIFLOAT_INLINE V generate(Function lane) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
    return V{static_cast<Lane<V>>(lane(I))...};
  }(std::make_index_sequence<lane_count<V>>{});
}

template <class V> DEMIFLOAT_INLINE V splat(Lane<V> value) {
  return generate<V>([value](std::size_t) { return value; });
}

#ifdef __wasm__
extern const std::uint64_t opaque_zero;
#else
inline constexpr std::uint64_t opaque_zero = 0;
#endif

/// `splat` for a literal used in a loop. V8 rebuilds each v128.const on every iteration; a value
/// that depends on a load is hoisted by LLVM instead, and stays in a register.
template <class V, class T> DEMIFLOAT_INLINE V constant(T value) {
  using Bits = Lane<Unsigned<V>>;
  const auto pattern = as<Bits>(static_cast<Lane<V>>(value));
  return as<V>(splat<Unsigned<V>>(static_cast<Bits>(pattern + static_cast<Bits>(opaque_zero))));
}

/// `mask` has all bits or none set in each lane, as comparisons give.
template <class V, class Mask> DEMIFLOAT_INLINE V select(Mask mask, V if_set, V if_clear) {
  return as<V>((as<U32>(mask) & as<U32>(if_set)) | (~as<U32>(mask) & as<U32>(if_clear)));
}
template <class V, class Mask> DEMIFLOAT_INLINE V zero_unless(Mask mask, V v) {
  return as<V>(as<U32>(mask) & as<U32>(v));
}

/// One instruction each; where either lane is NaN they give `a`.
template <class V> DEMIFLOAT_INLINE V min(V a, V b) { return b < a ? b : a; }
template <class V> DEMIFLOAT_INLINE V max(V a, V b) { return a < b ? b : a; }

template <class V> DEMIFLOAT_INLINE Unsigned<V> sign_bits(V v) {
  using Bits = Lane<Unsigned<V>>;
  return bits(v) & constant<Unsigned<V>>(Bits{1} << ((8 * sizeof(Bits)) - 1));
}
/// Clears the sign bit.
template <class V> DEMIFLOAT_INLINE V magnitude(V v) {
  return as<V>(bits(v) & constant<Unsigned<V>>(std::numeric_limits<Lane<Signed<V>>>::max()));
}

/// Lane i of the result is lane `Source::of(i, lanes)` of `a` followed by `b`.
template <class Source, class V> DEMIFLOAT_INLINE V shuffle(V a, V b) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
    return __builtin_shufflevector(a, b, Source::of(I, lane_count<V>)...);
  }(std::make_index_sequence<lane_count<V>>{});
}

template <std::size_t Half> struct Zip {
  static constexpr int of(std::size_t i, std::size_t n) {
    return static_cast<int>((i / 2) + (i % 2 * n) + (Half * n / 2));
  }
};
template <std::size_t First> struct EveryOther {
  static constexpr int of(std::size_t i, std::size_t) { return static_cast<int>((2 * i) + First); }
};
struct Reverse {
  static constexpr int of(std::size_t i, std::size_t n) { return static_cast<int>(n - 1 - i); }
};

template <class V> DEMIFLOAT_INLINE V zip_low(V a, V b) { return shuffle<Zip<0>>(a, b); }
template <class V> DEMIFLOAT_INLINE V zip_high(V a, V b) { return shuffle<Zip<1>>(a, b); }
template <class V> DEMIFLOAT_INLINE V even_lanes(V a, V b) { return shuffle<EveryOther<0>>(a, b); }
template <class V> DEMIFLOAT_INLINE V odd_lanes(V a, V b) { return shuffle<EveryOther<1>>(a, b); }
template <class V> DEMIFLOAT_INLINE V reverse(V v) { return shuffle<Reverse>(v, v); }

}  // namespace demi::simd
