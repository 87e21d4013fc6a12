#include "demifloat/api/tensor.hpp"

#include "demifloat/ops/join.hpp"
#include "demifloat/ops/print.hpp"

namespace demi {
namespace {

class TensorList final : public OperandList {
 public:
  explicit TensorList(const std::vector<Tensor>& tensors) : tensors_(tensors) {}
  [[nodiscard]] std::size_t size() const override { return tensors_.size(); }
  Operand at(std::size_t index) override { return {tensors_[index].view(), false}; }

 private:
  std::span<const Tensor> tensors_;
};

Tensor join_tensors(const std::vector<Tensor>& parts, std::int64_t axis, bool is_new_axis) {
  MemoryHost host;
  TensorList list(parts);
  return {host, join(host, list, axis, is_new_axis)};
}

}  // namespace

Tensor::Tensor(const MemoryHost& host, const View& result, const Tensor* source)
    : storage_(host.share(result.storage)), view_(result) {
  if (!storage_ && source != nullptr) storage_ = source->storage_;
}

Tensor Tensor::zeros(const Dims& shape, DType dtype) {
  MemoryHost host;
  return {host, host.allocate(dtype, shape)};
}

Tensor Tensor::full(const Dims& shape, const Scalar& value, DType dtype) {
  return zeros(shape, dtype).assign(value, {.casting = Casting::unsafe});
}

void* Tensor::first_element(DType expected) const {
  if (expected != dtype()) {
    throw_type_error("the elements are {}, not {}; use astype or to_vector", {dtype(), expected});
  }
  if (!view_.layout.is_row_major()) {
    throw_type_error("this view is not row-major; call contiguous() first");
  }
  const std::int64_t offset = size() == 0 ? 0 : view_.layout.offset;
  return storage_->lend() + (offset * static_cast<std::int64_t>(item_size(expected)));
}

std::string Tensor::to_string() const { return demi::to_string(view_); }

Tensor Tensor::contiguous() const { return view_.layout.is_row_major() ? *this : astype(dtype()); }

Tensor Tensor::reshape(const Dims& shape) const {
  MemoryHost host;
  return {host, demi::reshape(host, view_, shape), this};
}

Tensor Tensor::astype(DType dtype, const CastOptions& options) const {
  MemoryHost host;
  return {host, convert(host, Argument(*this), dtype, nullptr,
                        {options.casting.value_or(Casting::unsafe), options.saturate})};
}

const Tensor& Tensor::assign(const Argument& source, const CastOptions& options) const {
  MemoryHost host;
  demi::assign(host, view_, source,
               {options.casting.value_or(Casting::same_kind), options.saturate});
  return *this;
}

Tensor concat(const std::vector<Tensor>& parts, std::int64_t axis) {
  return join_tensors(parts, axis, /*is_new_axis=*/false);
}

Tensor stack(const std::vector<Tensor>& parts, std::int64_t axis) {
  return join_tensors(parts, axis, /*is_new_axis=*/true);
}

}  // namespace demi
