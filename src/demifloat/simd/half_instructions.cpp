#include "demifloat/simd/half_instructions.hpp"

#if defined(__x86_64__) || defined(__aarch64__)

#include <array>

#include "demifloat/number/minifloat.hpp"
#include "demifloat/simd/vector.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
// Per function, since -mavx2 would also reach inline functions that other files share.
#define DEMIFLOAT_TARGET [[gnu::target("avx2,f16c")]]
#else
#include <arm_neon.h>
#define DEMIFLOAT_TARGET
#endif

namespace demi::simd {
namespace {

#ifdef __x86_64__

using Patterns [[gnu::vector_size(32)]] = std::uint16_t;
using SignedPatterns [[gnu::vector_size(32)]] = std::int16_t;

bool detect() {
  // The builtin also checks that the system saves the wide registers, but older Clang has no name
  // for F16C.
  __builtin_cpu_init();
  std::array<unsigned, 4> word{};
  return __builtin_cpu_supports("avx2") && __get_cpuid(1, &word[0], &word[1], &word[2], &word[3]) &&
         (word[2] & bit_F16C) != 0;
}

DEMIFLOAT_TARGET void widen_eight(float* out, const std::uint16_t* in) {
  _mm256_storeu_ps(out, _mm256_cvtph_ps(load<__m128i>(in)));
}

DEMIFLOAT_TARGET Patterns narrow(const float* in) {
  const __m128i low = _mm256_cvtps_ph(_mm256_loadu_ps(in), _MM_FROUND_TO_NEAREST_INT);
  const __m128i high = _mm256_cvtps_ph(_mm256_loadu_ps(in + 8), _MM_FROUND_TO_NEAREST_INT);
  return reinterpret_cast<Patterns>(_mm256_set_m128i(high, low));
}

#else

using Patterns = U16;
using SignedPatterns = I16;

bool detect() { return true; }

void widen_eight(float* out, const std::uint16_t* in) {
  const auto halves = load<float16x8_t>(in);
  store(out, 0, vcvt_f32_f16(vget_low_f16(halves)));
  store(out, 1, vcvt_high_f32_f16(halves));
}

Patterns narrow(const float* in) {
  return as<U16>(
      vcvt_high_f16_f32(vcvt_f16_f32(load<float32x4_t>(in, 0)), load<float32x4_t>(in, 1)));
}

#endif

// The instructions give quiet NaNs with payloads, which are the largest patterns of each sign: read
// as signed numbers for the positive ones, and as unsigned numbers for the negative ones.
DEMIFLOAT_TARGET Patterns without_payloads(Patterns patterns) {
  constexpr std::int16_t positive_nan = Half::quiet_nan_bits;
  constexpr std::uint16_t negative_nan = Half::sign_bit | Half::quiet_nan_bits;
  const auto as_signed = reinterpret_cast<SignedPatterns>(patterns);
  patterns = reinterpret_cast<Patterns>(as_signed < positive_nan ? as_signed : positive_nan);
  return patterns < negative_nan ? patterns : negative_nan;
}

DEMIFLOAT_TARGET void decode_loop(float* out, const std::uint16_t* in, std::size_t count) {
  for (const std::uint16_t* end = in + count; in < end;) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < half_instruction_group; i += 8, in += 8, out += 8) {
      widen_eight(out, in);
    }
  }
}

template <bool Saturate>
DEMIFLOAT_TARGET void encode_loop(std::uint16_t* out, const float* in, std::size_t count) {
  constexpr std::size_t width = sizeof(Patterns) / sizeof(*out);
  for (const float* end = in + count; in < end;) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < half_instruction_group; i += width, in += width, out += width) {
      Patterns patterns = without_payloads(narrow(in));
      if constexpr (Saturate) {
        // A true comparison is -1, and the pattern below infinity's is the largest finite one.
        patterns += reinterpret_cast<Patterns>((patterns & 0x7FFF) == Half::overflow_bits);
      }
      std::memcpy(out, &patterns, sizeof(patterns));
    }
  }
}

}  // namespace

bool has_half_instructions() {
  static const bool is_present = detect();
  return is_present;
}

void decode_halves(void* out, const void* in, std::size_t count) {
  decode_loop(static_cast<float*>(out), static_cast<const std::uint16_t*>(in), count);
}

template <bool Saturate> void encode_halves(void* out, const void* in, std::size_t count) {
  encode_loop<Saturate>(static_cast<std::uint16_t*>(out), static_cast<const float*>(in), count);
}
template void encode_halves<false>(void*, const void*, std::size_t);
template void encode_halves<true>(void*, const void*, std::size_t);

}  // namespace demi::simd

#endif
