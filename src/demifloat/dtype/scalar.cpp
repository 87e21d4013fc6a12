#include "demifloat/dtype/scalar.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "demifloat/dtype/error.hpp"
#include "demifloat/dtype/info.hpp"
#include "demifloat/number/describe.hpp"
#include "demifloat/simd/vector.hpp"

namespace demi {
namespace {

template <class T> T round_to(double value, bool saturate) {
  const double max = traits(dtype_of<T>).max;
  return static_cast<T>(saturate ? std::clamp(value, -max, max) : value);
}

constexpr auto float_writers = per_dtype([]<class T>() {
  return +[](double value, bool saturate, void* element) {
    if constexpr (dtypes::floating.has(dtype_of<T>)) {
      simd::store(element, 0, round_to<T>(value, saturate));
    }
  };
});

constexpr auto float_printers = per_dtype([]<class T>() {
  return +[](double value) {
    if constexpr (dtypes::floating.has(dtype_of<T>)) return format(static_cast<T>(value));
    return format(value);
  };
});

constexpr auto readers = per_dtype([]<class T>() {
  return +[](const void* element) -> Scalar {
    if constexpr (std::is_same_v<T, bool>) {
      return simd::load<std::uint8_t>(element) != 0;
    } else {
      return simd::load<T>(element);
    }
  };
});

bool is_lost(double before, double after) {
  return (after == 0 && before != 0) || (!std::isfinite(after) && std::isfinite(before)) ||
         (std::isnan(after) && !std::isnan(before));
}

std::string digits_of(std::uint64_t number, bool is_negative) {
  std::string digits;
  do {
    digits.insert(digits.begin(), static_cast<char>('0' + (number % 10)));
    number /= 10;
  } while (number != 0);
  if (is_negative) digits.insert(digits.begin(), '-');
  return digits;
}

}  // namespace

Scalar Scalar::from_number(double value) {
  const bool is_safe_integer = std::abs(value) < 0x1p53 && value == std::trunc(value);
  return {is_safe_integer ? Kind::signed_integer : Kind::floating, DType::float64, value, 0};
}

Scalar Scalar::from_integer(double nearest, double residual) {
  const bool is_past_int64 = nearest > 0x1p63 || (nearest == 0x1p63 && residual >= 0);
  return {Kind::signed_integer, is_past_int64 ? DType::uint64 : DType::int64, nearest, residual};
}

Scalar Scalar::from_bits(std::uint64_t bits, bool is_signed) {
  const std::uint64_t upper = bits & ~std::uint64_t{0xFFFFFFFF};
  const double high = is_signed ? static_cast<double>(static_cast<std::int64_t>(upper))
                                : static_cast<double>(upper);
  const auto low = static_cast<double>(bits - upper);
  const double nearest = high + low;
  return from_integer(nearest, low - (nearest - high));
}

Scalar Scalar::load(DType dtype, const void* element) { return readers[index_of(dtype)](element); }

bool Scalar::fits(DType dtype) const {
  const IntegerInfo range = iinfo(dtype);
  const auto lowest = static_cast<double>(range.min);
  const double end = static_cast<double>(range.max) + 1;  // A power of two.
  const double whole = std::trunc(first_);
  return (whole > lowest || (whole == lowest && residual() >= 0)) &&
         (whole < end || (whole == end && residual() < 0));
}

std::uint64_t Scalar::integer_bits(DType dtype, bool saturate) const {
  if (!fits(dtype)) {
    if (!saturate) throw_does_not_fit(*this, dtype);
    if (std::isnan(first_)) return 0;
    return first_ < 0 ? static_cast<std::uint64_t>(iinfo(dtype).min) : iinfo(dtype).max;
  }
  // In two parts, as the nearest double to a large uint64 is 2^64 itself.
  const double whole = std::trunc(first_);
  const double upper = std::trunc(whole * 0x1p-32);
  const double lower = whole - (upper * 0x1p32) + residual();
  return (static_cast<std::uint64_t>(static_cast<std::int64_t>(upper)) << 32) +
         static_cast<std::uint64_t>(static_cast<std::int64_t>(lower));
}

// An odd last bit stands for the digits beyond it, so a later rounding is as good as the only one.
double Scalar::rounded_to_odd() const {
  const auto pattern = simd::as<std::uint64_t>(first_);
  if (residual() == 0 || (pattern & 1U) != 0) return first_;
  return simd::as<double>((residual() > 0) == (first_ > 0) ? pattern + 1 : pattern - 1);
}

void Scalar::store(DType dtype, void* element, bool saturate) const {
  if (dtype == DType::bool_) {
    simd::store<std::uint8_t>(element, 0, first_ != 0 || imag() != 0 ? 1 : 0);
    return;
  }
  if (kind_ == Kind::complex && !dtypes::complex.has(dtype)) throw_complex_to_real(dtype);
  if (dtypes::integer.has(dtype)) {
    const std::uint64_t bits = integer_bits(dtype, saturate);
    for (std::size_t i = 0; i < item_size(dtype); ++i) {
      simd::store(element, i, static_cast<std::uint8_t>(bits >> (8 * i)));
    }
    return;
  }
  const DType part = component_of(dtype);
  const auto write = float_writers[index_of(part)];
  write(part == DType::float64 ? first_ : rounded_to_odd(), saturate, element);
  if (part != dtype) write(imag(), saturate, static_cast<std::byte*>(element) + item_size(part));
}

Scalar Scalar::cast(DType dtype, bool saturate) const {
  std::array<std::byte, 16> element{};
  store(dtype, element.data(), saturate);
  return load(dtype, element.data());
}

bool Scalar::is_lost_in(DType dtype) const {
  const Scalar rounded = cast(dtype);
  return is_lost(real(), rounded.real()) || is_lost(imag(), rounded.imag());
}

std::string Scalar::to_string(DType dtype) const {
  if (kind_ == Kind::boolean) return first_ != 0 ? "true" : "false";
  if (kind_ == Kind::signed_integer && fits(first_ < 0 ? DType::int64 : DType::uint64)) {
    if (first_ >= 0) return digits_of(integer_bits(DType::uint64, false), /*is_negative=*/false);
    return digits_of(0 - integer_bits(DType::int64, false), /*is_negative=*/true);
  }
  const auto print = float_printers[index_of(component_of(dtype))];
  std::string text = print(first_);
  if (kind_ != Kind::complex) return text;
  const std::string imaginary = print(second_);
  if (imaginary[0] != '-') text += '+';
  return text.append(imaginary).append("i");
}

void throw_does_not_fit(const Scalar& value, DType dtype) {
  const IntegerInfo range = iinfo(dtype);
  throw_range_error(
      "{} does not fit {}, which holds {} to {}; use a wider dtype, or `saturate` to clamp a cast",
      {value, dtype, range.min, Scalar(range.max)});
}

void throw_complex_to_real(DType dtype) {
  throw_type_error(
      "casting complex values to {} would drop their imaginary part; take `real` first", {dtype});
}

}  // namespace demi
