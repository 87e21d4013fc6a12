// The reductions that add up: sum, mean, variance, std and norm.
#pragma once

#include "demifloat/kernels/reduce_sums.hpp"
#include "demifloat/ops/reduce.hpp"
#include "demifloat/ops/reduce_walk.hpp"

namespace demi {

class Totals {
 public:
  Totals(Scratch& scratch, GroupWalk& walk, Reduction reduction, const ReduceOptions& options,
         DType result);

  /// The results for the walk's current batch.
  const std::byte* run();

 private:
  void add_up(Terms terms);
  void find_means();
  void find_variances();
  void find_norms();
  void take_roots(const double* squares);
  void add_parts(double* entries) const;
  [[nodiscard]] simd::F64 counts(std::size_t pair) const;

  GroupWalk& walk_;
  Reduction reduction_;
  double ddof_;
  /// Each part of a complex number is a group of its own until the end.
  std::size_t parts_;
  std::size_t entries_ = 0;
  DType working_;
  Sums sums_;
  double* centres_;
  double* results_;
  Stage input_;
  Stage output_;
};

}  // namespace demi
