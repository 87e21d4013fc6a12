#include "demifloat/simd/vector.hpp"

#ifdef __wasm__
// In a file of its own, so that no kernel is compiled knowing its value.
const std::uint64_t demi::simd::opaque_zero = 0;
#endif
