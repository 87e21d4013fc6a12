#include "demifloat/kernels/reduce_keys.hpp"

#include "demifloat/simd/intrinsics.hpp"

namespace demi {
namespace {

using namespace simd;

template <class V> DEMIFLOAT_INLINE V field(std::uint64_t word) {
  return splat<V>(static_cast<Lane<V>>(word));
}

template <class Key, bool WantsIndex> struct Leader {
  using Step = Chunk<Key, 1>;
  using V = Vec<Key>;
  using U = Unsigned<V>;

  Step neutral;
  V best;
  U step{};
  U found{};  ///< The step, from 1, at which each lane last improved.
  const Ranking& map;

  DEMIFLOAT_INLINE Leader(const GroupTile& tile, const Leaders& leaders, std::size_t group)
      // A row's first element changes nothing when it comes again.
      : neutral{splat<V>(load<Key>(tile.data, tile.is_rows ? group * tile.length : 0))},
        best(Step::of_groups(leaders.keys, group, tile.is_rows).parts[0]),
        map(leaders.map) {}

  DEMIFLOAT_INLINE void add(Step chunk) {
    const U is_negative = bits(chunk.parts[0] < 0);
    U ordered = bits(chunk.parts[0]) ^ (is_negative & field<U>(map.negative_flip));
    if constexpr (WantsIndex) ordered += is_negative & field<U>(map.negative_step);
    V key = as<V>((ordered ^ field<U>(map.flip)) + field<U>(map.offset));
    if constexpr (WantsIndex) {
      key = min(key, field<V>(map.ceiling));
      step += constant<U>(1);
      found = sizeof(Key) == 8 ? select(key > best, step, found)
                               : max(found, zero_unless(key > best, step));
    }
    best = max(best, key);
  }

  DEMIFLOAT_INLINE void finish(const GroupTile& tile, const Leaders& leaders, std::size_t group) {
    Key* keys = static_cast<Key*>(leaders.keys) + group;
    if (WantsIndex && !any(found)) return;
    if (tile.is_rows) {
      V top = best;
      unroll<std::countr_zero(Step::width)>(
          [&](std::size_t) { top = max(even_lanes(top, top), odd_lanes(top, top)); });
      *keys = top[0];
      if constexpr (WantsIndex) leaders.indices[group] = tile.position + first_in_row(tile, top);
    } else {
      store(keys, 0, best);
      if constexpr (WantsIndex) {
        unroll<Step::width>([&](std::size_t lane) {
          std::int64_t& index = leaders.indices[group + lane];
          const std::int64_t before = index;
          index = found[lane] == 0 ? before
                                   : tile.position - 1 + static_cast<std::int64_t>(found[lane]);
        });
      }
    }
  }

  [[nodiscard]] DEMIFLOAT_INLINE std::int64_t first_in_row(const GroupTile& tile, V top) const {
    const auto steps = as<std::array<Lane<U>, Step::width>>(zero_unless(best == top, found));
    const std::size_t unused = Step::width - Step::head(tile);
    std::size_t first = tile.length;
#ifdef __clang__
#pragma clang loop unroll(disable) vectorize(disable)
#endif
    for (std::size_t lane = 0; lane < Step::width; ++lane) {
      const auto at = static_cast<std::size_t>(steps[lane]);
      const std::size_t index = at == 1 ? lane : ((at - 1) * Step::width) + lane - unused;
      // Where `at` is 0 this wraps round to a large number.
      first = std::min(first, index);
    }
    return static_cast<std::int64_t>(first);
  }
};

template <class Key> void to_patterns(const Leaders& leaders, std::size_t count, int shift) {
  using U = Unsigned<Vec<Key>>;
  const Leaders copy = leaders;
  for_each_group<lane_count<U>>(count, [&](std::size_t i) {
    const U ordered = (load<U>(copy.keys, i) - field<U>(copy.map.offset)) ^ field<U>(copy.map.flip);
    const U flips = zero_unless(as<Vec<Key>>(ordered) < 0, field<U>(copy.map.negative_flip));
    store(copy.keys, i, (ordered ^ flips) >> shift);
  });
}

template <class Key>
constexpr SearchKernels kernels_for = {fold<Leader<Key, false>>, fold<Leader<Key, true>>,
                                       to_patterns<Key>};

}  // namespace

Ranking::Ranking(DType dtype, Search search) {
  const std::size_t size = item_size(dtype);
  const std::uint64_t lowest = std::uint64_t{1} << ((8 * std::max<std::size_t>(size, 2)) - 1);
  const std::uint64_t highest = lowest - 1;
  flip = search.is_largest ? 0 : ~std::uint64_t{0};
  ceiling = highest;
  start = lowest;
  if (kind_of(dtype) < Kind::signed_integer) flip ^= lowest;
  if (kind_of(dtype) != Kind::floating) return;

  negative_flip = highest;
  negative_step = search.wants_index ? 1 : 0;
  std::uint64_t largest = largest_ordered_bits[index_of(dtype)];
  if (size == 1) largest = (largest << 8) | 0xFF;
  // The keys of the best and the worst number, before the offset.
  const std::uint64_t smallest = ~largest + negative_step;
  const std::uint64_t best = (search.is_largest ? largest : smallest) ^ flip;
  const std::uint64_t worst = (search.is_largest ? smallest : largest) ^ flip;
  if (search.skips_nan) {
    offset = highest - best;
    start = worst + offset - 1;
  } else {
    offset = lowest - worst;
    ceiling = best + offset + 1;
  }
}

const SearchKernels& search_kernels(std::size_t size) {
  static constexpr std::array kernels = {kernels_for<std::int16_t>, kernels_for<std::int32_t>,
                                         kernels_for<std::int64_t>};
  return kernels[size / 4];
}

void raise_bytes(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<16, 2>(count, [&](std::size_t i) {
    const U8 v = load<U8>(in, i);
    store(out, 2 * i, zip_low(U8{}, v));
    store(out, (2 * i) + 1, zip_high(U8{}, v));
  });
}

}  // namespace demi
