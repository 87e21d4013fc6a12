#include "demifloat/ops/operand.hpp"

#include "demifloat/tensor/overlap.hpp"

namespace demi {

View result_view(Host& host, const Out* out, DType dtype, const Dims& shape) {
  if (out == nullptr) return host.allocate(dtype, shape);
  const View& view = out->view;
  if (out->is_flat) {
    if (view.size() != shape.product()) {
      throw_range_error("`out` has {} elements, but the result, of shape {}, needs exactly {}",
                        {view.size(), shape, shape.product()});
    }
    return {view.storage, view.dtype, Layout::row_major(shape, view.layout.offset)};
  }
  if (view.shape() != shape) {
    throw_range_error("`out` has shape {}, but the result has shape {}", {view.shape(), shape});
  }
  if (overlaps_itself(view.layout)) {
    throw_range_error(
        "cannot write to a view whose elements overlap, as a broadcast one's do (shape {}, strides "
        "{}); use a contiguous tensor",
        {shape, view.layout.strides});
  }
  return view;
}

void check_cast(const char* subject, DType from, DType to, Casting casting) {
  if (dtypes::complex.has(from) && (dtypes::real - dtypes::boolean).has(to)) {
    throw_complex_to_real(to);
  }
  if (can_cast(from, to, casting)) return;
  const bool could_mean_bits = dtypes::floating.has(from) && dtypes::unsigned_integer.has(to);
  throw_type_error(
      "cannot cast the {} {} to {} under casting '{}'; pass casting: '{}' to convert{}",
      {from, subject, to, casting_names[static_cast<std::size_t>(casting)],
       can_cast(from, to, Casting::same_kind) ? "same_kind" : "unsafe",
       could_mean_bits ? " values, or wrap bit patterns with fromBuffer" : ""});
}

}  // namespace demi
