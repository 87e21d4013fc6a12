#include "demifloat/tensor/layout.hpp"

#include <algorithm>
#include <cmath>

namespace demi {
namespace {

std::int64_t checked_index(std::int64_t index, std::size_t axis, std::int64_t length) {
  if (index < -length || index >= length) {
    throw_range_error("index {} is out of range for axis {}, of length {}", {index, axis, length});
  }
  return index < 0 ? index + length : index;
}

}  // namespace

Layout Layout::row_major(const Dims& shape, std::int64_t offset) {
  Layout layout = {offset, shape, shape};
  std::int64_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    layout.strides[axis] = stride;
    stride *= std::max<std::int64_t>(shape[axis], 1);
  }
  return layout;
}

bool Layout::is_row_major() const {
  std::int64_t stride = 1;
  for (std::size_t axis = ndim(); axis-- > 0;) {
    if (shape[axis] != 1 && strides[axis] != stride) return size() == 0;
    stride *= shape[axis];
  }
  return true;
}

Extent Layout::extent() const {
  Extent extent = {offset, offset + 1};
  for (std::size_t axis = 0; axis < ndim(); ++axis) {
    const std::int64_t reach = (shape[axis] - 1) * strides[axis];
    (reach < 0 ? extent.first : extent.end) += reach;
  }
  return extent;
}

std::optional<Layout> Layout::reshape(const Dims& target) const {
  Layout result = row_major(resolve_shape(target, size()), offset);
  if (is_row_major()) return result;
  // From the inside out, each new axis is cut from a run of old axes that step evenly.
  std::size_t next = ndim();
  std::int64_t run = 1;
  std::int64_t stride = 1;
  for (std::size_t axis = result.ndim(); axis-- > 0;) {
    const std::int64_t length = result.shape[axis];
    while (run % length != 0) {
      --next;
      if (shape[next] == 1) continue;
      if (run == 1) stride = strides[next];
      if (strides[next] != stride * run) return std::nullopt;
      run *= shape[next];
    }
    result.strides[axis] = stride;
    stride *= length;
    run /= length;
  }
  return result;
}

Layout Layout::transpose() const {
  Dims reversed;
  for (std::size_t axis = ndim(); axis-- > 0;) reversed.push_back(static_cast<std::int64_t>(axis));
  return transpose(reversed);
}

Layout Layout::transpose(const Dims& axes) const {
  Layout result;
  result.offset = offset;
  std::uint64_t named = 0;
  for (const std::int64_t given : axes) {
    const std::size_t axis = checked_axis(given, ndim());
    named |= std::uint64_t{1} << axis;
    result.shape.push_back(shape[axis]);
    result.strides.push_back(strides[axis]);
  }
  if (axes.size() != ndim() || named + 1 != std::uint64_t{1} << ndim()) {
    throw_range_error("axes {} must name each of the {} axes once", {axes, ndim()});
  }
  return result;
}

Layout Layout::broadcast_to(const Dims& target) const {
  checked_size(target);
  Layout result = {offset, target, Dims::filled(target.size(), 0)};
  for (std::size_t back = 1; back <= ndim(); ++back) {
    const std::size_t axis = ndim() - back;
    const std::size_t there = target.size() - back;
    if (back > target.size() || (shape[axis] != target[there] && shape[axis] != 1)) {
      throw_range_error("shape {} does not broadcast to {}", {shape, target});
    }
    if (shape[axis] == target[there]) result.strides[there] = strides[axis];
  }
  return result;
}

Layout Layout::slice(std::span<const Range> ranges) const {
  if (ranges.size() > ndim()) {
    throw_range_error("got {} ranges for {} dimensions", {ranges.size(), ndim()});
  }
  Layout result = *this;
  for (std::size_t axis = 0; axis < ranges.size(); ++axis) {
    const Range& range = ranges[axis];
    if (range.step == 0) throw_range_error("the step on axis {} is 0; it must not be", {axis});
    const std::int64_t length = shape[axis];
    const bool is_forward = range.step > 0;
    const std::int64_t low = is_forward ? 0 : -1;
    const std::int64_t high = low + length;
    const auto place = [&](std::optional<std::int64_t> index, std::int64_t otherwise) {
      return index ? std::clamp(*index < 0 ? *index + length : *index, low, high) : otherwise;
    };
    const std::int64_t start = place(range.start, is_forward ? low : high);
    const std::int64_t distance = place(range.stop, is_forward ? high : low) - start;
    const bool is_empty = is_forward ? distance <= 0 : distance >= 0;
    result.shape[axis] = is_empty ? 0 : ((distance - (is_forward ? 1 : -1)) / range.step) + 1;
    if (!is_empty) result.offset += start * strides[axis];
    if (result.shape[axis] > 1) result.strides[axis] *= range.step;
  }
  return result;
}

Layout Layout::select(std::int64_t axis, std::int64_t index) const {
  const std::size_t dropped = checked_axis(axis, ndim());
  Layout result = *this;
  result.offset += checked_index(index, dropped, shape[dropped]) * strides[dropped];
  result.shape.erase(dropped);
  result.strides.erase(dropped);
  return result;
}

std::int64_t Layout::offset_of(const Dims& index) const {
  if (index.size() != ndim()) {
    throw_range_error("got {} indices for shape {}; give one for each axis, or use `select`",
                      {index.size(), shape});
  }
  std::int64_t place = offset;
  for (std::size_t axis = 0; axis < ndim(); ++axis) {
    place += checked_index(index[axis], axis, shape[axis]) * strides[axis];
  }
  return place;
}

Layout checked_layout(std::int64_t available, std::int64_t offset, const std::optional<Dims>& shape,
                      const std::optional<Dims>& strides) {
  if (offset < 0 || offset > available) {
    throw_range_error("offset {} is outside the buffer's {} elements", {offset, available});
  }
  if (!strides) {
    // As with a typed array's length, a full shape may leave elements over at the end.
    const bool is_full = shape && std::find(shape->begin(), shape->end(), -1) == shape->end();
    const Dims lengths =
        is_full ? *shape : resolve_shape(shape.value_or(Dims{-1}), available - offset);
    if (checked_size(lengths) > available - offset) {
      throw_range_error("shape {} reaches outside the buffer, which has {} elements from there",
                        {lengths, available - offset});
    }
    return Layout::row_major(lengths, offset);
  }
  if (!shape || shape->size() != strides->size()) {
    throw_range_error("strides {} need a shape with as many axes", {*strides});
  }
  if (checked_size(*shape) == 0) return Layout::row_major(*shape, offset);
  const Layout layout = {offset, *shape, *strides};
  // In doubles first, since a wild stride could overflow `extent`.
  double reach = 0;
  for (std::size_t axis = 0; axis < layout.ndim(); ++axis) {
    reach += static_cast<double>(layout.shape[axis] - 1) *
             std::abs(static_cast<double>(layout.strides[axis]));
  }
  if (reach >= static_cast<double>(available) || layout.extent().first < 0 ||
      layout.extent().end > available) {
    throw_range_error(
        "shape {} with strides {} from element {} reaches outside the buffer's {} elements",
        {layout.shape, layout.strides, offset, available});
  }
  return layout;
}

}  // namespace demi
