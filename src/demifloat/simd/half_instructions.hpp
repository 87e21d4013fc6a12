// Bulk float16 conversion by the processor's own instructions: F16C with AVX2, or NEON.
#pragma once

#include <cstddef>

namespace demi::simd {

/// Whether this build has the functions below.
#if defined(__x86_64__) || defined(__aarch64__)
inline constexpr bool may_have_half_instructions = true;
#else
inline constexpr bool may_have_half_instructions = false;
#endif

/// Whether this processor can run the loops below.
bool has_half_instructions();

/// They read and write on to the next multiple of this many elements. Nothing needs alignment.
inline constexpr std::size_t half_instruction_group = 32;

void decode_halves(void* out, const void* in, std::size_t count);

/// Gives the bits that the portable kernel does, so a NaN loses its payload.
template <bool Saturate> void encode_halves(void* out, const void* in, std::size_t count);

}  // namespace demi::simd
