#include "demifloat/ops/product_walk.hpp"

#include "demifloat/kernels/cast.hpp"
#include "demifloat/kernels/operation.hpp"
#include "demifloat/tensor/tiling.hpp"

namespace demi {
namespace {

std::size_t count_of(const Dims& shape) { return static_cast<std::size_t>(shape.product()); }

[[gnu::noinline]] std::byte* take_tile(Scratch& scratch, std::size_t count, DType dtype) {
  return scratch.take((count + granule) * item_size(dtype));
}

/// Reads the tiles of one factor, arranged as the kernel wants them.
class FactorTiles {
 public:
  /// Gives the factor's view its own two axes back.
  FactorTiles(Scratch& scratch, const ProductPlan& plan, bool is_left)
      : factor_(is_left ? *plan.left : *plan.right),
        batch_axes_(factor_.view.layout.ndim()),
        result_axis_(batch_axes_ + (is_left ? 0 : 1)),
        is_depth_last_(is_left || plan.form == ProductForm::dots),
        program_(scratch) {
    factor_.view.layout.strides.push_back(is_depth_last_ ? factor_.step : factor_.depth_step);
    factor_.view.layout.strides.push_back(is_depth_last_ ? factor_.depth_step : factor_.step);
    const std::size_t most = count_of(shape_of(plan.tile, plan.tile_depth));
    const DType dtype = factor_.view.dtype;
    stored_ = take_tile(scratch, most, dtype);
    converted_ = take_tile(scratch, most, plan.dtype);
    program_.finish(cast(program_, normalised(program_, program_.input(0, dtype)), plan.dtype),
                    most);
  }

  /// The part that the result's current tile needs at these depths, converted unless `as_stored`.
  const std::byte* read(const Tiling& tiling, std::int64_t start, std::int64_t depth,
                        bool as_stored) {
    const Layout& layout = factor_.view.layout;
    const Dims& origin = tiling.origin();
    std::int64_t offset =
        layout.offset + (origin[result_axis_] * factor_.step) + (start * factor_.depth_step);
    for (std::size_t i = 0; i < batch_axes_; ++i) offset += origin[i] * layout.strides[i];
    const Dims shape = shape_of(tiling.extents(), depth);
    if (offset == offset_ && shape == shape_) return tile_;
    offset_ = offset;
    shape_ = shape;

    const Box box = {factor_.view, offset, shape};
    tile_ = static_cast<std::size_t>(shape.back()) % granule == 0 ? lend_box(box) : nullptr;
    if (tile_ == nullptr) {
      read_box(box, stored_);
      tile_ = stored_;
    }
    if (!as_stored) tile_ = program_.run(&tile_, converted_, count_of(shape));
    return tile_;
  }

 private:
  [[nodiscard, gnu::noinline]] Dims shape_of(const Dims& result_tile, std::int64_t depth) const {
    Dims shape = result_tile;
    shape[batch_axes_ + (is_depth_last_ ? 0 : 1)] = result_tile[result_axis_];
    shape[batch_axes_ + (is_depth_last_ ? 1 : 0)] = depth;
    return shape;
  }

  Factor& factor_;
  std::size_t batch_axes_;
  std::size_t result_axis_;
  bool is_depth_last_;
  Program program_;
  std::byte* stored_;
  std::byte* converted_;
  /// The last tile, which a vector or a broadcast matrix is asked for again and again.
  const std::byte* tile_ = nullptr;
  std::int64_t offset_ = 0;
  Dims shape_;
};

}  // namespace

const std::byte* walk_product(Scratch& scratch, Factor& a, Factor& b, View& result,
                              std::int64_t depth, DType promoted, DType rounded) {
  const ProductPlan plan = plan_product(a, b, result, depth, promoted);
  FactorTiles left(scratch, plan, /*is_left=*/true);
  FactorTiles right(scratch, plan, /*is_left=*/false);
  const std::size_t most = count_of(plan.tile);
  const std::size_t room = most + product_overrun(static_cast<std::size_t>(plan.tile.back()));
  std::byte* sums = take_tile(scratch, room, plan.dtype);

  // Where the depth takes several blocks, their sums are added up in 64 bits.
  const bool is_deep = depth > plan.tile_depth;
  const DType total_dtype = is_deep && plan.dtype == DType::float32 ? DType::float64 : plan.dtype;
  std::byte* totals = is_deep ? take_tile(scratch, most, total_dtype) : sums;
  Program accumulate(scratch);
  if (is_deep) {
    const Value sum = cast(accumulate, accumulate.input(0, plan.dtype), total_dtype);
    const Kernel add = operation(Op::add).kernel_for(total_dtype);
    accumulate.finish(accumulate.apply(add, total_dtype, sum, accumulate.input(1, total_dtype)),
                      most);
  }

  Program convert(scratch);
  Value value = convert.input(0, total_dtype);
  if (dtypes::integral.has(promoted)) {
    // These floats are whole and in range: saturating only spares the check.
    value = cast(convert, value, promoted, /*saturate=*/total_dtype != DType::uint64);
  }
  convert.finish(cast(convert, cast(convert, value, rounded), result.dtype), most);
  std::byte* converted = take_tile(scratch, most, result.dtype);

  const bool is_matrix_left = plan.form == ProductForm::dots;
  const bool has_half_kernel =
      plan.dtype == DType::float32 && plan.form != ProductForm::panels &&
      (is_matrix_left ? plan.left : plan.right)->view.dtype == DType::float16;
  const std::size_t size = item_size(plan.dtype);
  Tiling tiling(result.shape(), plan.tile);
  const std::byte* tile = nullptr;
  do {
    const Dims& extents = tiling.extents();
    const std::size_t count = count_of(extents);
    if (is_deep) std::memset(totals, 0, count * item_size(total_dtype));
    for (std::int64_t start = 0; start < depth; start += plan.tile_depth) {
      const std::int64_t length = std::min(plan.tile_depth, depth - start);
      const Block block = {static_cast<std::size_t>(extents[extents.size() - 2]),
                           static_cast<std::size_t>(extents.back()),
                           static_cast<std::size_t>(length)};
      const bool is_fused =
          has_half_kernel && (is_matrix_left ? block.depth : block.columns) % granule == 0;
      const BlockKernel kernel =
          is_fused ? half_product_kernel(plan.form) : product_kernel(plan.form, plan.dtype);
      const bool is_left_half = is_fused && is_matrix_left;
      const bool is_right_half = is_fused && !is_matrix_left;
      const std::byte* x = left.read(tiling, start, length, is_left_half);
      const std::byte* y = right.read(tiling, start, length, is_right_half);
      for (std::size_t done = 0; done < count; done += block.rows * block.columns) {
        kernel(sums + (done * size), x, y, block);
        x += block.rows * block.depth * (is_left_half ? sizeof(Half) : size);
        y += block.columns * block.depth * (is_right_half ? sizeof(Half) : size);
      }
      const std::array<const std::byte*, 2> inputs = {sums, totals};
      if (is_deep) accumulate.run(inputs.data(), totals, count);
    }
    tile = convert.run(&totals, converted, count);
    if (result.storage != nullptr) write_box(tiling.box_of(result), tile);
  } while (tiling.next());
  return tile;
}

}  // namespace demi
