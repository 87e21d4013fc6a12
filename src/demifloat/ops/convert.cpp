#include "demifloat/ops/convert.hpp"

#include "demifloat/kernels/cast.hpp"
#include "demifloat/ops/execute.hpp"
#include "demifloat/tensor/transfer.hpp"

namespace demi {
namespace {

void check_source(const Operand& source, DType to, Casting casting) {
  if (!source.is_scalar()) return check_cast("source", source.view.dtype, to, casting);
  if (!Promotion::holds_kind(to, source.scalar.kind())) {
    const bool is_integer = source.scalar.kind() == Kind::signed_integer;
    check_cast("scalar", is_integer ? DType::int64 : source.scalar.own_dtype(), to, casting);
  }
}

void write_converted(Host& host, const View& target, const Operand& source,
                     const Conversion& conversion, bool is_new, SmallJob* job) {
  Scratch scratch;
  Program program(scratch);
  const DType to = target.dtype;
  Value value;
  if (source.is_scalar()) {
    value = program.constant(source.scalar, to, conversion.saturate);
  } else {
    value = program.input(0, source.view.dtype);
    if (conversion.is_source_big_endian) value = swap_bytes(program, value);
    if (value.dtype != to) value = normalised(program, value);
    value = cast(program, value, to, conversion.saturate);
  }
  if (conversion.is_target_big_endian) value = swap_bytes(program, value);
  std::array views = {target, source.view};
  execute(host, scratch, program, value, std::span(views).first(source.is_scalar() ? 1 : 2), is_new,
          job);
}

}  // namespace

View convert(Host& host, const Operand& source, DType dtype, const Out* out,
             const Conversion& conversion, SmallJob* job) {
  check_source(source, dtype, conversion.casting);
  if (out != nullptr && out->view.dtype != dtype) {
    throw_type_error("`out` is {}, not {}; pass one of that dtype, or wrap bytes with fromBuffer",
                     {out->view.dtype, dtype});
  }
  const View target = result_view(host, out, dtype, source.view.shape());
  write_converted(host, target, source, conversion, out == nullptr, job);
  return target;
}

void assign(Host& host, const View& target, const Operand& source, const Conversion& conversion,
            SmallJob* job) {
  check_source(source, target.dtype, conversion.casting);
  const Out out = {target};
  // As in NumPy, the source may have more axes than the target if those have length 1.
  Operand trimmed = source;
  Layout& layout = trimmed.view.layout;
  while (layout.ndim() > target.layout.ndim() && layout.shape[0] == 1) layout = layout.select(0, 0);
  write_converted(host, result_view(host, &out, target.dtype, target.shape()), trimmed, conversion,
                  /*is_new=*/false, job);
}

View as_view(Host& host, const Operand& operand) {
  if (!operand.is_scalar()) return operand.view;
  return convert(host, operand, operand.scalar.own_dtype(), nullptr);
}

View reshape(Host& host, const View& source, const Dims& shape) {
  if (const auto layout = source.layout.reshape(shape)) return source.with(*layout);
  return reshape(host, copy_of(host, source), shape);
}

Scalar element_at(const View& view, const Dims& index) {
  std::array<std::byte, 16> element{};
  read_box({view, view.layout.offset_of(index), {}}, element.data());
  return Scalar::load(view.dtype, element.data());
}

}  // namespace demi
