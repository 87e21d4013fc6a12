// A function of one narrow float as a lookup in the table of all its results.
#pragma once

#include "demifloat/kernels/program.hpp"
#include "demifloat/ops/elementwise.hpp"

namespace demi {

/// What identifies a table that is worth keeping between calls: one function that keeps its dtype.
struct TableKey {
  Op op;
  DType dtype;
};

/// In passes of a simple kernel. Wide entries outgrow the cache.
constexpr std::int64_t lookup_cost(DType result) { return item_size(result) <= 2 ? 2 : 4; }

/// The results of `program` for every bit pattern of its only input, or null until the table has
/// `earned` as many elements' work as it has entries. Making them finishes the program. With a
/// `key` the earnings of calls add up; without one the table lives in `scratch`.
const std::byte* tabulate(Scratch& scratch, Program& program, DType input, Value result,
                          std::int64_t earned, std::optional<TableKey> key);

/// Looks the elements of `index` up in such a table.
Value look_up(Program& program, Value index, const std::byte* table, DType result);

}  // namespace demi
