// NumPy's casting and promotion tables, derived at compile time and extended to the narrow floats.
#pragma once

#include <concepts>

#include "demifloat/dtype/dtype.hpp"

namespace demi {

enum class Casting : std::uint8_t { no, equiv, safe, same_kind, unsafe };

inline constexpr std::array<std::string_view, 5> casting_names = {"no", "equiv", "safe",
                                                                  "same_kind", "unsafe"};

/// Whether every value of `from`, infinities included, is a value of `to`.
constexpr bool is_exact_cast(DType from, DType to) {
  const DTypeTraits& source = traits(from);
  const DTypeTraits& target = traits(to);
  return source.kind <= target.kind && source.digits <= target.digits && source.max <= target.max &&
         source.lowest_exponent >= target.lowest_exponent &&
         (!source.has_infinity || target.has_infinity);
}

inline constexpr auto safe_targets = per_dtype([]<class T>() {
  return DTypeSet::where([](DType to) {
    // NumPy lets 64-bit integers lose digits here, so that any two dtypes have a common one.
    return is_exact_cast(dtype_of<T>, to) ||
           (std::is_integral_v<T> && component_of(to) == DType::float64);
  });
});

constexpr bool can_cast(DType from, DType to, Casting casting = Casting::safe) {
  switch (casting) {
    case Casting::no:
    case Casting::equiv: return from == to;
    case Casting::safe: return safe_targets[index_of(from)].has(to);
    case Casting::same_kind: return kind_of(from) <= kind_of(to);
    case Casting::unsafe: break;
  }
  return true;
}

/// Collects operands and gives the dtype they promote to. Promotion is not associative, so it keeps
/// the whole set of candidates rather than a running result.
class Promotion {
 public:
  constexpr void add(DType dtype) {
    candidates_ = candidates_ & safe_targets[index_of(dtype)];
    has_array_ = true;
  }

  /// A scalar of this kind, which alone would have the dtype `own`.
  constexpr void add_weak(Kind kind, DType own) {
    scalar_candidates_ = scalar_candidates_ & safe_targets[index_of(own)];
    if (kind > scalar_kind_) scalar_kind_ = kind;
  }

  [[nodiscard]] constexpr DType result() const {
    if (!has_array_) return scalar_candidates_.first();
    const DType arrays = candidates_.first();
    if (holds_kind(arrays, scalar_kind_)) return arrays;
    if (scalar_kind_ == Kind::floating) return DType::float64;
    if (scalar_kind_ != Kind::complex) return DType::int64;
    const bool is_small_float = dtypes::floating.has(arrays) && arrays != DType::float64;
    return is_small_float ? DType::complex64 : DType::complex128;
  }

  /// Whether a scalar of this kind leaves `dtype` as it is.
  static constexpr bool holds_kind(DType dtype, Kind scalar) {
    return scalar <= kind_of(dtype) ||
           (scalar == Kind::signed_integer && dtypes::integer.has(dtype));
  }

 private:
  DTypeSet candidates_ = dtypes::all;
  DTypeSet scalar_candidates_ = dtypes::all;
  Kind scalar_kind_ = Kind::boolean;
  bool has_array_ = false;
};

/// The first dtype to which all of these cast safely.
constexpr DType result_type(DType first, std::same_as<DType> auto... others) {
  Promotion promotion;
  promotion.add(first);
  (promotion.add(others), ...);
  return promotion.result();
}

}  // namespace demi
