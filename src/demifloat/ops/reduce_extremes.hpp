// The reductions that search: min, max, argmin and argmax, and any and all as the extremes of
// bools.
#pragma once

#include "demifloat/kernels/reduce_keys.hpp"
#include "demifloat/ops/reduce.hpp"
#include "demifloat/ops/reduce_walk.hpp"

namespace demi {

class Extremes {
 public:
  /// For indices, the walk must keep the order.
  Extremes(Scratch& scratch, GroupWalk& walk, Reduction reduction, bool skips_nan, DType result);

  /// The results for the walk's current batch.
  const std::byte* run();

 private:
  /// Whether a lone group of bools has met the value that no later one can beat.
  [[nodiscard]] bool is_settled() const;

  GroupWalk& walk_;
  /// What is searched: the input's dtype, or bool.
  DType dtype_;
  Search search_;
  Leaders leaders_;
  Stage input_;
  Stage output_;
};

}  // namespace demi
