#include "demifloat/ops/product.hpp"

#include "demifloat/ops/convert.hpp"
#include "demifloat/ops/execute.hpp"
#include "demifloat/ops/product_walk.hpp"
#include "demifloat/tensor/overlap.hpp"

namespace demi {
namespace {

struct Axis {
  std::int64_t length = 1;
  std::int64_t step = 0;
};

Axis pop_axis(Layout& layout) {
  const Axis axis = {layout.shape.back(), layout.strides.back()};
  layout.strides.truncate(layout.ndim() - 1);
  layout.shape.truncate(layout.ndim() - 1);
  return axis;
}

/// Makes `factor` of `operand`, and returns its depth. A vector is one row or one column.
std::int64_t split(Factor& factor, const View& operand, bool is_left) {
  factor.view = operand;
  Axis depth = pop_axis(factor.view.layout);
  Axis other;
  if (factor.view.layout.ndim() > 0) {
    other = pop_axis(factor.view.layout);
    if (!is_left) std::swap(depth, other);
  }
  factor.length = other.length;
  factor.step = other.step;
  factor.depth_step = depth.step;
  return depth.length;
}

void check_result(DType from, DType to) {
  if (can_cast(from, to, Casting::same_kind)) return;
  throw_type_error("the result is {}, which {} cannot hold; convert it afterwards with astype",
                   {from, to});
}

}  // namespace

DType product_dtype(DType a, DType b) {
  const DType promoted = result_type(a, b);
  if (dtypes::narrow_float.has(promoted)) return DType::float32;
  if (dtypes::unsigned_integer.has(promoted)) return DType::uint64;
  return dtypes::integral.has(promoted) ? DType::int64 : promoted;
}

Scalar dot(const View& a, const View& b) {
  if (a.layout.ndim() != 1 || a.shape() != b.shape()) {
    throw_range_error(
        "expected two vectors of one length, but got shapes {} and {}; matmul takes matrices",
        {a.shape(), b.shape()});
  }
  const DType dtype = product_dtype(a.dtype, b.dtype);
  // A lone total keeps all the digits that it was added up in.
  View result;
  result.dtype = dtypes::integral.has(dtype) ? dtype : result_type(dtype, DType::float64);
  Factor left;
  Factor right;
  split(left, a, /*is_left=*/true);
  const std::int64_t depth = split(right, b, /*is_left=*/false);
  constexpr std::array<std::byte, 16> zero = {};
  Scratch scratch;
  const std::byte* total =
      depth == 0 ? zero.data()
                 : walk_product(scratch, left, right, result, depth, dtype, result.dtype);
  return Scalar::load(result.dtype, total);
}

View matmul(Host& host, const View& a, const View& b, const Out* out, std::optional<DType> dtype) {
  std::array<Factor, 2> factors;
  auto& [left, right] = factors;
  const bool has_axes = a.layout.ndim() > 0 && b.layout.ndim() > 0;
  const std::int64_t depth = has_axes ? split(left, a, /*is_left=*/true) : 0;
  if (!has_axes || depth != split(right, b, /*is_left=*/false)) {
    throw_range_error(
        "cannot multiply shapes {} and {}; the first needs as many columns as the second has rows",
        {a.shape(), b.shape()});
  }
  Dims shape = broadcast_shapes(left.view.shape(), right.view.shape());
  if (a.layout.ndim() > 1) shape.push_back(left.length);
  if (b.layout.ndim() > 1) shape.push_back(right.length);

  DType promoted = product_dtype(a.dtype, b.dtype);
  const DType rounded = dtype.value_or(out != nullptr ? out->view.dtype : promoted);
  check_result(promoted, rounded);
  if (out != nullptr) check_result(rounded, out->view.dtype);
  if (dtype == DType::float64) promoted = DType::float64;
  const View target = result_view(host, out, rounded, shape);
  if (target.size() == 0) return target;
  if (depth == 0) {
    assign(host, target, {{}, false}, {});
    return target;
  }

  for (std::size_t i = 0; out != nullptr && i < 2; ++i) {
    const View& operand = i == 0 ? a : b;
    if (overlap_of(target, operand) == Overlap::none) continue;
    split(factors[i], copy_of(host, operand), /*is_left=*/i == 0);
  }
  View result = target;
  if (b.layout.ndim() > 1) right.result_step = pop_axis(result.layout).step;
  if (a.layout.ndim() > 1) left.result_step = pop_axis(result.layout).step;
  Scratch scratch;
  walk_product(scratch, left, right, result, depth, promoted, rounded);
  return target;
}

}  // namespace demi
