// One computation that runs on a device and on the host, where the other tests vouch for it.
#pragma once

#include <cstdint>
#include <cstdio>

#include "demifloat/number/limits.hpp"

constexpr unsigned pattern_count = 1U << 16;
constexpr unsigned answers_per_pattern = 10;

/// The bits of a result. Arithmetic may give a NaN of either sign.
template <class Narrow> DEMI_HOST_DEVICE std::uint32_t result_bits(Narrow value) {
  return value == value ? value.bits() : Narrow::quiet_nan_bits;
}

template <class PlatformHalf> DEMI_HOST_DEVICE void probe(demi::Half x, std::uint32_t* answers) {
  using demi::Half;
  using Limits = std::numeric_limits<Half>;
  static_assert(Half(1.5F).bits() == 0x3E00 && Limits::max() == 65504.0F);

  const auto decoded = demi::detail::bit_cast<std::uint32_t>(static_cast<float>(x));
  const std::uint32_t tie = decoded + 0x1000;
  const PlatformHalf theirs = x;
  const Half back = theirs;
  Half total = x;
  total += Limits::epsilon();

  answers[0] = decoded;
  answers[1] = Half(demi::detail::bit_cast<float>(tie - 1)).bits();
  answers[2] = Half(demi::detail::bit_cast<float>(tie)).bits();
  answers[3] = Half(demi::detail::bit_cast<float>(tie + 1)).bits();
  answers[4] = back.bits();
  answers[5] = result_bits(Half(static_cast<float>(theirs)));
  answers[6] = result_bits(total);
  answers[7] = result_bits((3 - x) * -x / 4);
  answers[8] = x < Limits::min() ? 1 : 0;
  answers[9] = demi::BFloat16(x).bits() * 256U + demi::Float8E4M3FN(x).bits();
}

/// Compares the answers for every pattern with the host's, and gives the exit status.
inline int compare_with_host(const std::uint32_t* answers) {
  for (unsigned bits = 0; bits < pattern_count; ++bits) {
    std::uint32_t expected[answers_per_pattern];
    probe<demi::Half>(demi::Half::from_bits(static_cast<std::uint16_t>(bits)), expected);
    for (unsigned i = 0; i < answers_per_pattern; ++i) {
      const std::uint32_t got = answers[bits * answers_per_pattern + i];
      if (got == expected[i]) continue;
      std::printf("0x%04X, answer %u: 0x%X, but 0x%X on the host\n", bits, i, got, expected[i]);
      return 1;
    }
  }
  std::puts("ran: every pattern agrees with the host");
  return 0;
}

inline int report_no_device() {
  std::puts("compiled only: there is no device to run on");
  return 0;
}
