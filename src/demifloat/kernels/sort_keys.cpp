#include "demifloat/kernels/sort_keys.hpp"

#include <algorithm>

#include "demifloat/simd/intrinsics.hpp"

namespace demi {
namespace {

using namespace simd;

template <class Key>
void make_keys(void* keys, const void* values, std::size_t count, const KeyRule& rule) {
  using V = Vec<Key>;
  // A bool may be any byte. Wider lanes compare sooner as signed, and their magnitudes allow it.
  using Magnitude = std::conditional_t<sizeof(Key) == 1, U8, V>;
  const V mask = splat<V>(static_cast<Key>(rule.magnitude_mask));
  const auto ceiling = splat<Magnitude>(static_cast<Lane<Magnitude>>(rule.ceiling));
  const V negative_below = splat<V>(static_cast<Key>(rule.negative_below));
  const auto flipped = bits(splat<V>(static_cast<Key>(rule.flipped_bits)));
  for_each_group<lane_count<V>, 2>(count, [&](std::size_t i) {
    const V v = load<V>(values, i);
    const auto is_negative = bits(v < negative_below);
    const auto size = bits(min(as<Magnitude>(v & mask), ceiling));
    store(keys, i, ((size ^ is_negative) - is_negative) ^ flipped);
  });
}

/// A key's rank is the number of keys that go before it, which takes no branch to count.
template <class Key> void rank(Place* order, const void* keys, const Lines& lines) {
  using V = Vec<Key>;
  constexpr std::size_t lanes = lane_count<V>;
  const V one = constant<V>(1);
  const V lane_indices = generate<V>([](std::size_t i) { return i; }) + constant<V>(0);
  const std::size_t length = lines.length;
  const auto* line = static_cast<const Key*>(keys);
  std::array<Key, short_line> ranks;
  for (std::size_t left = lines.count; left > 0; --left, line += length, order += lines.kept) {
    V places = lane_indices;
    for_each_group<lanes>(length, [&](std::size_t group) {
      const V own = load<V>(line, group);
      V other_place = {};
      V before = {};
      for_each_group<1>(length, [&](std::size_t i) {
        const V other = splat<V>(load<Key>(line, i));
        before -= (own > other) | ((own == other) & (places > other_place));
        other_place += one;
      });
      store(ranks.data(), group, before);
      places += constant<V>(lanes);
    });
    for_each_group<1>(length, [&](std::size_t i) { order[ranks[i]] = static_cast<Place>(i); });
  }
}

template <class Key> bool is_ascending(const void* keys, std::size_t length) {
  const auto* key = static_cast<const Key*>(keys);
  return std::is_sorted(key, key + length);
}

template <class Key>
void column_minima(void* minima, const void* keys, std::size_t rows, std::size_t columns) {
  using V = Vec<Key>;
  const std::size_t pitch = columns / lane_count<V>;
  for (std::size_t first = 0; first < pitch; first += 2) {
    const V* top = static_cast<const V*>(keys) + first;
    V low = constant<V>(std::numeric_limits<Key>::max());
    V high = low;
    for_each_group<1>(rows, [&](std::size_t row) {
      low = min(low, load<V>(top + (row * pitch), 0));
      high = min(high, load<V>(top + (row * pitch), 1));
    });
    store(minima, first, low);
    store(minima, first + 1, high);
  }
}

template <class Key>
std::size_t list_up_to(Place* places, const void* keys, std::size_t length, const void* bound,
                       std::size_t kept) {
  using V = Vec<Key>;
  constexpr std::size_t lanes = lane_count<V>;
  const auto* line = static_cast<const Key*>(keys);
  const Key loose = load<Key>(bound);
  Key limit = loose;
  std::size_t count = 0;
  for (std::size_t first = 0; first < length; first += lanes) {
    const V limits = splat<V>(limit);
    while (first < length && !any(load<V>(line + first) <= limits)) first += lanes;
    for_each_group<1>(std::min(first + lanes, std::max(first, length)) - first, [&](std::size_t i) {
      places[count] = static_cast<Place>(first + i);
      count += line[first + i] <= limit ? 1 : 0;
    });
    if (count < kept) continue;
    if (loose == std::numeric_limits<Key>::min()) break;
    limit = static_cast<Key>(loose - 1);
  }
  return count;
}

template <class Key>
void gather(void* out, const void* elements, const Place* order, const Lines& lines) {
  const std::size_t kept = lines.kept;
  const auto* from = static_cast<const Key*>(elements);
  auto* to = static_cast<Key*>(out);
  for (std::size_t left = lines.count; left > 0; --left) {
    for_each_group<1>(kept, [&](std::size_t i) { store(to, i, load<Key>(from, order[i])); });
    from += lines.length;
    to += kept;
    order += kept;
  }
}

template <class Key>
constexpr KeyKernels kernels_of = {make_keys<Key>,     rank<Key>,       is_ascending<Key>,
                                   column_minima<Key>, list_up_to<Key>, gather<Key>};

}  // namespace

KeyRule::KeyRule(DType dtype, bool is_descending) {
  const std::uint64_t sign = std::uint64_t{1} << ((8 * item_size(dtype)) - 1);
  const std::uint64_t all = ~std::uint64_t{0};
  const bool is_float = dtypes::floating.has(dtype);
  const bool is_capped = is_float || dtype == DType::bool_;
  const std::uint64_t past_ordered = largest_ordered_bits[index_of(dtype)] + 1;
  magnitude_mask = is_float ? sign - 1 : all;
  ceiling = is_capped ? past_ordered : (item_size(dtype) == 1 ? all : sign - 1);
  negative_below = is_float ? sign + past_ordered : sign;
  flipped_bits = (is_descending ? all : 0) ^ (dtypes::unsigned_integer.has(dtype) ? sign : 0);
}

const KeyKernels& key_kernels(std::size_t size) {
  static constexpr std::array kernels = {kernels_of<std::int8_t>, kernels_of<std::int16_t>,
                                         kernels_of<std::int32_t>, kernels_of<std::int64_t>};
  return kernels[static_cast<std::size_t>(std::countr_zero(size))];
}

}  // namespace demi
