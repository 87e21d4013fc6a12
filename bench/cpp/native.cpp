// Bulk conversion beside a bare F16C loop, and float16 addition. run.js adds NumPy's time.
#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "demifloat/demifloat.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace {

using demi::Half;

struct Arrays {
  explicit Arrays(std::size_t count) : floats(count), halves(count), sums(count) {
    std::mt19937 random(16);
    std::normal_distribution<float> normal;
    for (std::size_t i = 0; i < count; ++i) halves[i] = floats[i] = normal(random);
    others.assign(halves.rbegin(), halves.rend());
  }

  std::vector<float> floats;
  std::vector<Half> halves, others, sums;
};

template <void (*Body)(Arrays&)> void measure(benchmark::State& state) {
  Arrays arrays(static_cast<std::size_t>(state.range(0)));
  for ([[maybe_unused]] auto turn : state) {
    Body(arrays);
    benchmark::ClobberMemory();
  }
}

demi::Tensor view(std::vector<Half>& values) {
  return demi::Tensor::from_buffer(std::span(values));
}

void encode(Arrays& a) { demi::encode(std::span(a.floats), std::span(a.halves)); }
void decode(Arrays& a) { demi::decode(std::span(a.halves), std::span(a.floats)); }
void add(Arrays& a) { demi::add(view(a.halves), view(a.others), {.out = view(a.sums)}); }

#define MEASURE(body, name) BENCHMARK(measure<body>)->Name(name)->Arg(1 << 14)->Arg(1 << 20)

MEASURE(encode, "encode/demifloat");
MEASURE(decode, "decode/demifloat");
MEASURE(add, "add/demifloat");

#ifdef __x86_64__

[[gnu::target("avx2,f16c")]] void bare_encode(Arrays& a) {
  const float* in = a.floats.data();
  auto* out = reinterpret_cast<__m128i*>(a.halves.data());
  for (std::size_t i = 0, end = a.floats.size() / 8; i < end; ++i) {
    _mm_storeu_si128(out + i, _mm256_cvtps_ph(_mm256_loadu_ps(in + (8 * i)), 0));
  }
}

[[gnu::target("avx2,f16c")]] void bare_decode(Arrays& a) {
  const auto* in = reinterpret_cast<const __m128i*>(a.halves.data());
  float* out = a.floats.data();
  for (std::size_t i = 0, end = a.floats.size() / 8; i < end; ++i) {
    _mm256_storeu_ps(out + (8 * i), _mm256_cvtph_ps(_mm_loadu_si128(in + i)));
  }
}

MEASURE(bare_encode, "encode/F16C loop");
MEASURE(bare_decode, "decode/F16C loop");

#endif

}  // namespace
