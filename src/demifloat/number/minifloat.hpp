// The narrow floating-point types, with their scalar conversions and arithmetic.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "demifloat/number/device.hpp"

namespace demi {
namespace detail {

// std::bit_cast is a host function to CUDA's compiler; the builtin behind it works everywhere.
template <class To, class From> DEMI_HOST_DEVICE constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

/// The bit layout of float or double.
template <class Wide> struct WideLayout {
  using Word = std::conditional_t<sizeof(Wide) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int mantissa_bits = std::numeric_limits<Wide>::digits - 1;
  static constexpr int bias = std::numeric_limits<Wide>::max_exponent - 1;
  static constexpr Word hidden_bit = Word{1} << mantissa_bits;
  static constexpr Word magnitude_mask = ~Word{0} >> 1;
  static constexpr Word infinity = magnitude_mask - (hidden_bit - 1);
};

// Just under half a unit, plus the last kept bit, carries only past a tie or on an odd tie.
template <class Word> DEMI_HOST_DEVICE constexpr Word shift_to_nearest_even(Word word, int shift) {
  return (word + ((Word{1} << (shift - 1)) - 1) + ((word >> shift) & 1)) >> shift;
}

// Rounding to odd keeps "something was lost" in the last bit, so that rounding again to a narrow
// type gives what a single rounding would. Dropping a byte at a time leaves at least 17 bits.
template <std::integral Integer> DEMI_HOST_DEVICE constexpr float round_to_odd(Integer value) {
  if constexpr (sizeof(Integer) <= 2) {
    return static_cast<float>(value);
  } else {
    auto magnitude = static_cast<std::make_unsigned_t<Integer>>(value);
    float scale = 1;
    if constexpr (std::is_signed_v<Integer>) {
      if (value < 0) {
        magnitude = 0 - magnitude;
        scale = -1;
      }
    }
    for (; magnitude >> std::numeric_limits<float>::digits != 0; scale *= 256) {
      magnitude = (magnitude >> 8) | (magnitude % 256 != 0 ? 1U : 0U);
    }
    return static_cast<float>(magnitude) * scale;
  }
}

template <std::same_as<long double> Extended> constexpr double round_to_odd(Extended value) {
  const auto nearest = static_cast<double>(value);
  const auto back = static_cast<Extended>(nearest);
  if (!(back < value || back > value)) return nearest;
  const bool overshot = (back > value) == (value > 0);
  return bit_cast<double>((bit_cast<std::uint64_t>(nearest) - (overshot ? 1 : 0)) | 1);
}

}  // namespace detail

/// A binary float of 8 or 16 bits. Without infinities, the top binade holds numbers too and the
/// only NaN is all ones. Conversions ignore the processor's rounding and flush-to-zero modes.
template <int ExponentBits, int MantissaBits, bool HasInfinity> class Minifloat {
  static constexpr int width = 1 + ExponentBits + MantissaBits;
  static constexpr unsigned exponent_mask = ((1U << ExponentBits) - 1) << MantissaBits;
  static constexpr bool is_binary16 = ExponentBits == 5 && MantissaBits == 10 && HasInfinity;
  static_assert(width == 8 || width == 16);

 public:
  using Bits = std::conditional_t<width == 8, std::uint8_t, std::uint16_t>;

  static constexpr int exponent_bits = ExponentBits;
  static constexpr int mantissa_bits = MantissaBits;
  static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr bool has_infinity = HasInfinity;
  static constexpr Bits sign_bit = 1U << (width - 1);
  /// What a value past the largest becomes: infinity, or NaN where there is none.
  static constexpr Bits overflow_bits = HasInfinity ? exponent_mask : sign_bit - 1U;
  static constexpr Bits max_finite_bits = overflow_bits - 1U;
  static constexpr Bits quiet_nan_bits = overflow_bits | (1U << (MantissaBits - 1));

  /// Uninitialised like a float; `Half{}` is zero.
  Minifloat() = default;

  /// Rounds once, to nearest with ties to even.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  DEMI_HOST_DEVICE constexpr Minifloat(Number value) : bits_(round(value)) {}

  template <int OtherExponent, int OtherMantissa, bool OtherInfinity>
  DEMI_HOST_DEVICE constexpr explicit Minifloat(
      Minifloat<OtherExponent, OtherMantissa, OtherInfinity> other)
      : Minifloat(static_cast<float>(other)) {}

  /// Half converts to and from `__half`, `sycl::half` and Arm's `float16_t`, keeping every bit.
  template <detail::PlatformTwin<Minifloat> Platform>
  DEMI_HOST_DEVICE Minifloat(const Platform& value) : bits_(detail::bit_cast<Bits>(value)) {}

  template <detail::PlatformTwin<Minifloat> Platform> DEMI_HOST_DEVICE operator Platform() const {
    return detail::bit_cast<Platform>(bits_);
  }

  DEMI_HOST_DEVICE static constexpr Minifloat from_bits(Bits bits) {
    Minifloat result{};
    result.bits_ = bits;
    return result;
  }

  /// Rounds like the constructor, but overflow and infinities give the largest finite value.
  DEMI_HOST_DEVICE static constexpr Minifloat saturated(double value) {
    return from_bits(encode(value, max_finite_bits));
  }

  DEMI_HOST_DEVICE constexpr Bits bits() const { return bits_; }

  /// Exact. A NaN keeps its sign and payload and becomes quiet, as it does in hardware,
  /// except that a bfloat16 is simply the upper half of its float.
  DEMI_HOST_DEVICE constexpr operator float() const {
    using Float = detail::WideLayout<float>;
    const std::uint32_t magnitude = bits_ & (sign_bit - 1U);
#ifdef DEMI_DEVICE_CONVERTS_HALF
    if (is_binary16 && !__builtin_is_constant_evaluated() && magnitude <= overflow_bits) {
      return detail::device_decode(bits_);
    }
#endif
    std::uint32_t word = magnitude << (Float::mantissa_bits - MantissaBits);
    if constexpr (bias != Float::bias) {
      constexpr std::uint32_t rebias = (Float::bias - bias) * Float::hidden_bit;
      constexpr auto smallest =
          detail::bit_cast<float>(rebias - (MantissaBits - 1) * Float::hidden_bit);
      if (magnitude > max_finite_bits) {
        const bool infinite = HasInfinity && magnitude == overflow_bits;
        word |= infinite ? Float::infinity : Float::infinity | (Float::hidden_bit >> 1);
      } else if (magnitude >> MantissaBits != 0) {
        word += rebias;
      } else {
        word = detail::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * smallest);
      }
    }
    return detail::bit_cast<float>(word | ((bits_ ^ magnitude) << (32 - width)));
  }

