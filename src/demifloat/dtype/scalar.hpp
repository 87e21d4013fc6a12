// A single value that has a kind but no fixed dtype.
#pragma once

#include <concepts>
#include <string>

#include "demifloat/dtype/dtype.hpp"

namespace demi {

class Scalar {
 public:
  Scalar() = default;
  Scalar(std::same_as<bool> auto value) : Scalar(Kind::boolean, DType::bool_, value ? 1 : 0, 0) {}
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  Scalar(T value) : Scalar(from_bits(static_cast<std::uint64_t>(value), std::is_signed_v<T>)) {}
  Scalar(std::floating_point auto value)
      : Scalar(Kind::floating, DType::float64, static_cast<double>(value), 0) {}
  Scalar(NarrowFloat auto value) : Scalar(static_cast<float>(value)) {}
  template <class T>
  Scalar(std::complex<T> value)
      : Scalar(Kind::complex, DType::complex128, value.real(), value.imag()) {}

  /// A JavaScript number: an integer if it is a safe one, yet float64 among other scalars.
  static Scalar from_number(double value);
  /// The integer `nearest + residual`, where `nearest` is the closest double. Exact to 106 bits.
  static Scalar from_integer(double nearest, double residual);
  /// Reads one element.
  static Scalar load(DType dtype, const void* element);

  /// Every integer has the kind `signed_integer`.
  [[nodiscard]] Kind kind() const { return kind_; }
  /// Its dtype when no array decides.
  [[nodiscard]] DType own_dtype() const { return own_dtype_; }
  [[nodiscard]] double real() const { return first_; }
  [[nodiscard]] double imag() const { return kind_ == Kind::complex ? second_ : 0; }
  /// What `real()` lacks of an integer.
  [[nodiscard]] double residual() const { return kind_ == Kind::complex ? 0 : second_; }

  /// Whether its whole part is a value of the integer `dtype`.
  [[nodiscard]] bool fits(DType dtype) const;
  /// Writes it as one element, rounded once. An integer that does not fit is a RangeError unless
  /// `saturate` is set.
  void store(DType dtype, void* element, bool saturate = false) const;
  /// Its value after a trip through `dtype`.
  [[nodiscard]] Scalar cast(DType dtype, bool saturate = false) const;
  /// Whether rounding to the float or complex `dtype` would turn it into zero, infinity or NaN.
  [[nodiscard]] bool is_lost_in(DType dtype) const;

  /// The shortest text that reads back as this value of `dtype`.
  [[nodiscard]] std::string to_string(DType dtype = DType::float64) const;

  template <class T> [[nodiscard]] T as() const {
    T value{};
    store(dtype_of<T>, &value);
    return value;
  }

  friend bool operator==(const Scalar& a, const Scalar& b) {
    return a.first_ == b.first_ && a.imag() == b.imag() && a.residual() == b.residual();
  }

 private:
  Scalar(Kind kind, DType own_dtype, double first, double second)
      : kind_(kind), own_dtype_(own_dtype), first_(first), second_(second) {}

  static Scalar from_bits(std::uint64_t bits, bool is_signed);
  [[nodiscard]] std::uint64_t integer_bits(DType dtype, bool saturate) const;
  [[nodiscard]] double rounded_to_odd() const;

  Kind kind_;
  DType own_dtype_;
  double first_;
  double second_;
};

/// Throws the RangeError for a value that the integer `dtype` cannot hold.
[[noreturn]] void throw_does_not_fit(const Scalar& value, DType dtype);
/// Throws the TypeError for dropping an imaginary part.
[[noreturn]] void throw_complex_to_real(DType dtype);

}  // namespace demi
