// Elementary functions on vectors, within 2 ulp. The series are derived here, at compile time.
#pragma once

#include <array>
#include <numbers>

#include "demifloat/simd/intrinsics.hpp"

namespace demi::simd {
namespace series {

/// The `Count` numbers `term(0)`, `term(1)`, ...
template <std::size_t Count, class Term> constexpr std::array<double, Count> of(Term term) {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) terms[i] = term(static_cast<int>(i));
  return terms;
}

constexpr double inverse_factorial(int n) {
  double factorial = 1;
  for (int i = 2; i <= n; ++i) factorial *= i;
  return 1 / factorial;
}

/// terms[0] + terms[1] x + ..., by Estrin's scheme: its short chains let iterations overlap.
template <std::size_t First = 0, std::size_t Length = 0, class V, std::size_t Count>
DEMIFLOAT_INLINE V sum(const std::array<double, Count>& terms, V x) {
  constexpr std::size_t length = Length == 0 ? Count : Length;
  if constexpr (length == 1) {
    return constant<V>(terms[First]);
  } else {
    constexpr std::size_t half = std::bit_ceil(length) / 2;
    V power = x;
    unroll<std::countr_zero(half)>([&](std::size_t) { power *= power; });
    return sum<First, half>(terms, x) + (power * sum<First + half, length - half>(terms, x));
  }
}

}  // namespace series

/// Adding it rounds to a whole number, which the low bits of the sum then hold.
DEMIFLOAT_INLINE F64 shifter() { return constant<F64>(0x1.8p52); }

/// ln 2 as a sum, whose first part is short enough to multiply by any exponent exactly.
inline constexpr double ln2_high = 0x1.62e4p-1;
inline constexpr double ln2_low = 0x1.7f7d1cf79abcap-20;

DEMIFLOAT_INLINE F64 exp(F64 x) {
  x = max(min(x, constant<F64>(750)), constant<F64>(-750));
  const F64 shifted = (x * constant<F64>(std::numbers::log2e)) + shifter();
  const F64 k = shifted - shifter();
  const F64 r = (x - (k * constant<F64>(ln2_high))) - (k * constant<F64>(ln2_low));
  constexpr auto terms = series::of<12>([](int i) { return series::inverse_factorial(i + 2); });
  const F64 near_one = constant<F64>(1) + (r + (r * r * series::sum(terms, r)));
  // 2^k as two factors, so that the product overflows, or rounds into a subnormal, as it should.
  const U64 exponents = bits(shifted) + constant<U64>(2 * 1023);
  const U64 first = exponents >> 1;
  return near_one * as<F64>(first << 52) * as<F64>((exponents - first) << 52);
}

/// x = 2^exponent * (1 + fraction), and log(1 + fraction) = fraction - correction.
struct LogParts {
  F64 exponent;
  F64 fraction;
  F64 correction;
};

DEMIFLOAT_INLINE LogParts log_parts(F64 x) {
  const auto is_subnormal = x < constant<F64>(std::numeric_limits<double>::min());
  const U64 word = bits(select(is_subnormal, x * constant<F64>(0x1p54), x));
  // The offset makes the exponent step at sqrt(2), so that the mantissa is centred on 1.
  const U64 root_half = bits(constant<F64>(std::numbers::sqrt2 / 2));
  const U64 centred = word + (bits(constant<F64>(1)) - root_half);
  const F64 biased = as<F64>((centred >> 52) | bits(constant<F64>(0x1p52)));
  const F64 exponent =
      biased - constant<F64>(0x1p52 + 1023) - zero_unless(is_subnormal, constant<F64>(54));
  const F64 f = as<F64>((centred & constant<U64>((std::uint64_t{1} << 52) - 1)) + root_half) -
                constant<F64>(1);
  // log(1 + f) = 2 atanh(s), and 2s = f - sf = f - f^2 / 2 + s f^2 / 2.
  const F64 s = f / (f + constant<F64>(2));
  const F64 z = s * s;
  constexpr auto terms = series::of<10>([](int i) { return 2.0 / ((2 * i) + 3); });
  const F64 half_square = constant<F64>(0.5) * f * f;
  return {exponent, f, half_square - (s * (half_square + (z * series::sum(terms, z))))};
}

/// `logarithm` where x is positive and finite, else what every logarithm gives.
DEMIFLOAT_INLINE F64 with_log_limits(F64 x, F64 logarithm) {
  const F64 infinity = constant<F64>(INFINITY);
  const F64 inside = select(x < infinity, logarithm, x);
  return as<F64>(bits(select(x == 0, -infinity, inside)) | bits(x < 0));
}

DEMIFLOAT_INLINE F64 log(F64 x) {
  const LogParts parts = log_parts(x);
  const F64 small = parts.correction - (parts.exponent * constant<F64>(ln2_low));
  return with_log_limits(x, (parts.exponent * constant<F64>(ln2_high)) + (parts.fraction - small));
}

DEMIFLOAT_INLINE F64 log2(F64 x) {
  const LogParts parts = log_parts(x);
  // log2(e) is 1.5 less a little. The fraction times 1.5 is exact once it has lost its low bits.
  const F64 high = as<F64>(bits(parts.fraction) & constant<U64>(~std::uint64_t{0} << 32));
  const F64 low = (parts.fraction - high) - parts.correction;
  const F64 small =
      (low * constant<F64>(std::numbers::log2e)) + (high * constant<F64>(-0x1.d57135a8fa03dp-5));
  return with_log_limits(x, (parts.exponent + (high * constant<F64>(1.5))) + small);
}

