#include "demifloat/kernels/reduce_sums.hpp"

#include "demifloat/kernels/functors/comparison.hpp"
#include "demifloat/kernels/narrow_lanes.hpp"

namespace demi {
namespace {

using namespace simd;

/// Adds each lane of `partial` to its group's entry.
template <class V, std::size_t Count>
DEMIFLOAT_INLINE void add_to_groups(void* entries, const std::array<V, Count>& partial,
                                    bool is_rows) {
  if (is_rows) {
    V total = partial[0];
    unroll<Count - 1>([&](std::size_t i) { total += partial[i + 1]; });
    store(entries, 0, load<Lane<V>>(entries) + (total[0] + total[1]));
  } else {
    unroll<Count>([&](std::size_t i) { store(entries, i, load<V>(entries, i) + partial[i]); });
  }
}

[[gnu::noinline]] void add_counts(double* entries, U32 counts, bool is_rows) {
  add_to_groups(entries, std::array{promote_low(as<I32>(counts)), promote_high(as<I32>(counts))},
                is_rows);
}

template <class T, Terms What> struct FloatSums {
  static constexpr bool is_half = std::is_same_v<T, Half>;
  static constexpr bool is_centred = What == Terms::moments && !is_half;
  // Eight lanes hide the latency of addition; where more is done to each, registers run out.
  using Step =
      Chunk<Lane<functors::Lanes<T>>, is_half || (is_centred && std::is_same_v<T, float>) ? 1 : 2>;
  using Doubles = std::array<F64, Step::width / 2>;

  Step neutral{};
  Doubles centres{};
  Doubles values{};
  Doubles squares{};
  std::array<Unsigned<typename Step::V>, Step::vectors> skipped{};
  F64 scale;
  bool skips_nan;

  DEMIFLOAT_INLINE FloatSums(const GroupTile& tile, const Sums& sums, std::size_t group)
      : scale(splat<F64>(sums.scale)), skips_nan(sums.skips_nan) {
    if constexpr (is_centred) {
      neutral = Step::of_groups(sums.centres, group, tile.is_rows);
      centres = to_doubles(neutral);
    }
  }

  DEMIFLOAT_INLINE static Doubles to_doubles(const Step& chunk) {
    const auto promote = [](const auto& floats) __attribute__((always_inline)) {
      Doubles doubles;
      unroll<Step::width / 4>([&](std::size_t i) {
        doubles[2 * i] = promote_low(floats[i]);
        doubles[(2 * i) + 1] = promote_high(floats[i]);
      });
      return doubles;
    };
    if constexpr (is_half) {
      // Subnormals need no correction: as doubles they are normal before any arithmetic sees them.
      const FloatPair small = NarrowLanes<Half>::decode_unscaled(chunk.parts[0]);
      return promote(std::array{small.low, small.high});
    } else if constexpr (std::is_same_v<T, float>) {
      return promote(chunk.parts);
    } else {
      return chunk.parts;
    }
  }

  DEMIFLOAT_INLINE void add(Step chunk) {
    if (skips_nan) [[unlikely]] {
      unroll<Step::vectors>([&](std::size_t i) {
        const auto is_nan = functors::is_nan<T>(chunk.parts[i]);
        chunk.parts[i] = select(is_nan, neutral.parts[i], chunk.parts[i]);
        skipped[i] -= bits(is_nan);
      });
    }
    const Doubles doubles = to_doubles(chunk);
    unroll<Step::width / 2>([&](std::size_t i) {
      F64 x = doubles[i];
      if constexpr (is_centred) x -= centres[i];
      if constexpr (What != Terms::squares) values[i] += x;
      if constexpr (std::is_same_v<T, double>) x *= scale;
      if constexpr (What != Terms::values) squares[i] += x * x;
    });
  }

  DEMIFLOAT_INLINE void finish(const GroupTile& tile, const Sums& sums, std::size_t group) {
    if constexpr (is_half) {
      constexpr double half_scale = NarrowLanes<Half>::scale;
      unroll<Step::width / 2>([&](std::size_t i) {
        values[i] *= constant<F64>(half_scale);
        squares[i] *= constant<F64>(half_scale * half_scale);
      });
    }
    if constexpr (What != Terms::squares) add_to_groups(sums.values + group, values, tile.is_rows);
    if constexpr (What != Terms::values) add_to_groups(sums.squares + group, squares, tile.is_rows);
    if (What == Terms::squares || !skips_nan) return;
    unroll<Step::width / 4>([&](std::size_t i) {
      add_counts(sums.skipped + group + (tile.is_rows ? 0 : 4 * i), four_counts(i), tile.is_rows);
    });
  }

  [[nodiscard]] DEMIFLOAT_INLINE U32 four_counts(std::size_t i) const {
    if constexpr (is_half) {
      return as<U32>(i == 0 ? zip_low(skipped[0], U16{}) : zip_high(skipped[0], U16{}));
    } else if constexpr (std::is_same_v<T, float>) {
      return skipped[i];
    } else {
      return even_lanes(as<U32>(skipped[0]), as<U32>(skipped[1]));
    }
  }
};

struct IntegerSums {
  Chunk<std::uint64_t, 2> neutral{};
  std::array<U64, 2> values{};

  IntegerSums(const GroupTile&, const Sums&, std::size_t) {}

  void add(const Chunk<std::uint64_t, 2>& chunk) {
    unroll<2>([&](std::size_t i) { values[i] += chunk.parts[i]; });
  }
  void finish(const GroupTile& tile, const Sums& sums, std::size_t group) const {
    add_to_groups(sums.values + group, values, tile.is_rows);
  }
};

template <class T> SumKernel float_kernel(Terms terms) {
  if (terms == Terms::values) return fold<FloatSums<T, Terms::values>>;
  if constexpr (!std::is_same_v<T, double>) {
    if (terms == Terms::squares) return fold<FloatSums<T, Terms::squares>>;
  }
  return fold<FloatSums<T, Terms::moments>>;
}

}  // namespace

SumKernel sum_kernel(DType dtype, Terms terms) {
  switch (dtype) {
    case DType::float16: return float_kernel<Half>(terms);
    case DType::float32: return float_kernel<float>(terms);
    case DType::float64: return float_kernel<double>(terms);
    default: return fold<IntegerSums>;
  }
}

}  // namespace demi
