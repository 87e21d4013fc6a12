#include "demifloat/ops/product_plan.hpp"

#include <cstdlib>

#include "demifloat/dtype/promotion.hpp"
#include "demifloat/tensor/tiling.hpp"

namespace demi {
namespace {

using enum ProductForm;

// In elements. A matrix that meets a vector only passes through the cache. The tiles of two
// matrices are read again for each tile of the other, which larger ones make rarer.
constexpr std::int64_t streamed_tile = 16 << 10;
constexpr std::int64_t reused_tile = 64 << 10;
// Along a shorter axis, most lanes of a kernel would be idle.
constexpr std::int64_t short_axis = 16;

/// A batch of matrices times a single one is one taller matrix times that one.
void fold_batch(Factor& own, Layout& other, Layout& result) {
  if (result.ndim() == 0 || other.strides.back() != 0) return;
  Layout& layout = own.view.layout;
  if (own.length == 1) {
    own.step = layout.strides.back();
    own.result_step = result.strides.back();
  }
  if (layout.strides.back() != own.length * own.step) return;
  if (result.strides.back() != own.length * own.result_step) return;
  own.length *= result.shape.back();
  for (Layout* each : {&layout, &other, &result}) {
    each->strides.truncate(each->ndim() - 1);
    each->shape.truncate(each->ndim() - 1);
  }
}

void simplify_batch(Factor& a, Factor& b, View& result) {
  const std::array<View*, 3> places = {&result, &a.view, &b.view};
  std::array<View, 3> views;
  for (std::size_t i = 0; i < 3; ++i) {
    views[i] = places[i]->with(places[i]->layout.broadcast_to(result.shape()));
  }
  merge_axes(views);
  for (std::size_t i = 0; i < 3; ++i) *places[i] = views[i];
  fold_batch(a, b.view.layout, result.layout);
  fold_batch(b, a.view.layout, result.layout);
}

/// The form whose vectors run along the larger operand's storage, so that it is not transposed.
ProductForm choose_form(const Factor& larger, const Factor& smaller, std::int64_t depth) {
  const bool has_short_rows = larger.length < short_axis;
  const bool runs_along_depth = std::abs(larger.depth_step) == 1 || larger.step == 0 ||
                                std::abs(larger.depth_step) <= std::abs(larger.step);
  if (smaller.length <= 2 && depth >= short_axis && (runs_along_depth || has_short_rows)) {
    return dots;
  }
  return smaller.length == 1 && !has_short_rows ? scaled_rows : panels;
}

/// Integers take the float kernels wherever no total can lose a digit there.
DType choose_dtype(DType a, DType b, DType promoted, ProductForm form, std::int64_t depth) {
  if (dtypes::complex.has(promoted)) return DType::complex128;
  if (dtypes::floating.has(promoted)) return result_type(promoted, DType::float32);
  const double largest = (traits(a).max + 1) * (traits(b).max + 1);
  if (largest * static_cast<double>(depth) > 0x1p53) return DType::uint64;
  const auto terms = std::min(depth, static_cast<std::int64_t>(max_depth(form)));
  return largest * static_cast<double>(terms) > 0x1p24 ? DType::float64 : DType::float32;
}

std::int64_t even_piece(std::int64_t length, std::int64_t room) {
  return length <= room ? length : fit_box({length}, room)[0];
}

}  // namespace

ProductPlan plan_product(Factor& a, Factor& b, View& result, std::int64_t depth, DType promoted) {
  if (result.layout.ndim() > 0) simplify_batch(a, b, result);
  Factor& larger = a.length >= b.length ? a : b;
  Factor& smaller = a.length >= b.length ? b : a;
  ProductForm form = choose_form(larger, smaller, depth);
  const DType dtype = choose_dtype(a.view.dtype, b.view.dtype, promoted, form, depth);
  if (!dtypes::wide_float.has(dtype)) form = dots;
  Factor& left = form == panels ? a : (form == dots ? larger : smaller);
  Factor& right = &left == &a ? b : a;

  const bool is_streamed = form != panels && smaller.length <= 2;
  const std::int64_t budget = is_streamed ? streamed_tile : reused_tile;
  auto deepest = static_cast<std::int64_t>(max_depth(is_streamed ? form : panels));
  // Whole rows of the matrix lie in one run of its storage.
  if (form == scaled_rows) deepest = std::clamp(2 * budget / right.length, short_axis, deepest);
  const std::int64_t tile_depth = even_piece(depth, deepest);
  // Enough rows that reading the vector anew for each tile does not count.
  const std::int64_t side =
      std::max<std::int64_t>(8, (form == scaled_rows ? 4 : 1) * budget / tile_depth);
  const std::int64_t columns = even_piece(right.length, side);
  const std::int64_t rows = even_piece(left.length, std::min(side, reused_tile / columns));
  const std::int64_t footprint = std::max(rows * columns, std::max(rows, columns) * tile_depth);

  ProductPlan plan = {
      &left, &right, form, dtype, fit_box(result.shape(), streamed_tile / footprint), tile_depth};
  for (const Factor* factor : {&left, &right}) {
    plan.tile.push_back(factor == &left ? rows : columns);
    result.layout.shape.push_back(factor->length);
    result.layout.strides.push_back(factor->result_step);
  }
  return plan;
}

}  // namespace demi
