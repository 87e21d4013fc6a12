// Bulk conversion of plain arrays to and from the narrow floats.
#pragma once

#include <bit>
#include <span>

#include "demifloat/dtype/dtype.hpp"

namespace demi {

struct CodecOptions {
  /// Turns overflow and infinities into the largest finite value of that sign.
  bool saturate = false;
  /// Of the narrow floats.
  std::endian byte_order = std::endian::little;
};

namespace detail {

struct Elements {
  template <class T>
  Elements(std::span<T> span)
      : data(span.data()), count(span.size()), dtype(dtype_of<std::remove_const_t<T>>) {}

  const void* data;
  std::size_t count;
  DType dtype;
};

void convert_elements(Elements from, Elements to, const CodecOptions& options);

}  // namespace detail

/// Rounds each value once. The spans must be equally long, and may overlap.
template <class Value, NarrowFloat Narrow>
void encode(std::span<Value> values, std::span<Narrow> out, const CodecOptions& options = {}) {
  detail::convert_elements(values, out, options);
}

template <class Narrow, std::floating_point Value>
  requires NarrowFloat<std::remove_const_t<Narrow>> && (!std::is_const_v<Value>)
void decode(std::span<Narrow> patterns, std::span<Value> out, const CodecOptions& options = {}) {
  detail::convert_elements(patterns, out, options);
}

}  // namespace demi