/// A float without its sign as mantissa * 2^exponent, the mantissa within a factor of sqrt(2) of 1.
/// The exponent is infinite for zero and infinity, and NaN for NaN.
struct Centred {
  F32 mantissa;
  F32 exponent;
};

DEMIFLOAT_INLINE Centred centre(F32 x) {
  const auto is_subnormal = x < constant<F32>(std::numeric_limits<float>::min());
  const I32 word = as<I32>(select(is_subnormal, x * constant<F32>(0x1p24), x));
  const I32 binade = (word - as<I32>(constant<F32>(std::numbers::sqrt2 / 2))) >> 23;
  const F32 exponent =
      __builtin_convertvector(binade, F32) - zero_unless(is_subnormal, constant<F32>(24));
  const F32 infinity = constant<F32>(INFINITY);
  return {as<F32>(bits(word) - (bits(binade) << 23)),
          select(x == 0, -infinity, select(x < infinity, exponent, x))};
}

/// Of a centred mantissa, to 34 bits.
DEMIFLOAT_INLINE F64 rough_log2(F64 m) {
  constexpr auto terms =
      series::of<6>([](int i) { return 2 * std::numbers::log2e / ((2 * i) + 1); });
  const F64 s = (m - constant<F64>(1)) / (m + constant<F64>(1));
  return s * series::sum(terms, s * s);
}

/// To 32 bits within the range of float, and beyond that range outside it.
DEMIFLOAT_INLINE F64 rough_exp2(F64 t) {
  constexpr auto terms = series::of<9>([](int i) {
    double term = series::inverse_factorial(i);
    while (i-- > 0) term *= std::numbers::ln2;
    return term;
  });
  t = max(min(t, constant<F64>(200)), constant<F64>(-200));
  const F64 shifted = t + constant<F64>(0x1.8p52 + 1023);
  const F64 r = t - (shifted - constant<F64>(0x1.8p52 + 1023));
  return series::sum(terms, r) * as<F64>(bits(shifted) << 52);
}

DEMIFLOAT_INLINE F64 tanh(F64 x) {
  // Lambert's fraction, 3 + z / (5 + z / (... + z / 15)), multiplied out into n / m.
  constexpr std::array<double, 4> n_terms = {2027025, 270270, 6930, 36};
  constexpr std::array<double, 4> m_terms = {675675, 45045, 594, 1};
  const F64 size = magnitude(x);
  const F64 z = size * size;
  const F64 zm = z * series::sum(m_terms, z);
  // Near zero it is x - x z m / (n + z m), and elsewhere 1 - 2 / (e^2x + 1): one division for both.
  const auto is_small = size < constant<F64>(0.625);
  const F64 one = constant<F64>(1);
  const F64 numerator = select(is_small, size * zm, one + one);
  const F64 denominator = select(is_small, series::sum(n_terms, z) + zm, exp(size + size) + one);
  return as<F64>(bits(select(is_small, size, one) - (numerator / denominator)) | sign_bits(x));
}

DEMIFLOAT_INLINE F64 sigmoid(F64 x) {
  const F64 one = constant<F64>(1);
  const F64 e = exp(-magnitude(x));
  const F64 sum = one + e;
  const F64 quotient = select(x < 0, e, one) / sum;
  // Makes up for what rounding took from the sum; 1.5 - sum / 2 stands in for its inverse.
  const F64 lost = e - (sum - one);
  return quotient - (quotient * lost * (constant<F64>(1.5) - (constant<F64>(0.5) * sum)));
}

/// The sine of x plus `QuarterTurns` times pi / 2.
template <unsigned QuarterTurns> DEMIFLOAT_INLINE F64 turned_sine(F64 x) {
  const F64 shifted = (x * constant<F64>(2 * std::numbers::inv_pi)) + shifter();
  const F64 k = shifted - shifter();
  // pi / 2 in three parts. The first two have 33 bits, so their products with k are exact.
  const F64 first = x - (k * constant<F64>(0x1.921fb544p0));
  const F64 second = k * constant<F64>(0x1.0b4611a6p-34);
  const F64 r = first - second;
  const F64 tail = ((first - r) - second) - (k * constant<F64>(0x1.3198a2e037073p-69));
  const auto is_beyond = (magnitude(x) > constant<F64>(0x1p20)) |
                         (magnitude(r) < magnitude(k) * constant<F64>(0x1p-50));
  if (any(is_beyond)) [[unlikely]] {
    return generate<F64>(
        [x](std::size_t i) { return QuarterTurns == 0 ? std::sin(x[i]) : std::cos(x[i]); });
  }
  constexpr auto sine_terms = series::of<8>(
      [](int i) { return (i % 2 == 0 ? -1 : 1) * series::inverse_factorial((2 * i) + 3); });
  constexpr auto cosine_terms = series::of<7>(
      [](int i) { return (i % 2 == 0 ? 1 : -1) * series::inverse_factorial((2 * i) + 4); });
  const F64 z = r * r;
  const F64 half_z = constant<F64>(0.5) * z;
  const F64 one = constant<F64>(1);
  const F64 sine = r + ((r * z * series::sum(sine_terms, z)) + (tail * (one - half_z)));
  const F64 cosine = one - (half_z - ((z * z * series::sum(cosine_terms, z)) - (r * tail)));
  const U64 quadrant = bits(shifted) + constant<U64>(QuarterTurns);
  const F64 value = select(-(quadrant & constant<U64>(1)), cosine, sine);
  const F64 turned = as<F64>(bits(value) ^ sign_bits(quadrant << 62));
  return QuarterTurns == 0 ? select(x == 0, x, turned) : turned;
}

}  // namespace demi::simd
