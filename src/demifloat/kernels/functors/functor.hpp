// An operation is a functor on lanes. This file has its defaults and turns it into kernels.
#pragma once

#include <algorithm>

#include "demifloat/kernels/operation.hpp"
#include "demifloat/simd/intrinsics.hpp"

namespace demi::functors {

using namespace simd;

/// The dtypes with a vector type of their own.
inline constexpr DTypeSet machine_types = dtypes::integral | dtypes::wide_float;

/// Bools are bytes, narrow floats are their patterns, and a complex number is a vector of width 1.
template <class T> constexpr auto lanes_of() {
  if constexpr (is_complex_element<T>) {
    return T{};
  } else if constexpr (NarrowFloat<T> || std::is_same_v<T, bool>) {
    return Vec<UnsignedOfSize<sizeof(T)>>{};
  } else {
    return Vec<T>{};
  }
}
template <class T> using Lanes = decltype(lanes_of<T>());

/// A functor derives from this, overrides what differs, and has
/// `template <class T, class V = Lanes<T>> static auto apply(V...)` for each T in `computes_in`.
/// One that yields bool returns a mask, or a bool for a complex number.
template <std::uint8_t Arity> struct Functor {
  static constexpr std::uint8_t arity = Arity;
  static constexpr Yields yields = Yields::same;
  static constexpr bool is_costly = false;
  static constexpr DTypeSet accepts = dtypes::all;
  static constexpr DTypeSet identity = {};
  static constexpr DTypeSet computes_in = machine_types | dtypes::complex;
  static constexpr const char* advice = "cast it with astype first";
  static constexpr const std::array<Kernel, dtype_count>* checks = nullptr;
};

/// Integers as unsigned lanes, in which overflow wraps and is defined.
template <class T, class V> DEMIFLOAT_INLINE auto wrapping(V v) {
  if constexpr (std::is_integral_v<T>) {
    return bits(v);
  } else {
    return v;
  }
}

template <class V, class Function> DEMIFLOAT_INLINE V each_lane(V a, V b, Function function) {
  return generate<V>([&](std::size_t i) { return function(a[i], b[i]); });
}

/// Sixteen masks of `Size` bytes, from `mask(0)` on, as masks of one byte.
template <std::size_t Size, std::size_t Target = 1, class Mask>
DEMIFLOAT_INLINE Vec<SignedOfSize<Target>> pack_masks(Mask mask, std::size_t index = 0) {
  if constexpr (Size == Target) {
    return as<Vec<SignedOfSize<Target>>>(mask(index));
  } else {
    const auto a = pack_masks<Size, 2 * Target>(mask, 2 * index);
    const auto b = pack_masks<Size, 2 * Target>(mask, (2 * index) + 1);
    if constexpr (Target == 4) {
      return even_lanes(as<I32>(a), as<I32>(b));
    } else {
      return narrow_saturating(a, b);
    }
  }
}

template <class F, class T>
[[gnu::noinline]] void map(void* out, const void* a, const void* b, const void* c,
                           std::size_t count) {
  using V = Lanes<T>;
  constexpr std::size_t width = sizeof(V) / sizeof(T);
  // Indices from a group's own start become offsets in the instructions, which cost nothing.
  const auto apply = [=](std::size_t first, std::size_t i) __attribute__((always_inline)) {
    const auto at = [=](const void* base) {
      return load<V>(static_cast<const T*>(base) + first, i);
    };
    if constexpr (F::arity == 1) {
      return F::template apply<T>(at(a));
    } else if constexpr (F::arity == 2) {
      return F::template apply<T>(at(a), at(b));
    } else {
      return F::template apply<T>(at(a), at(b), at(c));
    }
  };
  if constexpr (width > 1 && (F::yields == Yields::predicate || F::yields == Yields::comparison)) {
    for_each_group<16>(count, [&](std::size_t group) __attribute__((always_inline)) {
      const auto mask = [&](std::size_t i)
                            __attribute__((always_inline)) { return apply(16 * group, i); };
      store(out, group, pack_masks<sizeof(T)>(mask) & constant<I8>(1));
    });
  } else {
    // Every narrow float's arithmetic runs in the float32 kernels, so they are worth more code.
    constexpr std::size_t turns = F::is_costly || width == 1 ? 1 : std::is_same_v<T, float> ? 4 : 2;
    for_each_group<width * turns>(count, [&](std::size_t group) __attribute__((always_inline)) {
      auto* results = static_cast<decltype(apply(0, 0))*>(out) + (group * turns);
      unroll<turns>([&](std::size_t i) __attribute__((always_inline)) {
        store(results, i, apply(group * turns * width, i));
      });
    });
  }
}

/// A functor whose loop is not a map over lanes supplies `template <class T> Kernel kernel`
/// instead.
template <class F> constexpr Operation describe(std::string_view name) {
  const auto kernels = per_dtype([]<class T>() -> Kernel {
    if constexpr (!((F::computes_in & F::accepts) - F::identity).has(dtype_of<T>)) {
      return nullptr;
    } else if constexpr (requires { F::template kernel<T>; }) {
      return F::template kernel<T>;
    } else {
      return map<F, T>;
    }
  });
  return {name,        F::arity,  F::yields, F::is_costly, F::accepts,
          F::identity, F::advice, kernels,   F::checks};
}

}  // namespace demi::functors
