#include "demifloat/kernels/product.hpp"

#include <algorithm>

#include "demifloat/kernels/narrow_granule.hpp"

namespace demi {
namespace {

using namespace simd;
using Complex = std::complex<double>;

/// How many vectors a turn of `dots` or `scaled_rows` takes: a granule of float32.
constexpr std::size_t stretch = 8;

/// The type that products of `Stored` values are computed in.
template <class Stored> using Wide = std::conditional_t<NarrowFloat<Stored>, float, Stored>;

/// Calls `use(i, low, high)` with each `i`th two vectors of the stretch at `from`.
template <class Stored, class Use> DEMIFLOAT_INLINE void load_stretch(const Stored* from, Use use) {
  if constexpr (NarrowFloat<Stored>) {
    GranuleDecoder<Stored>().decode(
        reinterpret_cast<const std::byte*>(from),
        [&](std::size_t i, FloatPair pair)
            __attribute__((always_inline)) { use(i, pair.low, pair.high); });
  } else {
    unroll<stretch / 2>([&](std::size_t i) __attribute__((always_inline)) {
      use(i, load<Vec<Stored>>(from, 2 * i), load<Vec<Stored>>(from, (2 * i) + 1));
    });
  }
}

template <class Stored, class T = Wide<Stored>>
DEMIFLOAT_INLINE T dot(const Stored* a, const T* b, std::size_t depth) {
  using V = Vec<T>;
  constexpr std::size_t lanes = lane_count<V>;
  std::array<V, stretch / 2> totals = {};
  for_each_group<1>(depth / (stretch * lanes), [&](std::size_t) __attribute__((always_inline)) {
    load_stretch(a, [&](std::size_t i, V low, V high) __attribute__((always_inline)) {
      totals[i] += (low * load<V>(b, 2 * i)) + (high * load<V>(b, (2 * i) + 1));
    });
    a += stretch * lanes;
    b += stretch * lanes;
  });
  V total = (totals[0] + totals[1]) + (totals[2] + totals[3]);
  if constexpr (!NarrowFloat<Stored>) {
    const std::size_t rest = depth % (stretch * lanes);
    V left = splat<V>(static_cast<T>(rest)) - generate<V>([](std::size_t i) { return i; });
    for_each_group<lanes>(rest, [&](std::size_t i) {
      total += zero_unless(left > 0, load<V>(a, i) * load<V>(b, i));
      left -= lanes;
    });
  }
  total += reverse(total);
  return lanes == 2 ? total[0] : total[0] + total[1];
}

/// Scalar, since processors multiply one 64-bit integer sooner than they emulate a vector of two.
DEMIFLOAT_INLINE std::uint64_t dot(const std::uint64_t* a, const std::uint64_t* b,
                                   std::size_t depth) {
  std::uint64_t total = 0;
  for_each_group<1>(depth, [&](std::size_t i) {
    total += load<std::uint64_t>(a, i) * load<std::uint64_t>(b, i);
  });
  return total;
}

DEMIFLOAT_INLINE Complex dot(const Complex* a, const Complex* b, std::size_t depth) {
  F64 straight = {};
  F64 crossed = {};
  for_each_group<1>(depth, [&](std::size_t i) {
    straight += load<F64>(a, i) * load<F64>(b, i);
    crossed += load<F64>(a, i) * reverse(load<F64>(b, i));
  });
  return {straight[0] - straight[1], crossed[0] + crossed[1]};
}

template <class Stored> void dots(void* sums, const void* a, const void* b, const Block& block) {
  using T = Wide<Stored>;
  const auto [rows, columns, depth] = block;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      store(sums, (row * columns) + column,
            dot(static_cast<const Stored*>(a) + (row * depth),
                static_cast<const T*>(b) + (column * depth), depth));
    }
  }
}

template <class Stored>
void scaled_rows(void* sums, const void* a, const void* b, const Block& block) {
  using T = Wide<Stored>;
  using V = Vec<T>;
  const std::size_t columns = block.columns;
  for (std::size_t column = 0; column < columns; column += stretch * lane_count<V>) {
    std::array<V, stretch> totals = {};
    for_each_group<1>(block.depth, [&](std::size_t k) __attribute__((always_inline)) {
      const V scale = splat<V>(load<T>(a, k));
      load_stretch(static_cast<const Stored*>(b) + (k * columns) + column,
                   [&](std::size_t i, V low, V high) __attribute__((always_inline)) {
                     totals[2 * i] += scale * low;
                     totals[(2 * i) + 1] += scale * high;
                   });
    });
    unroll<stretch>([&](std::size_t i) { store(static_cast<T*>(sums) + column, i, totals[i]); });
  }
}

/// Four rows by two vectors is the most that stays in 16 registers. What sticks out of the matrix
/// is computed too, and stored where later stores replace it: the last strip goes first for that.
template <class T> void panels(void* sums, const void* a, const void* b, const Block& block) {
  using V = Vec<T>;
  constexpr std::size_t height = 4;
  constexpr std::size_t width = 2 * lane_count<V>;
  const std::size_t rows = block.rows;
  const std::size_t columns = block.columns;
  const std::size_t depth = block.depth;
  // The rows of `b` may be a power of two apart, and would then evict one another from the cache.
  std::array<V, 2 * longest_chain> strip;
  for (std::size_t left = (columns + width - 1) / width; left > 0; --left) {
    const std::size_t column = (left - 1) * width;
    for_each_group<1>(depth, [&](std::size_t k) {
      const T* from = static_cast<const T*>(b) + (k * columns) + column;
      unroll<2>([&](std::size_t j) { strip[(2 * k) + j] = load<V>(from, j); });
    });
    for (std::size_t row = 0; row < rows; row += height) {
      std::array<const T*, height> lines;
      unroll<height>([&](std::size_t i) {
        lines[i] = static_cast<const T*>(a) + (std::min(row + i, rows - 1) * depth);
      });
      std::array<V, 2 * height> totals = {};
      for_each_group<1>(depth, [&](std::size_t k) __attribute__((always_inline)) {
        unroll<height>([&](std::size_t i) __attribute__((always_inline)) {
          const V scale = splat<V>(load<T>(lines[i], k));
          totals[2 * i] += scale * strip[2 * k];
          totals[(2 * i) + 1] += scale * strip[(2 * k) + 1];
        });
      });
      unroll<2 * height>([&](std::size_t i) {
        store(static_cast<T*>(sums) + ((row + (i / 2)) * columns) + column, i % 2, totals[i]);
      });
    }
  }
}

}  // namespace

BlockKernel product_kernel(ProductForm form, DType dtype) {
  constexpr std::array singles = {dots<float>, scaled_rows<float>, panels<float>};
  constexpr std::array doubles = {dots<double>, scaled_rows<double>, panels<double>};
  if (dtype == DType::uint64) return dots<std::uint64_t>;
  if (dtype == DType::complex128) return dots<Complex>;
  return (dtype == DType::float32 ? singles : doubles)[static_cast<std::size_t>(form)];
}

BlockKernel half_product_kernel(ProductForm form) {
  return form == ProductForm::dots ? dots<Half> : scaled_rows<Half>;
}

}  // namespace demi
