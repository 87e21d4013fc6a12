#include "demifloat/ops/tabulate.hpp"

#include <memory>

namespace demi {
namespace {

struct KeptTable {
  std::unique_ptr<std::byte[]> entries;
  /// Elements computed the long way so far.
  std::int64_t uses = 0;
};

KeptTable& kept_table(TableKey key) {
#define DEMIFLOAT_COUNT(Functor, name, js_name) +1  // NOLINT(bugprone-macro-parentheses)
  constexpr std::size_t functions = 0 DEMIFLOAT_UNARY_OPERATIONS(DEMIFLOAT_COUNT);
#undef DEMIFLOAT_COUNT
  constexpr std::size_t first = index_of(dtypes::narrow_float.first());
  constexpr std::size_t narrow_floats = index_of(dtypes::wide_float.first()) - first;
  static thread_local std::array<std::array<KeptTable, narrow_floats>, functions> tables;
  return tables[static_cast<std::size_t>(key.op)][index_of(key.dtype) - first];
}

void fill_table(Scratch& scratch, Program& program, std::size_t index_size, Value result,
                std::byte* table) {
  const std::size_t entries = std::size_t{1} << (8 * index_size);
  std::byte* patterns = scratch.take((entries + 1) * index_size);
  // Little-endian, so a one-byte pattern's upper half is overwritten by the next.
  for (std::size_t i = 0; i < entries; ++i) {
    simd::store(patterns + (i * index_size), 0, static_cast<std::uint16_t>(i));
  }
  program.finish(result, entries);
  const std::byte* input = patterns;
  program.run(&input, table, entries);
}

template <class Index, class Entry>
void gather(void* out, const void* indices, const void* table, const void*, std::size_t count) {
  // Narrow entries are stored a word at a time, since processors store less often than they load.
  constexpr std::size_t per_word = std::max<std::size_t>(1, 4 / sizeof(Entry));
  using Word = simd::UnsignedOfSize<per_word * sizeof(Entry)>;
  for_each_group<16>(count, [&](std::size_t group) __attribute__((always_inline)) {
    const void* sixteen = static_cast<const Index*>(indices) + (16 * group);
    void* results = static_cast<Entry*>(out) + (16 * group);
    simd::unroll<16 / per_word>([&](std::size_t i) __attribute__((always_inline)) {
      Word word = 0;
      simd::unroll<per_word>([&](std::size_t k) __attribute__((always_inline)) {
        const Word entry = simd::load<Entry>(table, simd::load<Index>(sixteen, (per_word * i) + k));
        word |= entry << (8 * sizeof(Entry) * k);
      });
      simd::store(results, i, word);
    });
  });
}

template <class Index>
constexpr std::array<Kernel, 4> gathers = {
    gather<Index, std::uint8_t>, gather<Index, std::uint16_t>, gather<Index, std::uint32_t>,
    gather<Index, std::uint64_t>};

}  // namespace

const std::byte* tabulate(Scratch& scratch, Program& program, DType input, Value result,
                          std::int64_t earned, std::optional<TableKey> key) {
  const std::size_t entries = std::size_t{1} << (8 * item_size(input));
  const std::size_t bytes = entries * item_size(result.dtype);
  if (!key) {
    if (earned < static_cast<std::int64_t>(entries) || item_size(result.dtype) > 8) return nullptr;
    std::byte* table = scratch.take(bytes);
    fill_table(scratch, program, item_size(input), result, table);
    return table;
  }
  KeptTable& kept = kept_table(*key);
  if (!kept.entries) {
    // Once the long way has cost as much as the table will, so no caller pays more than double.
    kept.uses += earned;
    if (kept.uses < static_cast<std::int64_t>(entries)) return nullptr;
    std::unique_ptr<std::byte[]> table(new std::byte[bytes]);
    fill_table(scratch, program, item_size(input), result, table.get());
    kept.entries = std::move(table);
  }
  return kept.entries.get();
}

Value look_up(Program& program, Value index, const std::byte* table, DType result) {
  const auto& kernels =
      item_size(index.dtype) == 1 ? gathers<std::uint8_t> : gathers<std::uint16_t>;
  return program.apply(kernels[std::countr_zero(item_size(result))], result, index,
                       program.table(table));
}

}  // namespace demi
