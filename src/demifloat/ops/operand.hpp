// What operations take and where they write.
#pragma once

#include <optional>

#include "demifloat/dtype/promotion.hpp"
#include "demifloat/dtype/scalar.hpp"
#include "demifloat/tensor/storage.hpp"

namespace demi {

/// An array or, where `view` has no storage, a scalar.
struct Operand {
  View view;
  Scalar scalar;

  [[nodiscard]] bool is_scalar() const { return view.storage == nullptr; }

  void promote(Promotion& promotion) const {
    if (is_scalar()) {
      promotion.add_weak(scalar.kind(), scalar.own_dtype());
    } else {
      promotion.add(view.dtype);
    }
  }
};

/// The caller's `out`.
struct Out {
  View view;
  /// It has no shape of its own, and takes any result with its number of elements.
  bool is_flat = false;
};

/// Where a result goes: `out` once it is known to suit the shape, or else a new tensor of `dtype`.
View result_view(Host& host, const Out* out, DType dtype, const Dims& shape);

/// Throws a TypeError unless `casting` allows the cast. `subject` is what has the dtype `from`.
void check_cast(const char* subject, DType from, DType to, Casting casting);

}  // namespace demi
