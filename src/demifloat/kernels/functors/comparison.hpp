// Comparing, classifying and choosing. Narrow floats do all of it on their patterns.
#pragma once

#include <cmath>

#include "demifloat/kernels/functors/functor.hpp"

namespace demi::functors {

template <NarrowFloat N>
inline constexpr auto largest_ordered = largest_ordered_bits[index_of(dtype_of<N>)];

template <class T, class V> DEMIFLOAT_INLINE auto is_nan(V v) {
  if constexpr (NarrowFloat<T>) {
    return as<Signed<V>>(magnitude(v)) > constant<Signed<V>>(largest_ordered<T>);
  } else {
    return v != v;  // NOLINT(misc-redundant-expression)
  }
}

/// Lanes that compare as the values do, NaN aside.
template <class T, class V> DEMIFLOAT_INLINE auto comparable(V v) {
  if constexpr (NarrowFloat<T>) {
    const V is_negative = bits(as<Signed<V>>(v) < 0);
    return as<Signed<V>>((magnitude(v) ^ is_negative) - is_negative);
  } else {
    return v;
  }
}

/// Clears the lanes of `mask` where an operand is NaN, which the other types' comparisons do
/// unasked.
template <class T, class V, class Mask> DEMIFLOAT_INLINE Mask if_ordered(V a, V b, Mask mask) {
  if constexpr (NarrowFloat<T>) {
    const auto larger = max(as<Signed<V>>(magnitude(a)), as<Signed<V>>(magnitude(b)));
    return zero_unless(constant<Signed<V>>(largest_ordered<T>) >= larger, mask);
  } else {
    return mask;
  }
}

struct Comparison : Functor<2> {
  static constexpr Yields yields = Yields::comparison;
  static constexpr DTypeSet computes_in = dtypes::all;
};

struct Ordering : Comparison {
  static constexpr DTypeSet accepts = dtypes::real;
};

struct Less : Ordering {
  template <class T, class V> static auto apply(V a, V b) {
    return if_ordered<T>(a, b, comparable<T>(a) < comparable<T>(b));
  }
};

struct LessOrEqual : Ordering {
  template <class T, class V> static auto apply(V a, V b) {
    return if_ordered<T>(a, b, comparable<T>(a) <= comparable<T>(b));
  }
};

template <Kernel Unswapped>
void swapped(void* out, const void* a, const void* b, const void* c, std::size_t count) {
  Unswapped(out, b, a, c, count);
}

struct Greater : Ordering {
  template <class T> static constexpr Kernel kernel = swapped<map<Less, T>>;
};

struct GreaterOrEqual : Ordering {
  template <class T> static constexpr Kernel kernel = swapped<map<LessOrEqual, T>>;
};

struct Equal : Comparison {
  template <class T, class V> static auto apply(V a, V b) {
    if constexpr (NarrowFloat<T>) {
      return ((a == b) & ~is_nan<T>(a)) | (magnitude(a | b) == 0);
    } else {
      return a == b;
    }
  }
};

struct NotEqual : Comparison {
  template <class T, class V> static auto apply(V a, V b) {
    if constexpr (is_complex_element<T>) {
      return a != b;
    } else {
      return ~Equal::apply<T>(a, b);
    }
  }
};

struct Predicate : Functor<1> {
  static constexpr Yields yields = Yields::predicate;
  static constexpr DTypeSet computes_in = dtypes::all;
};

struct IsNan : Predicate {
  template <class T, class V> static auto apply(V a) { return is_nan<T>(a); }
};

struct IsFinite : Predicate {
  template <class T, class V> static auto apply(V a) {
    if constexpr (is_complex_element<T>) {
      return std::isfinite(a.real()) && std::isfinite(a.imag());
    } else if constexpr (NarrowFloat<T>) {
      return as<Signed<V>>(magnitude(a)) < constant<Signed<V>>(T::overflow_bits);
    } else if constexpr (std::is_integral_v<T>) {
      return ~is_nan<T>(a);
    } else {
      return magnitude(a) <= constant<V>(std::numeric_limits<T>::max());
    }
  }
};

/// NaN wins, and -0 is below +0.
template <bool Largest> struct Extreme : Functor<2> {
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = dtypes::real;
  template <class T, class V> static V apply(V a, V b) {
    if constexpr (std::is_integral_v<T>) {
      return Largest ? max(a, b) : min(a, b);
    } else if constexpr (NarrowFloat<T>) {
      // Patterns order as signed integers do, but backwards where both are negative.
      const auto x = as<Signed<V>>(a);
      const auto y = as<Signed<V>>(b);
      const auto takes_b = (Largest ? y > x : y < x) ^ ((x & y) < 0);
      return select((takes_b & ~is_nan<T>(a)) | is_nan<T>(b), b, a);
    } else if constexpr (Largest) {
      return -Extreme<false>::apply<T>(-a, -b);
    } else {
      // The two orders differ only for NaN and for zeros of both signs. Or-ing them settles both.
      return as<V>(bits(min(a, b)) | bits(min(b, a)));
    }
  }
};

using Minimum = Extreme<false>;
using Maximum = Extreme<true>;

/// The planner chains `Maximum` and `Minimum`.
struct Clip : Functor<3> {
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = {};
};

template <std::size_t Size>
DEMIFLOAT_INLINE void unpack_masks(U8 mask, std::size_t index, auto use) {
  if constexpr (Size == 1) {
    use(index, mask);
  } else {
    unpack_masks<Size / 2>(zip_low(mask, mask), 2 * index, use);
    unpack_masks<Size / 2>(zip_high(mask, mask), (2 * index) + 1, use);
  }
}

template <std::size_t Size>
void choose(void* out, const void* condition, const void* a, const void* b, std::size_t count) {
  for_each_group<16>(count, [&](std::size_t group) {
    unpack_masks<Size>(-load<U8>(condition, group), group, [&](std::size_t i, U8 mask) {
      store(out, i, select(mask, load<U8>(a, i), load<U8>(b, i)));
    });
  });
}

struct Where : Functor<3> {
  static constexpr DTypeSet computes_in = dtypes::all;
  template <class T> static constexpr Kernel kernel = choose<sizeof(T)>;
};

}  // namespace demi::functors
