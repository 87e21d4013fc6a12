// All that the narrow floats know of CUDA, HIP, SYCL and Arm: how a function is marked for device
// code, the platform's own binary16 type, and the device's conversion instructions.
#pragma once

#include <concepts>

#if defined(__HIPCC__)
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#elif defined(__CUDACC__)
#include <cuda_fp16.h>
#elif defined(SYCL_LANGUAGE_VERSION)
#include <sycl/sycl.hpp>
#endif

#if defined(__CUDACC__) || defined(__HIPCC__)
#define DEMI_HOST_DEVICE __host__ __device__
#else
#define DEMI_HOST_DEVICE
#endif

namespace demi {

template <int ExponentBits, int MantissaBits, bool HasInfinity> class Minifloat;

namespace detail {

/// A type of the platform with the same bits as Half.
template <class T> inline constexpr bool is_platform_half = false;

#if defined(__CUDACC__) || defined(__HIPCC__)
template <> inline constexpr bool is_platform_half<__half> = true;
#elif defined(SYCL_LANGUAGE_VERSION)
template <> inline constexpr bool is_platform_half<sycl::half> = true;
#endif

#if defined(__aarch64__) && !defined(__CUDACC__)
// <arm_neon.h> calls it float16_t.
template <> inline constexpr bool is_platform_half<__fp16> = true;
#endif

template <class Platform, class Narrow>
concept PlatformTwin = is_platform_half<Platform> && std::same_as<Narrow, Minifloat<5, 10, true>>;

// Devices differ in the NaN that they return, so these two are given only numbers.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define DEMI_DEVICE_CONVERTS_HALF

__device__ inline unsigned short device_encode(float value) {
  return __half_as_ushort(__float2half_rn(value));
}
__device__ inline float device_decode(unsigned short bits) {
  return __half2float(__ushort_as_half(bits));
}
#endif

}  // namespace detail

#if defined(__CUDACC__) && !defined(__HIPCC__)
/// Loads through the read-only data cache, like CUDA's own overloads.
template <int ExponentBits, int MantissaBits, bool HasInfinity>
__device__ auto __ldg(const Minifloat<ExponentBits, MantissaBits, HasInfinity>* address) {
  using Narrow = Minifloat<ExponentBits, MantissaBits, HasInfinity>;
  return Narrow::from_bits(::__ldg(reinterpret_cast<const typename Narrow::Bits*>(address)));
}

// The overload above would otherwise hide those from code inside this namespace.
using ::__ldg;
#endif

}  // namespace demi