  DEMI_HOST_DEVICE constexpr Minifloat operator+() const { return *this; }
  DEMI_HOST_DEVICE constexpr Minifloat operator-() const {
    return from_bits(static_cast<Bits>(bits_ ^ sign_bit));
  }

 private:
  template <class Number> DEMI_HOST_DEVICE static constexpr Bits round(Number value) {
#ifdef DEMI_DEVICE_CONVERTS_HALF
    if constexpr (is_binary16 && std::same_as<Number, float>) {
      if (!__builtin_is_constant_evaluated() && value == value) return detail::device_encode(value);
    }
#endif
    if constexpr (std::same_as<Number, float> || std::same_as<Number, double>) {
      return encode(value, overflow_bits);
    } else {
      return encode(detail::round_to_odd(value), overflow_bits);
    }
  }

  /// `ceiling` is the magnitude given to whatever rounds past the largest finite value.
  template <class Wide> DEMI_HOST_DEVICE static constexpr Bits encode(Wide value, Bits ceiling) {
    using Layout = detail::WideLayout<Wide>;
    using Word = typename Layout::Word;
    constexpr int dropped = Layout::mantissa_bits - MantissaBits;
    constexpr int rebias = Layout::bias - bias;

    const auto word = detail::bit_cast<Word>(value);
    const Word magnitude = word & Layout::magnitude_mask;
    const Word sign = (word ^ magnitude) >> (8 * sizeof(Word) - width);
    if (magnitude > Layout::infinity) return static_cast<Bits>(sign | quiet_nan_bits);

    const int exponent = static_cast<int>(magnitude >> Layout::mantissa_bits) - rebias;
    Word rounded = 0;
    if (exponent > 0 || rebias == 0) {
      // A carry out of the mantissa steps the exponent, which is the right answer.
      rounded = detail::shift_to_nearest_even(magnitude - rebias * Layout::hidden_bit, dropped);
    } else if (exponent >= -MantissaBits) {
      const Word significand = (magnitude & (Layout::hidden_bit - 1)) | Layout::hidden_bit;
      rounded = detail::shift_to_nearest_even(significand, dropped + 1 - exponent);
    }
    return static_cast<Bits>(sign | (rounded < ceiling ? rounded : ceiling));
  }

