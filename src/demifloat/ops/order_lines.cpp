#include "demifloat/ops/order_lines.hpp"

namespace demi {
namespace {

[[gnu::noinline]] void move(const LineJob& job, const View& view, std::int64_t start,
                            std::size_t count, std::byte* tile, bool is_write) {
  if (view.storage == nullptr || count == 0) return;
  Dims shape = job.tiling.extents();
  shape[shape.size() - 1] = static_cast<std::int64_t>(count);
  const Box box = {view, job.tiling.box_of(view).offset + (start * view.layout.strides.back()),
                   shape};
  return is_write ? write_box(box, tile) : read_box(box, tile);
}

/// The element of one or two bytes at `place`. Two are read either way.
DEMIFLOAT_INLINE std::size_t pattern_at(const std::byte* elements, std::size_t place,
                                        std::size_t size) {
  return simd::load<std::uint16_t>(elements + (place * size)) & ((1U << (8 * size)) - 1);
}

/// Copies the values that have this key to the result from `written` on, in their own order.
void copy_ties(const LineJob& job, std::size_t key, std::int64_t written) {
  const Sorter& sorter = job.sorter;
  for (std::int64_t start = 0; start < job.length; start += job.capacity) {
    const std::size_t count = job.load(job.source, start);
    sorter.make_keys(count);
    std::size_t found = 0;
    for_each_group<1>(
        count, [&, order = sorter.order, keys = sorter.keys, size = sorter.size](std::size_t i) {
          order[found] = static_cast<Place>(i);
          found += pattern_at(keys, i, size) == key ? 1 : 0;
        });
    sorter.gather({1, count, found});
    job.write(job.result.values, written, found, sorter.sorted);
    written += static_cast<std::int64_t>(found);
  }
}

/// Where each digit's elements start in the line, for one byte of the keys.
using Starts = std::array<std::int64_t, radix>;

/// Moves the line from `from` to `to` in the order of one byte of its keys, a tile at a time.
void distribute(const LineJob& job, const View& values, const View* indices, const Ordered& to,
                std::size_t position, Starts& starts) {
  const Sorter& sorter = job.sorter;
  const Digits digits(sorter.keys, sorter.size, position);
  for (std::int64_t start = 0; start < job.length; start += job.capacity) {
    const std::size_t count = job.load(values, start);
    sorter.make_keys(count);
    DigitCounts ends;
    digits.count(ends, count);
    count_up(sorter.spare, 0, count);
    digits.distribute(sorter.order, sorter.spare, count, ends);
    if (to.values.storage != nullptr) sorter.gather({1, count, count});
    if (to.indices.storage != nullptr) {
      if (indices != nullptr) {
        job.read(*indices, start, count, sorter.spare);
      } else {
        count_up(sorter.spare, static_cast<Place>(start), count);
      }
      key_kernels(sizeof(Place))
          .gather(sorter.order, sorter.spare, sorter.order, {1, count, count});
    }
    std::size_t first = 0;
    for (std::size_t i = 0; i < radix; ++i) {
      const std::size_t digit = digits.in_order(i);
      const std::size_t run = ends[digit] - first;
      const std::int64_t room = (&to == &job.result ? job.kept : job.length) - starts[digit];
      const auto part = static_cast<std::size_t>(std::clamp<std::int64_t>(room, 0, run));
      job.write(to.values, starts[digit], part, sorter.sorted + (first * sorter.size));
      job.write(to.indices, starts[digit], part, sorter.order + first);
      starts[digit] += static_cast<std::int64_t>(run);
      first += run;
    }
  }
}

}  // namespace

void LineJob::read(const View& view, std::int64_t start, std::size_t count, void* tile) const {
  move(*this, view, start, count, static_cast<std::byte*>(tile), /*is_write=*/false);
}

void LineJob::write(const View& view, std::int64_t start, std::size_t count,
                    const void* tile) const {
  // NOLINTNEXTLINE: it is only read.
  move(*this, view, start, count, static_cast<std::byte*>(const_cast<void*>(tile)),
       /*is_write=*/true);
}

[[gnu::noinline]] std::size_t LineJob::load(const View& view, std::int64_t start) const {
  const auto count = static_cast<std::size_t>(std::min<std::int64_t>(length - start, capacity));
  read(view, start, count, sorter.values);
  return count;
}

void select_by_streaming(const LineJob& job) {
  const Sorter& sorter = job.sorter;
  const auto kept = static_cast<std::size_t>(job.kept);
  Scratch scratch;
  Place* indices = scratch.take<Place>(kept);
  // The best so far lead each tile, so they win their ties against what comes after them.
  std::size_t held = 0;
  for (std::int64_t start = 0; start < job.length; held = kept) {
    const auto count =
        static_cast<std::size_t>(std::min<std::int64_t>(job.length - start, job.capacity - held));
    job.read(job.source, start, count, sorter.values + (held * sorter.size));
    const Lines lines = {1, held + count, kept};
    sorter.sort(lines);
    sorter.gather(lines);
    for_each_group<1>(kept, [&](std::size_t i) {
      Place& place = sorter.order[i];
      place = place < held ? indices[place] : static_cast<Place>(start + (place - held));
    });
    std::memcpy(indices, sorter.order, kept * sizeof(Place));
    std::memcpy(sorter.values, sorter.sorted, kept * sorter.size);
    start += static_cast<std::int64_t>(count);
  }
  job.write(job.result.values, 0, kept, sorter.values);
  job.write(job.result.indices, 0, kept, indices);
}

void sort_by_counting(const LineJob& job) {
  const Sorter& sorter = job.sorter;
  const std::size_t size = sorter.size;
  const std::size_t patterns = std::size_t{1} << (8 * size);
  Scratch scratch;
  auto* counts = scratch.take<std::int64_t>(patterns);
  std::fill_n(counts, patterns, 0);
  for (std::int64_t start = 0; start < job.length; start += job.capacity) {
    for_each_group<1>(job.load(job.source, start), [&, values = sorter.values](std::size_t i) {
      ++counts[pattern_at(values, i, size)];
    });
  }
  std::size_t distinct = 0;
  for_each_group<1>(patterns, [&](std::size_t pattern) {
    simd::store(sorter.values + (distinct * size), 0, static_cast<std::uint16_t>(pattern));
    distinct += counts[pattern] != 0 ? 1 : 0;
  });
  sorter.sort({1, distinct, distinct});

  // Patterns that share a key, as the zeros and the NaNs do, keep the order that they came in.
  struct Tie {
    std::size_t key;
    std::int64_t start;
  };
  std::array<Tie, 2> ties;
  std::size_t tie_count = 0;
  Tie last = {patterns, 0};
  std::int64_t written = 0;
  std::size_t filled = 0;
  for (std::size_t i = 0; i < distinct; ++i) {
    const std::size_t key = pattern_at(sorter.keys, sorter.order[i], size);
    if (key != last.key) {
      last = {key, written + static_cast<std::int64_t>(filled)};
    } else if (tie_count == 0 || ties[tie_count - 1].key != key) {
      ties[tie_count++] = last;
    }
    const std::size_t pattern = pattern_at(sorter.values, sorter.order[i], size);
    const auto repeated =
        simd::splat<simd::U16>(static_cast<std::uint16_t>(size == 1 ? pattern * 0x101 : pattern));
    for (std::int64_t left = counts[pattern]; left > 0;) {
      const auto run =
          static_cast<std::size_t>(std::min<std::int64_t>(left, job.capacity - filled));
      std::byte* to = sorter.sorted + (filled * size);
      for_each_group<simd::vector_bytes, 2>(run * size,
                                            [&](std::size_t j) { simd::store(to, j, repeated); });
      left -= static_cast<std::int64_t>(run);
      filled += run;
      if (filled < job.capacity && written + static_cast<std::int64_t>(filled) < job.length)
        continue;
      job.write(job.result.values, written, filled, sorter.sorted);
      written += static_cast<std::int64_t>(std::exchange(filled, 0));
    }
  }
  for (std::size_t i = 0; i < tie_count; ++i) copy_ties(job, ties[i].key, ties[i].start);
}

void sort_by_digits(const LineJob& job, Host& host, std::array<Ordered, 2>& spares) {
  const Sorter& sorter = job.sorter;
  Scratch scratch;
  Starts* starts = scratch.take<Starts>(sorter.size);
  std::fill_n(starts, sorter.size, Starts{});
  for (std::int64_t start = 0; start < job.length; start += job.capacity) {
    const std::size_t count = job.load(job.source, start);
    sorter.make_keys(count);
    for (std::size_t position = 0; position < sorter.size; ++position) {
      DigitCounts counts;
      Digits(sorter.keys, sorter.size, position).count(counts, count);
      for_each_group<1>(radix, [&](std::size_t i) { starts[position][i] += counts[i]; });
    }
  }

  // A byte that all keys share needs no pass, but some pass must write the result.
  std::array<std::size_t, 8> positions = {};
  std::size_t passes = 0;
  for (std::size_t position = 0; position < sorter.size; ++position) {
    const Digits digits(sorter.keys, sorter.size, position);
    if (starts[position][digits[0]] != job.length) positions[passes++] = position;
    std::int64_t start = 0;
    for_each_group<1>(radix, [&](std::size_t i) {
      start += std::exchange(starts[position][digits.in_order(i)], start);
    });
  }
  passes = std::max<std::size_t>(passes, 1);

  const Ordered* from = nullptr;
  for (std::size_t pass = 0; pass < passes; ++pass) {
    Ordered& spare = spares[pass % 2];
    const bool is_last = pass + 1 == passes;
    if (!is_last && spare.values.storage == nullptr) {
      Dims shape = Dims::filled(job.source.layout.ndim(), 1);
      shape[shape.size() - 1] = job.length;
      for (View* view : {&spare.values, &spare.indices}) {
        if (view == &spare.indices && job.result.indices.storage == nullptr) break;
        *view = host.allocate(view == &spare.values ? job.source.dtype : DType::int32, shape);
        view->layout = view->layout.broadcast_to(job.source.shape());
      }
    }
    distribute(job, from != nullptr ? from->values : job.source,
               from != nullptr ? &from->indices : nullptr, is_last ? job.result : spare,
               positions[pass], starts[positions[pass]]);
    from = &spare;
  }
}

}  // namespace demi
