// + - * / and the operations on signs, parts and bits.
#pragma once

#include <cmath>

#include "demifloat/kernels/functors/functor.hpp"

namespace demi::functors {

struct Add : Functor<2> {
  template <class T, class V> static auto apply(V a, V b) {
    if constexpr (std::is_same_v<T, bool>) {
      return a | b;
    } else {
      return wrapping<T>(a) + wrapping<T>(b);
    }
  }
};

struct Subtract : Functor<2> {
  static constexpr DTypeSet accepts = dtypes::all - dtypes::boolean;
  static constexpr const char* advice = "use bitwiseXor, or cast to an integer dtype first";
  template <class T, class V> static auto apply(V a, V b) {
    return wrapping<T>(a) - wrapping<T>(b);
  }
};

struct Multiply : Functor<2> {
  template <class T, class V> static auto apply(V a, V b) {
    if constexpr (std::is_same_v<T, bool>) {
      return a & b;
    } else if constexpr (is_complex_element<T>) {
      // As NumPy does it. The standard operator also tries to recover infinities from NaN.
      return V((a.real() * b.real()) - (a.imag() * b.imag()),
               (a.real() * b.imag()) + (a.imag() * b.real()));
    } else if constexpr (sizeof(T) == 1) {
      // There is no byte multiplication, so odd and even bytes take turns in 16-bit lanes.
      const U16 even = (as<U16>(a) * as<U16>(b)) & constant<U16>(0x00FF);
      return even | ((as<U16>(a) >> 8) * (as<U16>(b) & constant<U16>(0xFF00)));
    } else {
      return wrapping<T>(a) * wrapping<T>(b);
    }
  }
};

/// Smith's method, which never squares a part and so overflows only where the result nearly does.
template <class Part>
std::complex<Part> scaled_quotient(std::complex<Part> a, std::complex<Part> b) {
  const auto largest = [](std::complex<Part> z) {
    return std::max(std::abs(z.real()), std::abs(z.imag()));
  };
  if (b == std::complex<Part>{}) return {a.real() / Part{0}, a.imag() / Part{0}};
  // The sums below can still double a part.
  constexpr Part half_max = std::numeric_limits<Part>::max() / 2;
  const Part a_scale = largest(a) > half_max ? 0.5 : 1;
  const Part b_scale = largest(b) > half_max ? 0.5 : 1;
  a *= a_scale;
  b *= b_scale;
  if (std::abs(b.real()) < std::abs(b.imag())) {
    a = {a.imag(), -a.real()};
    b = {b.imag(), -b.real()};
  }
  const Part ratio = b.imag() / b.real();
  const Part divisor = b.real() + (b.imag() * ratio);
  return std::complex<Part>((a.real() + (a.imag() * ratio)) / divisor,
                            (a.imag() - (a.real() * ratio)) / divisor) *
         (b_scale / a_scale);
}

struct Divide : Functor<2> {
  static constexpr Yields yields = Yields::fraction;
  static constexpr DTypeSet computes_in = dtypes::wide_float | dtypes::complex;
  template <class T, class V> static V apply(V a, V b) {
    if constexpr (std::is_same_v<T, std::complex<float>>) {
      // No square of a float overflows or vanishes in a double.
      const std::complex<double> conjugate(b.real(), -b.imag());
      const double square = (conjugate.real() * b.real()) - (conjugate.imag() * b.imag());
      if (!(square > 0 && square < INFINITY)) return scaled_quotient(a, b);
      using Wide = std::complex<double>;
      return V(Multiply::apply<Wide>(Wide(a), conjugate) / square);
    } else if constexpr (is_complex_element<T>) {
      return scaled_quotient(a, b);
    } else {
      return a / b;
    }
  }
};

struct Negate : Functor<1> {
  static constexpr DTypeSet accepts = dtypes::all - dtypes::boolean;
  static constexpr DTypeSet computes_in = dtypes::all;
  static constexpr const char* advice = "use bitwiseNot, or cast to an integer dtype first";
  template <class T, class V> static auto apply(V a) {
    if constexpr (NarrowFloat<T>) {
      return a ^ constant<V>(T::sign_bit);
    } else {
      return -wrapping<T>(a);
    }
  }
};

/// Scaled by a power of two where the squares could overflow or vanish.
inline double hypotenuse(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) return std::numeric_limits<double>::infinity();
  const double largest = std::max(std::abs(x), std::abs(y));
  const double scale = largest > 0x1p500 ? 0x1p-600 : largest < 0x1p-500 ? 0x1p600 : 1;
  return std::sqrt(((x * scale) * (x * scale)) + ((y * scale) * (y * scale))) / scale;
}

struct Absolute : Functor<1> {
  static constexpr Yields yields = Yields::component;
  static constexpr DTypeSet identity = dtypes::boolean | dtypes::unsigned_integer;
  static constexpr DTypeSet computes_in = dtypes::all;
  template <class T, class V> static auto apply(V a) {
    if constexpr (is_complex_element<T>) {
      return static_cast<typename T::value_type>(hypotenuse(a.real(), a.imag()));
    } else if constexpr (std::is_integral_v<T>) {
      return a < 0 ? -bits(a) : bits(a);
    } else {
      return magnitude(a);
    }
  }
};

struct RealPart : Functor<1> {
  static constexpr Yields yields = Yields::component;
  static constexpr DTypeSet identity = dtypes::real;
  template <class T> static auto apply(T a) { return a.real(); }
};

struct ImaginaryPart : Functor<1> {
  static constexpr Yields yields = Yields::component;
  static constexpr DTypeSet computes_in = dtypes::all;
  template <class T, class V> static auto apply([[maybe_unused]] V a) {
    if constexpr (is_complex_element<T>) {
      return a.imag();
    } else {
      return constant<U8>(0);
    }
  }
};

struct Conjugate : Functor<1> {
  static constexpr DTypeSet identity = dtypes::real;
  template <class T> static T apply(T a) { return std::conj(a); }
};

template <std::uint8_t Arity> struct Bitwise : Functor<Arity> {
  static constexpr DTypeSet accepts = dtypes::integral;
  static constexpr const char* advice =
      "it needs operands that promote to an integer dtype or bool, so cast them with astype";
};

struct BitwiseAnd : Bitwise<2> {
  template <class T, class V> static V apply(V a, V b) { return a & b; }
};

struct BitwiseOr : Bitwise<2> {
  template <class T, class V> static V apply(V a, V b) { return a | b; }
};

struct BitwiseXor : Bitwise<2> {
  template <class T, class V> static V apply(V a, V b) { return a ^ b; }
};

struct BitwiseNot : Bitwise<1> {
  template <class T, class V> static V apply(V a) {
    return std::is_same_v<T, bool> ? a ^ constant<V>(1) : ~a;
  }
};

}  // namespace demi::functors