  Bits bits_;
};

using Half = Minifloat<5, 10, true>;
using BFloat16 = Minifloat<8, 7, true>;
using Float8E4M3FN = Minifloat<4, 3, false>;
using Float8E5M2 = Minifloat<5, 2, true>;

template <class T>
concept NarrowFloat =
    std::same_as<T, Minifloat<T::exponent_bits, T::mantissa_bits, T::has_infinity>>;

namespace detail {

template <class A, class B>
concept NarrowOperands = (NarrowFloat<A> && (NarrowFloat<B> || std::is_arithmetic_v<B>)) ||
                         (std::is_arithmetic_v<A> && NarrowFloat<B>);

/// The type that two operands meet in: float, unless one of them is wider.
template <class A, class B>
using Meeting = std::common_type_t<std::conditional_t<NarrowFloat<A>, float, A>,
                                   std::conditional_t<NarrowFloat<B>, float, B>>;

/// A narrow type stays with itself or an integer. Any other pair gives the type it meets in.
template <class A, class B>
using Result = std::conditional_t<std::integral<B> || std::same_as<A, B>, A,
                                  std::conditional_t<std::integral<A>, B, Meeting<A, B>>>;

template <class A, class B, class Operand>
DEMI_HOST_DEVICE constexpr Meeting<A, B> promote(Operand operand) {
  return static_cast<Meeting<A, B>>(static_cast<Result<A, B>>(operand));
}

}  // namespace detail

#define DEMI_ARITHMETIC(op, assign)                                       \
  template <class A, class B>                                             \
    requires detail::NarrowOperands<A, B>                                 \
  DEMI_HOST_DEVICE constexpr detail::Result<A, B> operator op(A a, B b) { \
    return detail::promote<A, B>(a) op detail::promote<A, B>(b);          \
  }                                                                       \
  template <class A, class B>                                             \
    requires detail::NarrowOperands<A, B> && (!std::integral<A>)          \
  DEMI_HOST_DEVICE constexpr A& operator assign(A& a, B b) {              \
    return a = static_cast<A>(a op b);                                    \
  }

// An integer is not rounded to the narrow type here, so Half(2048) == 2049 is false.
#define DEMI_COMPARISON(op)                                  \
  template <class A, class B>                                \
    requires detail::NarrowOperands<A, B>                    \
  DEMI_HOST_DEVICE constexpr bool operator op(A a, B b) {    \
    using Common = detail::Meeting<A, B>;                    \
    return static_cast<Common>(a) op static_cast<Common>(b); \
  }

DEMI_ARITHMETIC(+, +=)
DEMI_ARITHMETIC(-, -=)
DEMI_ARITHMETIC(*, *=)
DEMI_ARITHMETIC(/, /=)
DEMI_COMPARISON(==)
DEMI_COMPARISON(!=)
DEMI_COMPARISON(<)
DEMI_COMPARISON(<=)
DEMI_COMPARISON(>)
DEMI_COMPARISON(>=)

#undef DEMI_ARITHMETIC
#undef DEMI_COMPARISON

}  // namespace demi
