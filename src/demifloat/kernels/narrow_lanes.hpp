// Eight narrow floats at a time to and from float32, without a branch.
#pragma once

#include "demifloat/number/minifloat.hpp"
#include "demifloat/simd/intrinsics.hpp"

namespace demi::simd {

struct FloatPair {
  F32 low;
  F32 high;
};

/// Works on patterns at the top of 16-bit lanes, so float8 is a 16-bit float with a short mantissa.
template <NarrowFloat N> struct NarrowLanes {
  static constexpr int padding = 16 - (8 * sizeof(N));
  static constexpr int shift = 8 - N::exponent_bits;
  static constexpr int rebias = 127 - N::bias;
  static constexpr int smallest_normal = 1 << (N::mantissa_bits + padding);
  static constexpr int first_special = N::overflow_bits << padding;

  /// Above `unusual_above` exactly for zeros, subnormals, infinities and NaN.
  DEMIFLOAT_INLINE static I16 oddity(U16 h) {
    // Doubling drops the sign. The offset wraps the small magnitudes past the large ones, and
    // moves the range to where a signed comparison sees it in order.
    return as<I16>(h + h + constant<U16>(0x8000 - (2 * smallest_normal)));
  }
  static constexpr int unusual_above = (2 * (first_special - smallest_normal)) - 0x8000 - 1;

  /// For normal numbers only: the fields move into place and the exponent changes its bias.
  DEMIFLOAT_INLINE static FloatPair decode_normal(U16 h) {
    return join(lower_half(h), upper_fields(h) + constant<U16>(rebias << 7));
  }

  /// Below `subnormal_below` exactly for subnormals, as zero wraps round to the top.
  DEMIFLOAT_INLINE static I16 smallness(U16 h) { return as<I16>(h + h + constant<U16>(0x7FFF)); }
  static constexpr int subnormal_below = (2 * smallest_normal) - 0x8001;

  /// For all but subnormals, which this would multiply, and some processors do that very slowly.
  DEMIFLOAT_INLINE static FloatPair decode_unless_subnormal(U16 h) {
    const FloatPair small = decode_unscaled(h);
    return {small.low * constant<F32>(scale), small.high * constant<F32>(scale)};
  }

  /// The values divided by `scale`: the fields move into place and the exponent keeps its bias.
  DEMIFLOAT_INLINE static FloatPair decode_unscaled(U16 h) {
    return join(lower_half(h), upper_fields(h) | special_exponent(h));
  }
  static constexpr float scale = std::bit_cast<float>((127 + rebias) << 23);

  DEMIFLOAT_INLINE static FloatPair decode(U16 h) {
    if constexpr (rebias == 0) {
      return join(U16{}, h);
    } else {
      const U16 size = magnitude(h);
      const U16 upper = ((size >> shift) + constant<U16>(rebias << 7)) | special_exponent(h);
      const FloatPair sizes = join(lower_half(h), upper);
      const FloatPair signs = join(U16{}, h ^ size);
      return {finish(sizes.low, signs.low), finish(sizes.high, signs.high)};
    }
  }

  /// What `encode` takes as its `ceiling`: the magnitude that everything larger is rounded as.
  static float ceiling(bool saturate) {
    const unsigned pattern = saturate ? N::max_finite_bits : N::overflow_bits;
    return as<float>((pattern << (23 - N::mantissa_bits)) + (rebias << 23));
  }

  /// The patterns without their signs, at the bottom of the lanes. A NaN gives some larger number.
  DEMIFLOAT_INLINE static I16 encode_magnitudes(FloatPair x, F32 ceiling) {
    const I16 rounded = narrow_saturating(round(min(magnitude(x.low), ceiling)),
                                          round(min(magnitude(x.high), ceiling)));
    if constexpr (padding == 0) return rounded;
    return (rounded - constant<I16>(magic_bias << 7)) >> (7 - N::mantissa_bits);
  }

  /// Negative in the lanes whose float has its sign set.
  DEMIFLOAT_INLINE static I16 signs(FloatPair x) {
    return narrow_saturating(as<I32>(x.low), as<I32>(x.high));
  }

  template <class V> DEMIFLOAT_INLINE static Unsigned<V> with_signs(V magnitudes, V signs) {
    return min(bits(magnitudes), constant<Unsigned<V>>(N::quiet_nan_bits)) | sign_bits(signs);
  }

 private:
  static constexpr int dropped = 23 - N::mantissa_bits;
  static constexpr int magic_bias = rebias + 1 + dropped;

  DEMIFLOAT_INLINE static U16 upper_fields(U16 h) {
    return bits(as<I16>(h) >> shift) & constant<U16>(0x8000 | (0x7FFF >> shift));
  }

  /// float32's largest exponent in the lanes of infinities and NaN, and zero in the others.
  DEMIFLOAT_INLINE static U16 special_exponent(U16 h) {
    const I16 is_special = as<I16>(magnitude(h)) > constant<I16>(first_special - 1);
    return zero_unless(is_special, constant<U16>(0x7F80));
  }

  DEMIFLOAT_INLINE static U16 lower_half(U16 h) {
    if constexpr (padding == 0) return h << (16 - shift);
    return U16{};
  }

  DEMIFLOAT_INLINE static FloatPair join(U16 lower, U16 upper) {
    return {as<F32>(zip_low(lower, upper)), as<F32>(zip_high(lower, upper))};
  }

  // A subnormal was read as if it had a leading one: as s = (normal + true value) / 2. So it is
  // 2s - normal, which for every normal number is at least s. No float32 subnormal is involved.
  DEMIFLOAT_INLINE static F32 finish(F32 size, F32 sign) {
    const F32 normal = as<F32>(constant<U32>((rebias + 1) << 23));
    return as<F32>(bits(min(size + size - normal, size)) | bits(sign));
  }

  DEMIFLOAT_INLINE static I32 round(F32 size) {
    if constexpr (rebias == 0) {
      // Adding zero makes a NaN quiet, which keeps it above infinity after the shift.
      const U32 word = bits(size + constant<F32>(0));
      return as<I32>((word + constant<U32>(0x7FFF) + ((word >> 16) & constant<U32>(1))) >> 16);
    } else {
      // Adding a power of two `dropped` binades up makes the FPU round the mantissa, ties to even.
      // It stops falling at the smallest normal number, which rounds subnormals too.
      const I32 binade =
          max(as<I32>(size) & constant<I32>(0x7F800000), constant<I32>((rebias + 1) << 23));
      const U32 sum = bits(size + as<F32>(bits(binade) + constant<U32>(dropped << 23)));
      // The sum has the rounded significand in its lower half and the exponent in its upper half.
      // One multiply-add lines them up, and a carry out of the mantissa steps the exponent.
      if constexpr (padding == 0) {
        const U32 weights = constant<U32>(1 | (1 << (N::mantissa_bits - 7) << 16));
        return dot_pairs(as<I16>(sum), as<I16>(weights)) -
               constant<I32>(magic_bias << N::mantissa_bits);
      } else {
        const U32 weights = constant<U32>((1 << (7 - N::mantissa_bits)) | (1 << 16));
        return dot_pairs(as<I16>(sum & constant<U32>(0xFFFF001F)), as<I16>(weights));
      }
    }
  }
};

/// Rounds to a float32 from which rounding on to a narrow float is as good as rounding once.
DEMIFLOAT_INLINE F32 demote_to_odd(F64 a, F64 b) {
  // It keeps 14 mantissa bits, the last of them set if any bit below was. That few are still exact
  // in float32 where bfloat16 has its subnormals.
  const auto sticky = [](F64 x) {
    const U64 below = constant<U64>((std::uint64_t{1} << 38) - 1);
    return as<F64>((bits(x) | ((bits(x) & below) + below)) & ~below);
  };
  return demote(sticky(a), sticky(b));
}

}  // namespace demi::simd
