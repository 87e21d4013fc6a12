#include "call.hpp"

namespace demi::bindings {
namespace {

/// An operand starts with one of these or, if it is an array, with its dtype.
enum class Tag : std::int8_t { number = -1, boolean = -2, bigint = -3, complex = -4 };

}  // namespace

Dims Call::dims() {
  Dims dims;
  for (std::size_t left = count(); left > 0; --left) dims.push_back(integer());
  return dims;
}

void Call::read(View& view) {
  view.dtype = dtype();
  view.storage = &storage_in(static_cast<int>(count()));
  view.layout.offset = integer();
  for (std::size_t left = count(); left > 0; --left) {
    view.layout.shape.push_back(integer());
    view.layout.strides.push_back(integer());
  }
}

View Call::view() {
  View view;
  read(view);
  return view;
}

void Call::read(Operand& operand) {
  if (*next_ >= 0) return read(operand.view);
  const auto tag = static_cast<Tag>(integer());
  const double first = number();
  const double second = number();
  switch (tag) {
    case Tag::number: operand.scalar = Scalar::from_number(first); break;
    case Tag::boolean: operand.scalar = first != 0; break;
    case Tag::bigint: operand.scalar = Scalar::from_integer(first, second); break;
    case Tag::complex: operand.scalar = std::complex(first, second); break;
  }
}

Operand Call::operand() {
  Operand operand;
  read(operand);
  return operand;
}

const Out* Call::out() {
  if (skips()) return nullptr;
  out_.is_flat = flag();
  read(out_.view);
  return &out_;
}

void Call::give(const View& view) {
  give(static_cast<double>(view.dtype));
  give(static_cast<const JsStorage*>(view.storage)->slot);
  give(static_cast<double>(view.layout.offset));
  give(static_cast<double>(view.layout.ndim()));
  for (std::size_t axis = 0; axis < view.layout.ndim(); ++axis) {
    give(static_cast<double>(view.layout.shape[axis]));
    give(static_cast<double>(view.layout.strides[axis]));
  }
}

void Call::give(const Scalar& scalar) {
  give(scalar.real());
  give(scalar.kind() == Kind::complex ? scalar.imag() : scalar.residual());
}

Status guard(void (*body)(Call&)) {
  Scratch::release_all();
  try {
    Call call;
    body(call);
    return Status::ok;
  } catch (const TypeError& error) {
    Call::text = error.what();
    return Status::type_error;
  } catch (const std::exception& error) {
    Call::text = error.what();
    return Status::range_error;
  }
}

EMSCRIPTEN_BINDINGS(call) {
  emscripten::function(
      "blockAddress", +[] { return reinterpret_cast<std::uintptr_t>(Call::block.data()); });
  emscripten::function("blockLength", +[] { return Call::capacity; });
  emscripten::function("text", +[] { return Call::text; });
}

}  // namespace demi::bindings
