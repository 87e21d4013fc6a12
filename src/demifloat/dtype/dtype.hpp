// The 17 element types and the facts that the promotion rules are derived from.
#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string_view>
#include <tuple>
#include <utility>

#include "demifloat/number/limits.hpp"
#include "demifloat/number/minifloat.hpp"

namespace demi {

/// In promotion order.
enum class DType : std::uint8_t {
  bool_,
  uint8,
  int8,
  uint16,
  int16,
  uint32,
  int32,
  uint64,
  int64,
  float8_e4m3fn,
  float8_e5m2,
  float16,
  bfloat16,
  float32,
  float64,
  complex64,
  complex128,
};

using ElementTypes =
    std::tuple<bool, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
               std::int32_t, std::uint64_t, std::int64_t, Float8E4M3FN, Float8E5M2, Half, BFloat16,
               float, double, std::complex<float>, std::complex<double>>;

inline constexpr std::size_t dtype_count = std::tuple_size_v<ElementTypes>;

inline constexpr std::array<std::string_view, dtype_count> dtype_names = {
    "bool",     "uint8",   "int8",    "uint16",        "int16",       "uint32",
    "int32",    "uint64",  "int64",   "float8_e4m3fn", "float8_e5m2", "float16",
    "bfloat16", "float32", "float64", "complex64",     "complex128"};

constexpr std::size_t index_of(DType dtype) { return static_cast<std::size_t>(dtype); }

template <DType D> using Element = std::tuple_element_t<index_of(D), ElementTypes>;

template <class T> inline constexpr bool is_complex_element = false;
template <class T> inline constexpr bool is_complex_element<std::complex<T>> = true;

/// The array of `entry.operator()<T>()` for each dtype's element type T.
template <class Entry> constexpr auto per_dtype(Entry entry) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::array{entry.template operator()<std::tuple_element_t<I, ElementTypes>>()...};
  }(std::make_index_sequence<dtype_count>{});
}

template <class T>
inline constexpr DType dtype_of = [] {
  // By size and sign, since `long` and `long long` differ as types only.
  constexpr auto matches = per_dtype([]<class U>() {
    if constexpr (std::is_integral_v<T> && std::is_integral_v<U>) {
      return sizeof(T) == sizeof(U) &&
             std::numeric_limits<T>::digits == std::numeric_limits<U>::digits;
    } else {
      return std::is_same_v<T, U>;
    }
  });
  std::size_t index = 0;
  while (!matches.at(index)) ++index;
  return static_cast<DType>(index);
}();

/// In the order that a 'same_kind' cast never goes down.
enum class Kind : std::uint8_t { boolean, unsigned_integer, signed_integer, floating, complex };

/// For a complex dtype, all but `kind` and `size` describe one component.
struct DTypeTraits {
  Kind kind;
  std::uint8_t size;
  bool has_infinity;
  int digits;           ///< Significant bits.
  int lowest_exponent;  ///< Every value is a multiple of 2^lowest_exponent.
  double max;           ///< Rounded up for the 64-bit integers.
};

template <class T> constexpr DTypeTraits traits_of() {
  if constexpr (is_complex_element<T>) {
    DTypeTraits component = traits_of<typename T::value_type>();
    component.kind = Kind::complex;
    component.size = sizeof(T);
    return component;
  } else {
    using Limits = std::numeric_limits<T>;
    const Kind kind = std::is_same_v<T, bool> ? Kind::boolean
                      : !Limits::is_integer   ? Kind::floating
                      : Limits::is_signed     ? Kind::signed_integer
                                              : Kind::unsigned_integer;
    return {kind,
            sizeof(T),
            Limits::has_infinity,
            Limits::digits,
            Limits::is_integer ? 0 : Limits::min_exponent - Limits::digits,
            static_cast<double>(Limits::max())};
  }
}

inline constexpr auto dtype_traits = per_dtype([]<class T>() { return traits_of<T>(); });

constexpr const DTypeTraits& traits(DType dtype) { return dtype_traits[index_of(dtype)]; }
constexpr std::string_view name_of(DType dtype) { return dtype_names[index_of(dtype)]; }
constexpr Kind kind_of(DType dtype) { return traits(dtype).kind; }
constexpr std::size_t item_size(DType dtype) { return traits(dtype).size; }

/// The bits of a float dtype's largest magnitude that is not a NaN's.
inline constexpr auto largest_ordered_bits = per_dtype([]<class T>() -> std::uint64_t {
  if constexpr (NarrowFloat<T>) return T::has_infinity ? T::overflow_bits : T::max_finite_bits;
  if constexpr (std::is_same_v<T, float>) return 0x7F80'0000;
  return std::is_same_v<T, double> ? 0x7FF0'0000'0000'0000 : 0;
});

class DTypeSet {
 public:
  constexpr DTypeSet() = default;
  constexpr DTypeSet(std::initializer_list<DType> members) {
    for (const DType member : members) mask_ |= 1U << index_of(member);
  }
  template <class Predicate> static constexpr DTypeSet where(Predicate is_member) {
    DTypeSet set;
    for (std::size_t i = 0; i < dtype_count; ++i) {
      if (is_member(static_cast<DType>(i))) set.mask_ |= 1U << i;
    }
    return set;
  }
  static constexpr DTypeSet of(Kind kind) {
    return where([kind](DType dtype) { return kind_of(dtype) == kind; });
  }

  [[nodiscard]] constexpr bool has(DType dtype) const {
    return ((mask_ >> index_of(dtype)) & 1U) != 0;
  }
  /// The earliest member in promotion order; the set must not be empty.
  [[nodiscard]] constexpr DType first() const { return static_cast<DType>(__builtin_ctz(mask_)); }
  constexpr DTypeSet operator|(DTypeSet other) const { return DTypeSet(mask_ | other.mask_); }
  constexpr DTypeSet operator&(DTypeSet other) const { return DTypeSet(mask_ & other.mask_); }
  constexpr DTypeSet operator-(DTypeSet other) const { return DTypeSet(mask_ & ~other.mask_); }

 private:
  constexpr explicit DTypeSet(std::uint32_t mask) : mask_(mask) {}
  std::uint32_t mask_ = 0;
};

namespace dtypes {
inline constexpr DTypeSet boolean = DTypeSet::of(Kind::boolean);
inline constexpr DTypeSet unsigned_integer = DTypeSet::of(Kind::unsigned_integer);
inline constexpr DTypeSet signed_integer = DTypeSet::of(Kind::signed_integer);
inline constexpr DTypeSet integer = unsigned_integer | signed_integer;
inline constexpr DTypeSet integral = boolean | integer;
inline constexpr DTypeSet floating = DTypeSet::of(Kind::floating);
inline constexpr DTypeSet wide_float = {DType::float32, DType::float64};
inline constexpr DTypeSet narrow_float = floating - wide_float;
inline constexpr DTypeSet complex = DTypeSet::of(Kind::complex);
inline constexpr DTypeSet real = integral | floating;
inline constexpr DTypeSet all = real | complex;
}  // namespace dtypes

/// The dtype of a complex number's parts; any other dtype is its own.
constexpr DType component_of(DType dtype) {
  if (dtype == DType::complex64) return DType::float32;
  return dtype == DType::complex128 ? DType::float64 : dtype;
}

}  // namespace demi
