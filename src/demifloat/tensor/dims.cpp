#include "demifloat/tensor/dims.hpp"

#include <algorithm>

namespace demi {

void Dims::throw_too_many() { throw_range_error("a tensor has at most {} dimensions", {max_dims}); }

void Dims::insert(std::size_t position, std::int64_t value) {
  push_back(value);
  for (std::size_t i = size_ - 1; i > position; --i) std::swap(values_[i], values_[i - 1]);
}

void Dims::erase(std::size_t position) {
  for (std::size_t i = position + 1; i < size_; ++i) std::swap(values_[i], values_[i - 1]);
  --size_;
}

std::int64_t checked_size(const Dims& shape) {
  // Zeros are left out, so that an empty tensor's strides cannot overflow either.
  double nonzero_product = 1;
  for (const std::int64_t length : shape) {
    if (length < 0) throw_range_error("shape {} has a negative length", {shape});
    nonzero_product *= static_cast<double>(std::max<std::int64_t>(length, 1));
  }
  if (nonzero_product > static_cast<double>(max_span)) {
    throw_range_error("shape {} is too large: its product overflows 2^53", {shape});
  }
  return shape.product();
}

std::size_t checked_axis(std::int64_t axis, std::size_t ndim) {
  const auto count = static_cast<std::int64_t>(ndim);
  if (axis < -count || axis >= count) {
    throw_range_error("axis {} is out of range for {} dimensions", {axis, ndim});
  }
  return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

Dims resolve_shape(Dims shape, std::int64_t size) {
  const Dims given = shape;
  const auto unknown =
      static_cast<std::size_t>(std::find(shape.begin(), shape.end(), -1) - shape.begin());
  if (unknown < shape.size()) {
    shape[unknown] = 1;
    if (std::find(shape.begin(), shape.end(), -1) != shape.end()) {
      throw_range_error("shape {} may hold only one -1", {given});
    }
    const std::int64_t known = checked_size(shape);
    if (known == 0) throw_range_error("the -1 in shape {} could be any length", {given});
    shape[unknown] = size / known;
  }
  if (checked_size(shape) != size) {
    throw_range_error("{} elements do not fill shape {} exactly", {size, given});
  }
  return shape;
}

Dims broadcast_shapes(const Dims& a, const Dims& b) {
  Dims shape = a.size() >= b.size() ? a : b;
  for (std::size_t back = 1; back <= std::min(a.size(), b.size()); ++back) {
    const std::int64_t x = a[a.size() - back];
    const std::int64_t y = b[b.size() - back];
    if (x != y && x != 1 && y != 1) {
      throw_range_error("shapes {} and {} do not broadcast (axis -{}: {} against {})",
                        {a, b, back, x, y});
    }
    shape[shape.size() - back] = x == 1 ? y : x;
  }
  checked_size(shape);
  return shape;
}

}  // namespace demi
