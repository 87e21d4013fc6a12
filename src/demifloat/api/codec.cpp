#include "demifloat/api/codec.hpp"

#include "demifloat/ops/convert.hpp"
#include "demifloat/tensor/memory.hpp"

namespace demi {

void detail::convert_elements(Elements from, Elements to, const CodecOptions& options) {
  // Only `to` is written, and it was not const.
  MemoryStorage source(static_cast<std::byte*>(const_cast<void*>(from.data)));  // NOLINT
  MemoryStorage target(static_cast<std::byte*>(const_cast<void*>(to.data)));    // NOLINT
  const auto view_of = [](Storage& storage, const Elements& elements) {
    return View{&storage, elements.dtype,
                Layout::row_major({static_cast<std::int64_t>(elements.count)})};
  };
  const bool is_swapped = options.byte_order == std::endian::big;
  const bool is_encoding = dtypes::narrow_float.has(to.dtype);
  const Out out = {view_of(target, to), /*is_flat=*/true};
  MemoryHost host;
  convert(host, {view_of(source, from), false}, to.dtype, &out,
          {.saturate = options.saturate,
           .is_source_big_endian = is_swapped && !is_encoding,
           .is_target_big_endian = is_swapped && is_encoding});
}

}  // namespace demi
