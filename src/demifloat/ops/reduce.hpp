// Reductions over any axes.
#pragma once

#include "demifloat/ops/operand.hpp"

namespace demi {

/// js/ops/reductions.ts numbers them in this order.
enum class Reduction : std::uint8_t {
  sum,
  mean,
  variance,
  std,
  norm,
  min,
  max,
  argmin,
  argmax,
  any,
  all,
};

constexpr bool finds_index(Reduction reduction) {
  return reduction == Reduction::argmin || reduction == Reduction::argmax;
}

/// One axis or a list, negative from the end. By default it is all of them.
struct Axes {
  Axes() = default;
  Axes(std::int64_t axis) : list(Dims{axis}) {}
  Axes(std::initializer_list<std::int64_t> axes) : list(axes) {}
  Axes(const std::optional<Dims>& axes) : list(axes) {}

  std::optional<Dims> list;
};

struct ReduceOptions {
  Axes axis = {};
  /// Leaves the reduced axes in the result, with length 1.
  bool keep_dims = false;
  bool skip_nan = false;
  /// The result's. It is rounded, or wrapped, once at the end.
  std::optional<DType> dtype = std::nullopt;
  /// What `variance` and `std` take from the count that they divide by.
  std::int64_t ddof = 0;
};

/// The dtype of the result as a tensor, when none is asked for.
DType reduced_dtype(Reduction reduction, DType input);

View reduce(Host& host, Reduction reduction, const View& source, const ReduceOptions& options);

struct Reduced {
  DType dtype;
  Scalar value;
};

/// Over all axes. Floats keep the precision that they were added in, and indices are float64.
Reduced reduce_to_scalar(Reduction reduction, const View& source, const ReduceOptions& options);

}  // namespace demi
