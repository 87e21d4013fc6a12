#include "demifloat/kernels/sort.hpp"

namespace demi {

using namespace simd;

void Digits::count(DigitCounts& counts, std::size_t length) const {
  counts = {};
  const Digits digits = *this;
  for_each_group<1>(length, [&](std::size_t i) { ++counts[digits[i]]; });
}

void Digits::distribute(Place* to, const Place* from, std::size_t length,
                        DigitCounts& counts) const {
  const Digits digits = *this;
  Place start = 0;
  for_each_group<1>(
      radix, [&](std::size_t i) { start += std::exchange(counts[digits.in_order(i)], start); });
  for_each_group<1>(length, [&](std::size_t i) {
    const Place place = from[i];
    to[counts[digits[place]]++] = place;
  });
}

[[gnu::noinline]] void count_up(Place* places, Place first, std::size_t count) {
  U32 next = U32{0, 1, 2, 3} + first;
  for_each_group<lane_count<U32>>(count, [&](std::size_t i) {
    store(places, i, next);
    next += constant<U32>(lane_count<U32>);
  });
}

Sorter::Sorter(Scratch& scratch, DType dtype, bool is_descending, std::size_t capacity)
    : size(item_size(dtype)), kernels_(key_kernels(size)), rule_(dtype, is_descending) {
  const std::size_t room = padded(capacity) + granule;
  values = scratch.take(3 * room * size);
  keys = values + (room * size);
  sorted = keys + (room * size);
  order = scratch.take<Place>(3 * room);
  spare = order + room;
  candidates_ = spare + room;
}

void Sorter::sort_line(Place* places, const std::byte* line, std::size_t length) const {
  if (length <= short_line) return kernels_.rank(places, line, {1, length, length});
  count_up(places, 0, length);
  if (kernels_.is_ascending(line, length)) return;
  Place* from = places;
  Place* to = spare;
  for (std::size_t position = 0; position < size; ++position) {
    const Digits digits(line, size, position);
    DigitCounts counts;
    digits.count(counts, length);
    if (counts[digits[0]] == length) continue;
    digits.distribute(to, from, length, counts);
    std::swap(from, to);
  }
  if (from != places) std::memcpy(places, from, length * sizeof(Place));
}

/// Seen as a matrix, the line has a least key in each column, so `kept` of its keys are at most the
/// `kept`th of those minima. Few others are, even in sorted data, and only those get sorted.
void Sorter::select(Place* places, const std::byte* line, const Lines& lines,
                    std::size_t columns) const {
  kernels_.column_minima(sorted, line, lines.length / columns, columns);
  sort_line(places, sorted, columns);
  const std::byte* bound = sorted + (places[lines.kept - 1] * size);
  const std::size_t count = kernels_.list_up_to(candidates_, line, lines.length, bound, lines.kept);
  kernels_.gather(sorted, line, candidates_, {1, count, count});
  sort_line(places, sorted, count);
  for_each_group<1>(lines.kept, [&](std::size_t i) { places[i] = candidates_[places[i]]; });
}

void Sorter::sort(const Lines& lines) const {
  make_keys(lines.count * lines.length);
  const std::size_t group = column_group_bytes / size;
  const std::size_t columns = (lines.kept + (lines.kept / 2) + group - 1) / group * group;
  const bool selects = lines.length >= 3 * columns;
  if (!selects && lines.length <= short_line) return kernels_.rank(order, keys, lines);
  for (std::size_t i = 0; i < lines.count; ++i) {
    Place* places = order + (i * lines.kept);
    const std::byte* line = keys + (i * lines.length * size);
    if (selects) {
      select(places, line, lines, columns);
    } else {
      sort_line(places, line, lines.length);
    }
  }
}

}  // namespace demi
