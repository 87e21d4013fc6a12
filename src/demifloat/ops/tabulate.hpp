// A costly function of one narrow float as a lookup in the table of all its results.
#pragma once

#include "demifloat/kernels/program.hpp"
#include "demifloat/ops/elementwise.hpp"

namespace demi {

/// What identifies a table that is worth keeping between calls: one function that keeps its dtype.
struct TableKey {
  Op op;
  DType dtype;
};

/// The results of `program` for every bit pattern of its only input, or null where making them is
/// not yet worth it for `count` elements. Making them finishes the program. Without a `key` the
/// table lives in `scratch`.
const std::byte* tabulate(Scratch& scratch, Program& program, DType input, Value result,
                          std::int64_t count, std::optional<TableKey> key);

/// Looks the elements of `index` up in such a table.
Value look_up(Program& program, Value index, const std::byte* table, DType result);

}  // namespace demi
