// Rounding, roots and the transcendental functions.
#pragma once

#include "demifloat/kernels/functors/functor.hpp"
#include "demifloat/simd/math.hpp"

namespace demi::functors {

struct Rounding : Functor<1> {
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet identity = dtypes::integral;
};

struct Floor : Rounding {
  template <class T, class V> static V apply(V a) { return simd::floor(a); }
};

struct Ceil : Rounding {
  template <class T, class V> static V apply(V a) { return simd::ceil(a); }
};

struct Truncate : Rounding {
  template <class T, class V> static V apply(V a) { return simd::trunc(a); }
};

struct RoundToEven : Rounding {
  template <class T, class V> static V apply(V a) { return simd::rint(a); }
};

struct SquareRoot : Functor<1> {
  static constexpr Yields yields = Yields::fraction;
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = dtypes::wide_float;
  template <class T, class V> static V apply(V a) { return simd::sqrt(a); }
};

/// In float64 for every dtype, whose spare digits make the narrow floats round correctly.
template <F64 (*Function)(F64)> struct Transcendental : Functor<1> {
  static constexpr Yields yields = Yields::fraction;
  static constexpr bool is_costly = true;
  static constexpr DTypeSet accepts = dtypes::real;
  static constexpr DTypeSet computes_in = {DType::float64};
  template <class T> DEMIFLOAT_INLINE static F64 apply(F64 a) { return Function(a); }
};

using Exp = Transcendental<simd::exp>;
using Log = Transcendental<simd::log>;
using Log2 = Transcendental<simd::log2>;
using Sine = Transcendental<turned_sine<0>>;
using Cosine = Transcendental<turned_sine<1>>;
using Tanh = Transcendental<simd::tanh>;
using Sigmoid = Transcendental<simd::sigmoid>;

}  // namespace demi::functors
